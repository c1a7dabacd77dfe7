"""Who is drawn in each match and where it is, and the circumstances that this follows from."""

from collections import defaultdict
from hashlib import blake2b
from typing import NamedTuple

from tournaments.models import Entrant, Game, Location, Slot, Tournament
from tournaments.queries.steps import KNOCKOUTS


class Placement(NamedTuple):
    """It is stored as JSON, and names teams and tables by number, which unlike an id survives an export."""

    stage: str
    round: int
    number: int
    key: str
    best_of: int
    # None in a knockout, whose slots the resolver fills.
    sides: list[list[int]] | None
    table: int | None
    called_at: str | None
    extra_seconds: int
    is_at_table: bool
    is_finished: bool
    sheets: list[str]


def placements(tournament: Tournament) -> dict[str, Placement]:
    """By match id, for the stages that are not closed."""
    matches = tournament.matches.filter(stage__closed_at=None)
    sheets, sides = defaultdict(list), defaultdict(list)
    for match, sheet in Game.objects.filter(match__in=matches).values_list("match", "sheet"):
        sheets[match].append(str(sheet))
    drawn = Slot.objects.filter(match__in=matches.exclude(stage__format__in=KNOCKOUTS)).order_by("side")
    for match, *numbers in drawn.values_list("match", "entry__number", "partner__number"):
        sides[match].append([number for number in numbers if number])
    rows = matches.values_list(
        "pk", "stage__key", "round__number", "number", "key", "best_of",
        "table__number", "called_at", "extra_seconds", "location", "needs_table",
    )  # fmt: skip
    return {
        str(pk): Placement(
            *(stage, in_round, number, key, best_of, sides.get(pk), table),
            called_at=called_at.isoformat() if called_at else None,
            extra_seconds=extra,
            is_at_table=needs_table and location == Location.TABLE,
            is_finished=bool(called_at) and location == Location.LEFT,
            sheets=sheets[pk],
        )
        for pk, stage, in_round, number, key, best_of, table, called_at, extra, location, needs_table in rows
    }


def circumstances(tournament: Tournament) -> str:
    """The same again exactly when whatever changed the field, the tables or the rounds has been undone."""
    playing = Entrant.objects.filter(stage__tournament=tournament, entry__withdrawn_in=None)
    facts = (
        sorted(playing.values_list("stage__key", "entry__number", "entry__fixed_table")),
        list(tournament.tables.filter(is_closed=True).values_list("number", flat=True)),
        tournament.table_count,
        [(stage.key, stage.settings) for stage in tournament.stages.exclude(drawn_at=None)],
    )
    return blake2b(repr(facts).encode(), digest_size=16).hexdigest()
