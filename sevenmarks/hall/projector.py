"""The wall display: slides that each fit one screen in large type."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil
from typing import TypeVar

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_safe

from players.names import sort_key
from sevenmarks.hall.access import following, hall_page
from sevenmarks.web.access import DeskRequest, directing
from sevenmarks.web.addresses import hall_address
from sevenmarks.web.live import Context, live_page
from tournaments.models import Location, Progress, Round, Stage, Tournament, TournamentStatus
from tournaments.queries.matches import MatchView, match_views
from tournaments.queries.places import drawn_stages, final_places
from tournaments.queries.standings import Row, Standings, standings
from tournaments.queries.whereabouts import Whereabouts, whereabouts

T = TypeVar("T")
NAMES_ON_A_SLIDE = 42
CODES_ON_A_SLIDE = 28
TABLES_ON_A_SLIDE = 9
RANKS_ON_A_SLIDE = 26
MATCHES_IN_A_COLUMN = 8
COLUMNS_ON_A_SLIDE = 4


@dataclass(frozen=True)
class Seating:
    """One round of an event where partners change, table by table."""

    round: Round
    slides: list[Sequence[MatchView]]
    sitting_out: list[str]


@following
def projector(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    def context() -> Context:
        is_over = tournament.status == TournamentStatus.FINISHED
        drawn = [stage for stage in drawn_stages(tournament) if not stage.closed_at]
        running = [stage for stage in drawn if stage.started_at]
        seating = next((_seating(stage) for stage in drawn if stage.form.rotates_partners), None)
        needs_names = not is_over and not (seating and len(seating.slides) == 1)
        names = _name_slides(tournament) if needs_names else []
        placed = [each.match for slide in names for each in slide if each.match and each.table]
        is_any_playing = any(match.is_at_table for match in placed)
        return {
            "link": hall_address(request, tournament) + reverse("hall:tables", args=[tournament.slug]),
            "names_heading": f"{placed[0].name} tables" if placed and not is_any_playing else "Tables",
            "is_any_playing": is_any_playing,
            "seating": seating,
            "names": names,
            "ranks": [slide for stage in running if not stage.is_bracket for slide in _rank_slides(stage)],
            "brackets": [(stage, slide) for stage in running if stage.is_bracket for slide in _bracket_slides(stage)],
            "places": final_places(tournament),
            "is_over": is_over,
        }

    return hall_page(request, tournament, "hall/projector.html", tournament.ranks_version, context, follows_hands=False)


@directing
@require_safe
def codes(request: DeskRequest, tournament: Tournament) -> HttpResponse:
    """In place of printed cards. A code keeps score, so only a director can put them on the wall."""

    def context() -> Context:
        entries = sorted(tournament.entries.filter(withdrawn_in=None), key=lambda entry: sort_key(entry.name))
        link = hall_address(request, tournament) + reverse("phone:code")
        return {"tournament": tournament, "link": link, "slides": _slides(entries, CODES_ON_A_SLIDE)}

    return live_page(request, "hall/codes.html", tournament.revision, context)


def _slides(items: Sequence[T], most: int) -> list[Sequence[T]]:
    """Of about the same size, so that the last is not a stub."""
    size = ceil(len(items) / ceil(len(items) / most)) if items else 1
    return [items[start : start + size] for start in range(0, len(items), size)]


def _name_slides(tournament: Tournament) -> list[Sequence[Whereabouts]]:
    """Everyone is listed while anyone has a table to go to, so that nobody is left wondering."""
    seated = [each for each in whereabouts(tournament) if not each.team.is_withdrawn]
    if not any(each.match and not each.match.stage.is_any_order for each in seated):
        return []
    return _slides(sorted(seated, key=lambda each: sort_key(each.team.name)), NAMES_ON_A_SLIDE)


def _seating(stage: Stage) -> Seating | None:
    """The latest round with a table out, or else the next to be played."""
    to_play = stage.matches.exclude(location=Location.LEFT).order_by("round__number").values_list("round", flat=True)
    shown = to_play.exclude(round__started_at=None).last() or to_play.first()
    if shown is None:
        return None
    matches = match_views(stage.matches.filter(round=shown).order_by("table__number", "number"))
    return Seating(
        matches[0].round,
        _slides([match for match in matches if not match.is_walkover], TABLES_ON_A_SLIDE),
        [team.name for match in matches if match.is_walkover for team in match.teams if not team.is_withdrawn],
    )


def _rank_slides(stage: Stage) -> list[tuple[Standings, Sequence[tuple[int, Row]]]]:
    """None until a game has been played: byes alone would put those who sat out on top."""
    if not stage.matches.filter(progress=Progress.DONE).exists():
        return []
    return [
        (table, rows)
        for table in standings(stage).tables
        for rows in _slides(list(enumerate(table.rows, start=1)), RANKS_ON_A_SLIDE)
    ]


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
