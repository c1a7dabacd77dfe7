"""Telling what came through a tunnel, and whether an address leads to the public port."""

from http.client import HTTPException
from urllib.error import HTTPError
from urllib.request import urlopen

from django.conf import settings
from django.http import HttpRequest
from django.utils.crypto import salted_hmac

THROUGH_A_TUNNEL, CHECK_PATH = "sevenmarks.through_a_tunnel", "/tunnel-check"
FORWARDING = ("Forwarded", "Via", "X-Forwarded-For", "X-Forwarded-Host", "X-Forwarded-Proto", "X-Real-Ip")
# Set as the server starts.
public_port: int | None = None


def was_forwarded(request: HttpRequest) -> bool:
    """To a laptop: on the public port, or by a tunnel that was pointed at the main one."""
    is_marked = THROUGH_A_TUNNEL in request.META or any(name in request.headers for name in FORWARDING)
    return is_marked and not settings.PUBLIC_URL


def check_answer() -> str:
    return salted_hmac("tunnel", "", algorithm="sha256").hexdigest()[:16]


def fault_in_tunnel(address: str) -> str:
    """Empty if the address leads here, to the public port."""
    try:
        with urlopen(address + CHECK_PATH, timeout=8) as reply:
            if reply.read(100) == check_answer().encode():
                return ""
    except HTTPError as error:
        if error.code >= 500:
            return f"The tunnel answers, but does not reach Seven Marks. Point it at port {public_port}."
    except (OSError, HTTPException, ValueError):
        return "Nothing answers there. Check the address, and that the tunnel is running."
    return f"That does not lead to the players’ port. Stop the tunnel now, and point it at port {public_port}."
