"""Pages that keep themselves current, by asking again and again whether their version still holds."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseNotModified
from django.template.loader import render_to_string

from tournaments.models import Tournament
from tournaments.queries.database import database_life

Context = dict[str, Any]


@dataclass(frozen=True)
class Sharing:
    """Set on a response that anyone may be given, until its event moves on from `revision`."""

    tournament_id: int
    revision: int
    follows_hands: bool
    prospects_version: int

    def is_behind(self, tournament: Tournament) -> bool:
        latest = tournament.revision if self.follows_hands else tournament.standings_version
        is_current = latest <= self.revision <= tournament.revision
        return not is_current or self.prospects_version != tournament.prospects_version


def live_page(request: HttpRequest, template: str, version: object, context: Callable[[], Context]) -> HttpResponse:
    """Read `version` before anything in `context`."""
    tag = f'"{database_life()}.{version}"'
    shown = request.headers.get("If-None-Match")
    # A browser that stores nothing never sends the header by itself, so it marks a poll.
    headers = {"ETag": tag, "Cache-Control": "no-store"}
    if shown and shown.removeprefix("W/") == tag:
        return HttpResponseNotModified(headers=headers)
    page = render_to_string(template, {**context(), "live_version": tag, "is_poll": bool(shown)}, request)
    return HttpResponse(page, headers=headers)
