"""A list as numbered rows of cells, wherever it came from."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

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
    # Of each cell that has more than one.
    lines: Mapping[int, Sequence[str]] = field(default_factory=dict)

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
    # Of a text file.
    separator: str = ""
    # Drawn with dashes. They part rows as blank ones do.
    rules: Sequence[Row] = ()
    # A file in an older encoding does not say which, so its accents may have been misread.
    is_unicode: bool = True

    @property
    def width(self) -> int:
        return max((index + 1 for row in self.rows for index, cell in enumerate(row.cells) if cell), default=0)


def table_of(lines: Iterable[tuple[int, Sequence[str]]], sheet: str = "", separator: str = "") -> Table:
    rows: list[Row] = []
    rules: list[Row] = []
    for number, cells in lines:
        own = cells[:MOST_COLUMNS]
        if any(map(str.strip, own)):
            split = {n: cell[:LONGEST_CELL].strip().splitlines() for n, cell in enumerate(own) if "\n" in cell.strip()}
            parts = {n: list(filter(None, map(_clean, each))) for n, each in split.items()}
            if (row := Row(number, tuple(map(_clean, own)), parts)).filled:
                (rows if any(cell.strip(" -=_:+|") for cell in row.filled) else rules).append(row)
        if len(rows) + len(rules) > MOST_ROWS:
            raise UnreadableList(f"The list has over {MOST_ROWS:,} rows, and the most teams is {MOST_TEAMS:,}.")
    return Table(rows, sheet, separator, rules)


def _clean(cell: str) -> str:
    """Spreadsheets write ="…" or a leading apostrophe to keep a cell as text."""
    text = cell and tidy(_as_first_saved(cell[:LONGEST_CELL]))
    if not text.startswith(("=", "'")):
        return text
    if forced := re.fullmatch(r'="(.*)"', text):
        return forced[1].strip()
    return text[1:] if re.match(r"'[=+\-@\d]", text) else text


def _as_first_saved(cell: str) -> str:
    """“PeÃ±a” is what a spreadsheet makes of “Peña” when it opens a file wrongly, and saves it again."""
    if cell.isascii():
        return cell
    from ftfy import fix_encoding

    return fix_encoding(cell)
