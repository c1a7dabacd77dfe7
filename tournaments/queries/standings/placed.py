"""The standings of a knockout, where a team's place comes from how far it went."""

from bisect import bisect_left
from collections.abc import Mapping
from dataclasses import replace
from itertools import count

from tournaments.formats.planning import Source
from tournaments.formats.redraw import LIVES
from tournaments.models import OVER, Progress
from tournaments.queries.schedules import schedule_of
from tournaments.queries.standings.field import Field
from tournaments.queries.standings.results import Appearance
from tournaments.queries.standings.tables import Row, Standings


def placed(field: Field) -> Standings:
    """Teams still playing come below the places that are settled above them, and above those knocked out.

    A disqualified team has no place, and comes last.
    """
    places = _places(field)
    if field.stage.ended_at or (field.stage.is_for_losers and not field.games_out):
        places = _with_no_gaps(field, places)
    rows = [
        Row(places.get(entry), field.teams[entry], record, field.entrants[entry].seed)
        for entry, record in field.records.items()
    ]
    decided = {row.rank for row in rows}
    best_open = next(place for place in range(1, len(rows) + 2) if place not in decided)
    rows = [row._replace(rank=None) if row.team.is_disqualified else row for row in rows]
    rows.sort(key=lambda row: (row.team.is_disqualified, row.rank or best_open, _losses_if_in(row), row.seed))
    return Standings(field.stage, rows, (), field.games_out)


def _with_no_gaps(field: Field, places: Mapping[int, int | None]) -> dict[int, int | None]:
    """Teams that were still in share the best place left. Every place is then one more than the teams above it."""
    best_left = next(place for place in count(1) if place not in places.values())

    def is_out(entry: int) -> bool:
        has_left = field.teams[entry].is_withdrawn and not field.entrants[entry].has_played_out
        return has_left or field.records[entry].losses >= LIVES

    rough = {entry: places.get(entry) or best_left + is_out(entry) / 2 for entry in field.entrants}
    in_order, on_a_side = sorted(rough.values()), 2 if field.stage.pairs_players else 1
    return {entry: bisect_left(in_order, place) // on_a_side + 1 for entry, place in rough.items()}


def _places(field: Field) -> Mapping[int, int | None]:
    if not field.matches:
        return dict.fromkeys(field.entrants, 1)
    if not (place := field.stage.form.place):
        return _places_by_last_match(field)
    schedule = schedule_of(field.stage)
    gone_since = {entry for entry, each in field.entrants.items() if each.has_played_out and field.stage.ended_at}
    return place(replace(schedule, withdrawn=schedule.withdrawn - gone_since))


def _places_by_last_match(field: Field) -> dict[int, int | None]:
    """A team not sent on, after a double forfeit or where later play was let stand, is placed as if it lost next."""
    sides = (side for match in field.matches.values() for side in match)
    dropping = {side.source_number: side.loser_place for side in sides if side.source == Source.LOSER}
    last = {entry: own[-1] for entry, own in field.own_matches.items() if own and own[-1].progress in OVER}
    return {
        entry: _if_called_off(side)
        if side.progress == Progress.CALLED_OFF
        else (side.won and side.winner_place) or side.loser_place or dropping.get(side.match)
        for entry, side in last.items()
    }


def _if_called_off(side: Appearance) -> int | None:
    """Those who were to play for third place were no longer in the running for first."""
    return None if side.winner_place == 1 else side.winner_place


def _losses_if_in(row: Row) -> int:
    return 0 if row.rank else row.record.losses
