"""The standings of a knockout, where a team's place comes from how far it went."""

from collections.abc import Mapping

from tournaments.formats.planning import Source
from tournaments.models import OVER
from tournaments.queries.schedules import schedule_of
from tournaments.queries.standings.field import Field
from tournaments.queries.standings.tables import Row, Standings


def placed(field: Field) -> Standings:
    """Teams still playing come below the places that are settled above them, and above those knocked out.

    A disqualified team has no place, and comes last.
    """
    places = _places(field)
    rows = [
        Row(places.get(entry), field.teams[entry], record, field.entrants[entry].seed)
        for entry, record in field.records.items()
    ]
    decided = {row.rank for row in rows}
    best_open = next(place for place in range(1, len(rows) + 2) if place not in decided)
    rows = [row._replace(rank=None) if row.team.is_disqualified else row for row in rows]
    rows.sort(key=lambda row: (row.team.is_disqualified, row.rank or best_open, _losses_if_in(row), row.seed))
    return Standings(field.stage, rows, (), field.games_out)


def _places(field: Field) -> Mapping[int, int | None]:
    if not field.matches:
        return dict.fromkeys(field.entrants, 1)
    form = field.stage.form
    return form.place(schedule_of(field.stage)) if form.place else _places_by_last_match(field)


def _places_by_last_match(field: Field) -> dict[int, int | None]:
    """A team not sent on, after a double forfeit or where later play was let stand, is placed as if it lost next."""
    sides = (side for match in field.matches.values() for side in match)
    dropping = {side.source_number: side.loser_place for side in sides if side.source == Source.LOSER}
    last = {entry: own[-1] for entry, own in field.own_matches.items() if own and own[-1].status in OVER}
    return {
        entry: (side.won and side.winner_place) or side.loser_place or dropping.get(side.match)
        for entry, side in last.items()
    }


def _losses_if_in(row: Row) -> int:
    return 0 if row.rank else row.record.losses
