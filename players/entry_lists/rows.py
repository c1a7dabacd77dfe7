"""A list as numbered rows of cells, wherever it came from."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from players.entry_lists.errors import UnreadableList
from players.names import tidy

MOST_TEAMS = 5000
# Enough for a row a player, with titles and repeated headings.
MOST_ROWS = 2 * MOST_TEAMS + 1000
MOST_COLUMNS = 100
LONGEST_CELL = 1000


@dataclass(frozen=True)
class Row:
    number: int
    cells: tuple[str, ...]

    def cell(self, index: int | None) -> str:
        return self.cells[index] if index is not None and index < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


@dataclass(frozen=True)
class Table:
    """The rows that hold anything. `sheet` is its name in a workbook."""

    rows: Sequence[Row]
    sheet: str = ""

    @property
    def width(self) -> int:
        return max((index + 1 for row in self.rows for index, cell in enumerate(row.cells) if cell), default=0)


def table_of(lines: Iterable[tuple[int, Sequence[str]]], sheet: str = "") -> Table:
    """Rules drawn with dashes are left out with the blank rows."""
    rows = []
    for number, cells in lines:
        if any(cell.strip(" -=_:+|") for cell in cells):
            row = Row(number, tuple(_clean(cell) for cell in cells[:MOST_COLUMNS]))
            rows += [row] if row.filled else []
        if len(rows) > MOST_ROWS:
            raise UnreadableList(f"The list has over {MOST_ROWS:,} rows, and the most teams is {MOST_TEAMS:,}.")
    return Table(rows, sheet)


def _clean(cell: str) -> str:
    """Spreadsheets write ="…" or a leading apostrophe to keep a cell as text."""
    text = cell and tidy(cell[:LONGEST_CELL])
    if not text.startswith(("=", "'")):
        return text
    if forced := re.fullmatch(r'="(.*)"', text):
        return forced[1].strip()
    return text[1:] if re.match(r"'[=+\-@\d]", text) else text
