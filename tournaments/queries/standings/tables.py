"""A table of standings, as pages, documents and actions read it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from scoring.ranking import LOT, Record
from scoring.seasons import shared_ranks
from tournaments.models import Stage
from tournaments.queries.teams import Team

LEADERS = 4


class SentOn(NamedTuple):
    """Where the cut put a team."""

    stage: Stage
    seed: int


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
    sent_on: SentOn | None = None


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

    @property
    def ranks_may_change(self) -> bool:
        """A knockout gives no place until it is final."""
        return self.is_provisional and not self.stage.is_knockout

    @cached_property
    def places(self) -> Sequence[Row]:
        """The rows with a final place for each `rank`: anyone with too few games for a prize comes after the rest."""
        if not self.too_few_games:
            return self.rows
        rows = sorted(self.rows, key=lambda row: row.team.id in self.too_few_games)
        order = ((row.rank or 0) + len(rows) * (row.team.id in self.too_few_games) for row in rows)
        return [row._replace(rank=row.rank and place) for row, place in zip(rows, shared_ranks(order), strict=True)]

    @property
    def leaders(self) -> list[Row]:
        return [row for row in self.places[:LEADERS] if row.rank and row.rank <= LEADERS]

    def placed_down_to(self, last: int) -> list[Row]:
        return [row for row in self.places if row.rank and row.rank <= last and not row.team.is_disqualified]

    @cached_property
    def too_few_games(self) -> frozenset[int]:
        """To win a prize, unless that goes for everyone."""
        least = self.stage.settings.least_games or 0
        short = frozenset(row.team.id for row in self.rows if least and len(row.record.played) < least)
        return short if len(short) < len(self.rows) else frozenset()

    @cached_property
    def lines(self) -> dict[int, Cut]:
        """Each cut that leaves someone below it, under the position of the last team above its line."""
        return {
            cut.last: cut
            for cut in self.cuts
            if cut.last < len(self.rows) and not self.rows[cut.last].team.is_withdrawn
        }

    @cached_property
    def has_seeds(self) -> bool:
        return any(row.sent_on for row in self.rows)

    @cached_property
    def placed_by_lot(self) -> frozenset[int]:
        level = (pair for pair in pairwise(self.rows) if pair[0].ahead_on == LOT)
        return frozenset(row.team.id for pair in level for row in pair)

    @cached_property
    def crossed(self) -> frozenset[int]:
        """The teams that were sent elsewhere than their ranks would send them now, bar those that went home."""
        return frozenset(
            row.team.id
            for position, row in enumerate(self.rows if self.has_seeds and not self.group else (), start=1)
            if (due := self.destination(position)) != (row.sent_on and row.sent_on.stage)
            and (row.sent_on or (due and due.drawn_at and not (row.is_leaving or row.team.is_withdrawn)))
        )

    def despite_rank(self, row: Row) -> str:
        """Where a team is, if a correction after the cut has left it on the other side of a line."""
        if row.team.id not in self.crossed:
            return ""
        return f"Seeded in the {row.sent_on.stage.lower_name}" if row.sent_on else "Missed the cut"

    def room_for(self, tie: Sequence[Row]) -> list[tuple[Cut, int]]:
        """Each cut whose line runs through the tie, and how many of it are above that line."""
        top = tie[0].rank
        if self.groups or top is None:
            return []
        return [(cut, room) for last, cut in self.lines.items() if 0 < (room := last - top + 1) < len(tie)]

    def destination(self, position: int) -> Stage | None:
        return next((cut.stage for cut in self.cuts if cut.first <= position <= cut.last), None)

    def row_of(self, entry_id: int) -> Row | None:
        return self._rows_by_entry.get(entry_id)

    def place_of(self, entry_id: int) -> Row | None:
        """Its row, with its final place for a `rank` once there is no more to play."""
        return next(
            (row for row in (self.rows if self.is_provisional else self.places) if row.team.id == entry_id), None
        )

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
