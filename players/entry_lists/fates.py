"""What becomes of a row, and why."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from players.entry_lists.rows import Row
from players.people import ListedTeam


class Fate(StrEnum):
    ENTRY = "entry"
    SINGLE = "single"
    HEADING = "heading"
    PASSED_OVER = "passed_over"
    QUESTION = "question"


@dataclass(frozen=True)
class RowFate:
    """`listed` is who the row enters. A team with a row for each player is listed by the first of them."""

    source: Row
    fate: Fate
    why: str
    listed: Sequence[ListedTeam] = ()
    # As the director would type them in an answer.
    names: str = ""
    # The row that lists this one's team.
    partner_row: int | None = None

    @property
    def row(self) -> int:
        return self.source.number

    @property
    def text(self) -> str:
        return " | ".join(self.source.filled)
