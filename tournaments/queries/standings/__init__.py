"""The standings of a stage: ranked by results, or placed by a bracket."""

from tournaments.models import Stage
from tournaments.queries.standings.field import Field, read_field
from tournaments.queries.standings.placed import placed
from tournaments.queries.standings.ranked import ranked
from tournaments.queries.standings.tables import Cut, Row, Standings

__all__ = ["Cut", "Row", "Standings", "read_field", "standings", "standings_of"]


def standings(stage: Stage, *, as_closed: bool = False) -> Standings:
    """By results. A closed stage has the order that seeded the next if `as_closed`, or while a score is missing."""
    return standings_of(read_field(stage), as_closed=as_closed)


def standings_of(field: Field, *, as_closed: bool = False) -> Standings:
    return placed(field) if field.stage.is_knockout else ranked(field, as_closed=as_closed)
