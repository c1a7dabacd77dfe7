"""Checks shared by the desk's forms and the API."""

from datetime import datetime
from functools import cache
from urllib.parse import urlsplit
from zoneinfo import available_timezones

from django.core.exceptions import ValidationError

HIGHEST_SEED = 1_000_000


@cache
def time_zones() -> frozenset[str]:
    return frozenset(available_timezones())


def validate_time_zone(name: str) -> None:
    if name not in time_zones():
        raise ValidationError("Give a time zone by name, such as America/Chicago.")


def clean_address(typed: str) -> str:
    """“192.168.1.20:8042/” becomes “http://192.168.1.20:8042”. Blank stays blank."""
    if not typed:
        return ""
    try:
        parts = urlsplit(typed if "://" in typed else f"http://{typed}")
        is_bare = not (parts.path.strip("/") or parts.query or parts.fragment or parts.username)
        if parts.scheme in ("http", "https") and is_bare and parts.port != 0 and _is_host(parts.hostname or ""):
            return f"{parts.scheme}://{parts.netloc.lower()}"
    except ValueError:
        pass
    raise ValidationError("Give just the address and port, such as http://192.168.1.20:8042.")


def _is_host(host: str) -> bool:
    return bool(host) and host.isascii() and all(char.isalnum() or char in ".-:" for char in host)


def validate_year(moment: datetime) -> None:
    """The calendar's very ends overflow on their way between time zones."""
    if not 2000 <= moment.year < 3000:
        raise ValidationError("Give a year from 2000 to 2999.")
