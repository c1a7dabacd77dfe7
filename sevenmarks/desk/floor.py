"""The page that runs the day, and its call list."""

from datetime import datetime
from itertools import groupby

from django.http import HttpResponse
from django.utils import timezone

from sevenmarks.addresses import address_has_moved, is_proven
from sevenmarks.backups.folders import trouble
from sevenmarks.desk.access import DeskRequest, helping
from sevenmarks.live import Context, live_page
from tournaments.models import MatchStatus, Tournament
from tournaments.queries.attention import Concern, attention
from tournaments.queries.clocks import Clock
from tournaments.queries.floor import NO_SHOW_AFTER, floor, matches_at_tables, queued_matches
from tournaments.queries.forecast import forecast
from tournaments.queries.places import final_places
from tournaments.queries.plans import planned_stages
from tournaments.queries.steps import early_starts, next_steps
from tournaments.queries.steps_back import open_steps_back


def _each_minute(tournament: Tournament, now: datetime) -> str:
    """Tables grow late with nothing written."""
    return f"{tournament.revision}-{now:%H%M}"


@helping
def floor_page(request: DeskRequest, tournament: Tournament) -> HttpResponse:
    now = timezone.now()

    def context() -> Context:
        hall, expected = floor(tournament, now), forecast(tournament, now)
        items, steps = attention(tournament, hall), next_steps(tournament)
        return {
            "floor": hall,
            "attention": items,
            "unaccepted": next((item.matches for item in items if item.concern is Concern.UNACCEPTED), []),
            "steps": steps,
            "early_starts": [] if steps else early_starts(tournament),
            "steps_back": open_steps_back(tournament),
            "plan": planned_stages(tournament),
            "singles": tournament.singles.count() if request.is_director else 0,
            "forecast": expected,
            "ends_at": expected.ends_at(now),
            "places": final_places(tournament),
            "is_timed": any(tile.clock for tile in hall.tiles),
            "is_proven": is_proven(request, tournament),
            "has_backup_trouble": bool(trouble()),
            "address_has_moved": address_has_moved(tournament),
        }

    return live_page(request, "desk/floor.html", _each_minute(tournament, now), context)


@helping
def call_list(request: DeskRequest, tournament: Tournament) -> HttpResponse:
    now = timezone.now()

    def context() -> Context:
        called = [match for match in matches_at_tables(tournament) if match.status is MatchStatus.READY]
        newest_first = sorted(called, key=lambda match: match.called_at or now, reverse=True)
        calls = groupby(newest_first, key=lambda match: match.called_at or now)
        return {
            "calls": [(at, Clock(at + NO_SHOW_AFTER), list(matches)) for at, matches in calls],
            "queued": queued_matches(tournament),
        }

    return live_page(request, "desk/calls.html", tournament.revision, context)
