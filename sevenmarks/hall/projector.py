"""The wall display: slides that each fit one screen in large type."""

from collections.abc import Sequence
from math import ceil
from typing import TypeVar

from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from players.names import fold
from sevenmarks.addresses import hall_address
from sevenmarks.hall.access import following, hall_page
from sevenmarks.live import Context
from tournaments.models import Stage, Tournament, TournamentStatus
from tournaments.queries.matches import MatchView, match_views
from tournaments.queries.places import drawn_stages, final_places
from tournaments.queries.standings import standings
from tournaments.queries.whereabouts import whereabouts

T = TypeVar("T")
NAMES_ON_A_SLIDE = 42
RANKS_ON_A_SLIDE = 26
MATCHES_IN_A_COLUMN = 8
COLUMNS_ON_A_SLIDE = 4


@following
def projector(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    def context() -> Context:
        places = final_places(tournament)
        is_over = tournament.status == TournamentStatus.FINISHED
        seated = [each for each in whereabouts(tournament) if each.match and not each.match.stage.is_any_order]
        running = [each for each in drawn_stages(tournament) if each.started_at and not each.closed_at]
        tables = [table for stage in running if not stage.is_bracket for table in standings(stage).tables]
        return {
            "link": hall_address(request, tournament) + reverse("hall:tables", args=[tournament.slug]),
            "names": _slides(sorted(seated, key=lambda each: fold(each.team.name)), NAMES_ON_A_SLIDE),
            "ranks": [
                (table, rows)
                for table in tables
                if any(row.record.results for row in table.rows)
                for rows in _slides(list(enumerate(table.rows, start=1)), RANKS_ON_A_SLIDE)
            ],
            "brackets": [(stage, slide) for stage in running if stage.is_bracket for slide in _bracket_slides(stage)],
            "places": places,
            "is_over": is_over,
        }

    return hall_page(
        request, tournament, "hall/projector.html", tournament.standings_version, context, follows_hands=False
    )


def _slides(items: Sequence[T], most: int) -> list[Sequence[T]]:
    """Of about the same size, so that the last is not a stub."""
    size = ceil(len(items) / ceil(len(items) / most)) if items else 1
    return [items[start : start + size] for start in range(0, len(items), size)]


def _bracket_slides(stage: Stage) -> list[Sequence[Sequence[MatchView]]]:
    """A column for each round that is still open, or for the last few rounds: a whole large bracket is unreadable."""
    rounds: dict[int, list[MatchView]] = {}
    for match in match_views(stage.matches.all()):
        if not match.is_walkover:
            rounds.setdefault(match.round.number, []).append(match)
    last_few = list(rounds)[-COLUMNS_ON_A_SLIDE:]
    shown = [
        matches
        for number, matches in rounds.items()
        if any(match.teams and not match.is_over for match in matches)
        or (number in last_few and len(matches) <= MATCHES_IN_A_COLUMN and any(m.teams for m in rounds[last_few[0]]))
    ]
    return _slides(
        [column for matches in shown for column in _slides(matches, MATCHES_IN_A_COLUMN)], COLUMNS_ON_A_SLIDE
    )
