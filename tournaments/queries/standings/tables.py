"""A table of standings, as pages, documents and actions read it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from scoring.ranking import Record
from tournaments.models import Stage
from tournaments.queries.teams import Team


class Row(NamedTuple):
    """Until a stage ends, teams that only lots can part share a `rank`. In a bracket it is the place, once known."""

    rank: int | None
    team: Team
    record: Record
    seed: int
    # The tiebreak that puts it above the next row, and that reason in words where they are level on wins.
    ahead_on: str | None = None
    why: str = ""
    # No result still to come can keep it out of the top cut.
    is_through: bool = False
    is_leaving: bool = False
    group: str = ""
    group_rank: int | None = None


@dataclass(frozen=True)
class Cut:
    """The ranks that go on to a later stage."""

    stage: Stage
    first: int
    last: int

    @property
    def size(self) -> int:
        return self.last - self.first + 1


@dataclass(frozen=True)
class Standings:
    """Where there are `groups`, `rows` ranks their winners, then their runners-up, and each has a table of its own."""

    stage: Stage
    rows: Sequence[Row]
    cuts: Sequence[Cut]
    games_out: int
    groups: Sequence["Standings"] = ()
    group: str = ""

    @property
    def title(self) -> str:
        return f"Group {self.group}" if self.group else self.stage.name

    @property
    def tables(self) -> Sequence["Standings"]:
        """Those that teams really play in: one for each group, or else this one."""
        return self.groups or [self]

    @property
    def is_provisional(self) -> bool:
        return self.games_out > 0

    @cached_property
    def lines(self) -> dict[int, Cut]:
        """Each cut that leaves someone below it, under the position of the last team above its line."""
        return {
            cut.last: cut
            for cut in self.cuts
            if cut.last < len(self.rows) and not self.rows[cut.last].team.is_withdrawn
        }

    def destination(self, position: int) -> Stage | None:
        return next((cut.stage for cut in self.cuts if cut.first <= position <= cut.last), None)

    def row_of(self, entry_id: int) -> Row | None:
        return self._rows_by_entry.get(entry_id)

    def positions_at(self, rank: int | None) -> Sequence[int]:
        """Those of the teams that share a rank, counting from 1."""
        return self._positions_by_rank[rank]

    @cached_property
    def _positions_by_rank(self) -> dict[int | None, list[int]]:
        positions: dict[int | None, list[int]] = {}
        for position, row in enumerate(self.rows, start=1):
            positions.setdefault(row.rank, []).append(position)
        return positions

    @cached_property
    def _rows_by_entry(self) -> dict[int, Row]:
        return {row.team.id: row for row in self.rows}
