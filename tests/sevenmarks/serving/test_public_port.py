"""The port for a tunnel, behind a real reverse proxy on loopback."""

import json
import os
import re
import subprocess
from contextlib import suppress
from http.client import HTTPConnection
from urllib.parse import urlencode
from uuid import uuid4

import pytest

from sevenmarks.serving.public_port import is_allowed
from sevenmarks.web.sign_ups import SIGN_UPS
from tests.support import routes
from tests.support.clients import Api
from tests.support.club import every_route
from tests.support.events import A, Event, sheet
from tests.support.server import Server, free_port
from tests.support.standby import Desk
from tests.support.workers import wait_until

# As a tunnel does, it says that the visitor came by https, and from where.
CADDYFILE = """{{
    admin off
    default_bind 127.0.0.1
}}
:{public} {{
    reverse_proxy 127.0.0.1:{to_public} {{
        header_up X-Forwarded-Proto https
        header_up X-Forwarded-For {{header.Visitor}}
    }}
}}
:{mistaken} {{
    reverse_proxy 127.0.0.1:{to_main}
}}
"""


def test_only_what_needs_no_account_is_on_the_allow_list():
    def address(path):
        return "/" + re.sub(
            r"<\w+>",
            lambda it: str(uuid4()) if re.search("match_|sign_up|sheet|flag|job|payment|item", it[0]) else "1",
            path,
        )

    allowed = {(method, path) for method, path in every_route() if is_allowed(method or "GET", address(path))}
    for_players = routes.ANYONE + routes.ITS_TEAMS + " " + routes.ITS_SCORERS + routes.NONE_OF_THEM
    seasons = "GET:A/seasons/<season_id>/ GET:A/seasons/<season_id>/standings/"
    open_routes = routes.OPEN_WHEN_PUBLIC | set(routes.spelt_out(f"{for_players} {seasons}"))
    left_out = set(routes.spelt_out("GET:A/schema/ POST:A/plans/try/"))
    expected = {each for each in open_routes - left_out if not each[1].startswith(("desk/", "standby/"))}
    assert allowed == expected | {("", "desk/<slug>/phones/<secret>/")}


def visit(port, path, form=None, **headers):
    connection = HTTPConnection("127.0.0.1", port, timeout=30)
    headers = {"Host": "42.example.test", "Visitor": "203.0.113.7", **headers}
    headers |= (
        {"Content-Type": "application/x-www-form-urlencoded", "Origin": "https://42.example.test"} if form else {}
    )
    connection.request("POST" if form else "GET", path, form and urlencode(form), headers)
    reply = connection.getresponse()
    text = reply.read().decode()
    connection.close()
    return reply.status, text


@pytest.mark.caddy
def test_players_get_through_a_tunnel_and_nobody_else(tmp_path):
    ports = {name: free_port() for name in ("public", "to_public", "mistaken")}
    with Server(tmp_path, options=["--public-port", str(ports["to_public"])]) as server:
        (tmp_path / "Caddyfile").write_text(CADDYFILE.format(to_main=server.port, **ports))
        variables = {"PATH": os.environ["PATH"], "HOME": str(tmp_path)}
        with subprocess.Popen(["caddy", "run"], cwd=tmp_path, env=variables, stderr=subprocess.DEVNULL) as caddy:
            try:
                try_the_tunnel(server, ports["public"], ports["mistaken"])
            finally:
                caddy.terminate()


def try_the_tunnel(server, public, mistaken):
    def is_up():
        with suppress(OSError):
            return visit(public, "/healthz")[0] == 200

    wait_until(is_up)
    first_link = re.search(r"/desk/first/\w+/", server.output)[0]
    assert [visit(port, first_link)[0] for port in (public, mistaken)] == [404, 404]
    desk, event = Desk(server).create_first_account(), Event(server.organiser(), 2)
    token = "t" * 32
    visit(mistaken, "/desk/sign-in/forgotten/", {"csrfmiddlewaretoken": token}, Cookie=f"csrftoken={token}")
    assert "new password" not in server.output
    assert Api(event.api.authorization, public).attempt(f"{event.path}/advance/").status == 404

    page = f"/desk/{event.slug}/phones/"
    assert "does not lead to the players’ port" in desk.press(page, tunnel=f"http://127.0.0.1:{mistaken}")
    assert "The tunnel works" in desk.press(page, tunnel=f"http://127.0.0.1:{public}")
    assert event.entry(1)["link"].startswith(f"http://127.0.0.1:{public}/t/")

    event.do("sign-up", {"open": True}, "PATCH")
    path = f"/e/{event.slug}/sign-up/"
    assert visit(public, path, {"csrfmiddlewaretoken": token}, Cookie=f"csrftoken={token}")[0] != 403

    def sign_up(visitor, number):
        body = json.dumps(
            {"players": [{"name": f"Al {visitor} {number}"}, {"name": f"Bo {visitor} {number}"}]}
        ).encode()
        return Api(None, public).send("POST", f"{event.path}/sign-ups/", body, headers={"Visitor": visitor}).status

    assert [sign_up("203.0.113.8", each) for each in range(SIGN_UPS.most + 1)][-2:] == [201, 429]
    assert sign_up("203.0.113.9", 0) == 201
    (match,) = event.advance().ready()
    phone = Api(event.phones(match)[0].authorization, public)
    assert event.submit(match, sheet(hands=[A]), phone)["verdict"] == "accepted"
    assert event.offer(match, sheet(forfeit="a"), Api(event.api.authorization, public)).status == 401
