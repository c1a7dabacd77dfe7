"""Pages that keep themselves current, by asking again and again whether their version still holds."""

from collections.abc import Callable
from dataclasses import dataclass
from hashlib import blake2b
from typing import Any

from django.core.cache import cache
from django.http import HttpRequest, HttpResponse, HttpResponseNotModified
from django.template.loader import render_to_string

from tournaments.models import Tournament

Context = dict[str, Any]
SHARED_FOR_SECONDS = 600


@dataclass(frozen=True)
class Sharing:
    """Set on a response that anyone may be given, until its event moves on from `revision`."""

    tournament_id: int
    revision: int
    follows_hands: bool

    def is_behind(self, tournament: Tournament) -> bool:
        latest = tournament.revision if self.follows_hands else tournament.standings_version
        return not latest <= self.revision <= tournament.revision


def live_page(
    request: HttpRequest, template: str, version: object, context: Callable[[], Context], *, shared_as: str = ""
) -> HttpResponse:
    """Read `version` before anything in `context`. With `shared_as`, everyone who asks gets the same cached bytes."""
    tag = f'"{version}"'
    shown = request.headers.get("If-None-Match")
    # A browser that stores nothing never sends the header by itself, so it marks a poll.
    headers = {"ETag": tag, "Cache-Control": "no-store"}
    if shown and shown.removeprefix("W/") == tag:
        return HttpResponseNotModified(headers=headers)

    def page() -> str:
        return render_to_string(template, {**context(), "live_version": tag, "is_poll": bool(shown)}, request)

    if not shared_as:
        return HttpResponse(page(), headers=headers)
    key = f"page:{blake2b(f'{shared_as} {request.build_absolute_uri()} {tag}'.encode()).hexdigest()}"
    return HttpResponse(cache.get_or_set(key, page, SHARED_FOR_SECONDS), headers=headers)
