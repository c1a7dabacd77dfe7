"""What stands ahead of the whole site, `front` included: the public port's allow-list, and a standby's rules."""

from collections.abc import Iterable
from typing import Any
from urllib.parse import quote
from wsgiref.types import StartResponse, WSGIEnvironment

from sevenmarks.front import Front
from sevenmarks.serving import public_port
from sevenmarks.serving.replies import refuse
from sevenmarks.web import pairing
from sevenmarks.web.pairing import Role

STANDBY_PAGE = "/desk/standby/"
ALWAYS_OPEN = ("/static/", "/healthz", "/help/", "/standby/", STANDBY_PAGE, "/desk/sign-in/")
# A phone's hands are stored under the address that it opened, so its page must go on opening there.
PHONE_PAGES = ("/t/", "/m/")
PHONE_API = ("/api/v1/phone/", "/api/v1/matches/")
CROSS_ORIGIN = [
    ("Access-Control-Allow-Headers", "Authorization, Content-Type, If-None-Match"),
    ("Access-Control-Expose-Headers", "ETag"),
    ("Access-Control-Max-Age", "600"),
]


class Doors:
    def __init__(self, front: Front, public_port: int | None) -> None:
        self.front, self.public_port = front, str(public_port)

    def from_memory(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes] | None:
        """Every request comes here first."""
        if environ["SERVER_PORT"] == self.public_port and (answer := public_port.admit(environ, start_response)):
            return answer
        start_response = _for_moved_phones(environ, start_response)
        if environ["REQUEST_METHOD"] == "OPTIONS" and _is_a_moved_phone(environ):
            start_response("204 No Content", [])
            return [b""]
        return _unless_in_charge(environ, start_response) or self.front.from_memory(environ, start_response)

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        """It may have been replaced while this request waited for a thread."""
        start_response = _for_moved_phones(environ, start_response)
        return _unless_in_charge(environ, start_response) or self.front(environ, start_response)


def _is_a_moved_phone(environ: WSGIEnvironment) -> bool:
    return environ.get("HTTP_ORIGIN") in pairing.current().origins and environ["PATH_INFO"].startswith(PHONE_API)


def _for_moved_phones(environ: WSGIEnvironment, start_response: StartResponse) -> StartResponse:
    """Their pages came from the other laptop. No other origin is let in."""
    if not _is_a_moved_phone(environ):
        return start_response

    def start(status: str, headers: list[tuple[str, str]], *rest: Any) -> Any:
        allowed = [("Access-Control-Allow-Origin", environ["HTTP_ORIGIN"]), *CROSS_ORIGIN]
        return start_response(status, [*headers, *allowed], *rest)

    return start


def _unless_in_charge(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes] | None:
    state, path, is_reading = pairing.current(), environ["PATH_INFO"], environ["REQUEST_METHOD"] == "GET"
    if state.role in (Role.ALONE, Role.LEADING) or path.startswith(ALWAYS_OPEN):
        return None
    if is_reading and state.role == Role.REPLACED and path.startswith(PHONE_PAGES):
        return None
    if is_reading and not path.startswith("/api/"):
        start_response(
            "302 Found", [("Location", STANDBY_PAGE if path.startswith("/desk/") else state.peer + quote(path))]
        )
        return [b""]
    detail = f"Nothing was saved: this laptop is not in charge. The one that is should be at {state.peer}."
    return refuse(environ, start_response, "503 Service Unavailable", "not_in_charge", "Use the other laptop", detail)
