"""The standings of a stage: ranked by results, or placed by a bracket."""

from tournaments.models import Stage
from tournaments.queries.standings.field import Field, read_field
from tournaments.queries.standings.placed import placed
from tournaments.queries.standings.ranked import ranked
from tournaments.queries.standings.tables import Cut, Row, Standings

__all__ = ["Cut", "Row", "Standings", "standings", "standings_of"]


def standings(stage: Stage, *, as_closed: bool = True) -> Standings:
    """A closed stage keeps the order that seeded the next, unless `as_closed` is false."""
    return standings_of(read_field(stage), as_closed=as_closed)


def standings_of(field: Field, *, as_closed: bool = True) -> Standings:
    return placed(field) if field.stage.is_knockout else ranked(field, as_closed=as_closed)
