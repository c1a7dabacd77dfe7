"""The second listener, for a tunnel. Only players' and public pages answer there, and nobody is signed in."""

from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from ipaddress import ip_address
from wsgiref.types import StartResponse, WSGIEnvironment

from django.conf import settings
from django.urls import Resolver404, resolve

from sevenmarks.serving.replies import refuse
from sevenmarks.web.tunnels import CHECK_PATH, THROUGH_A_TUNNEL, check_answer

# By their names. The first part of a name stands for every page under it.
PAGES = {"phone", "hall", "desk:try-phone"}
NOT_PAGES = {"hall:codes"}
EVENT, MATCH = "tournaments/<slug:slug>/", "matches/<uuid:match_id>/"
API = {
    "GET": f"""
        phone/ presets/ tournaments/ {EVENT} {EVENT}plan/ {EVENT}entries/ {EVENT}entries/<int:number>/ {EVENT}matches/
        {EVENT}stages/<slug:key>/standings/ {EVENT}statistics/ {EVENT}entries/<int:number>/statistics/ {EVENT}sign-up/
        {MATCH} {MATCH}games/<int:number>/statistics/ sign-ups/<uuid:sign_up_id>/ seasons/ seasons/<int:season_id>/
        seasons/<int:season_id>/standings/ careers/ careers/<int:player_id>/ careers/<int:player_id>/statistics/
    """,
    "POST": f"""
        {MATCH}games/<int:number>/sheets/ {MATCH}flags/ {EVENT}sign-ups/ score/ judge/auction/ judge/trick/
        judge/renege/ practice-hand/
    """,
    "DELETE": "sign-ups/<uuid:sign_up_id>/",
}
ALLOWED_API = {(method, f"api/v1/{route}") for method, routes in API.items() for route in routes.split()}


@lru_cache(maxsize=4096)
def is_allowed(method: str, path: str) -> bool:
    if path.startswith(settings.STATIC_URL) or path == "/healthz":
        return method in ("GET", "HEAD")
    try:
        found = resolve(path)
    except Resolver404:
        # Django adds the slash.
        return not path.endswith("/") and is_allowed(method, f"{path}/")
    is_page = bool({found.view_name, found.view_name.partition(":")[0]} & PAGES) and found.view_name not in NOT_PAGES
    return is_page or (method.replace("HEAD", "GET"), found.route) in ALLOWED_API


def admit(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes] | None:
    """Answers a request that may go no further. Any other is made to look as its visitor sent it."""
    if environ["PATH_INFO"] == CHECK_PATH:
        start_response("200 OK", [("Content-Type", "text/plain"), ("Cache-Control", "no-store")])
        return [check_answer().encode()]
    if not is_allowed(environ["REQUEST_METHOD"], environ["PATH_INFO"]):
        detail = "There is nothing at this address for players. The desk is not open to the internet."
        return refuse(environ, start_response, "404 Not Found", "not_found", "Page not found", detail)
    environ[THROUGH_A_TUNNEL] = True
    # The last is the one that the tunnel itself added.
    last = {
        name: environ.get(f"HTTP_X_FORWARDED_{name}", "").rpartition(",")[2].strip()
        for name in ("FOR", "PROTO", "HOST")
    }
    with suppress(ValueError):
        environ["REMOTE_ADDR"] = str(ip_address(last["FOR"]))
    environ["wsgi.url_scheme"] = "https" if last["PROTO"] == "https" else "http"
    if last["HOST"]:
        environ["HTTP_HOST"] = last["HOST"]
    cookies = (each.strip() for each in environ.pop("HTTP_COOKIE", "").split(";"))
    environ["HTTP_COOKIE"] = "; ".join(each for each in cookies if each.startswith(("csrftoken=", "messages=")))
    if environ.get("HTTP_AUTHORIZATION", "").partition(" ")[0].lower() not in ("team", "match"):
        environ.pop("HTTP_AUTHORIZATION", None)
    return None
