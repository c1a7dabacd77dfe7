"""From the bytes of a file to numbered rows of cells, whatever its encoding, separator and line ends."""

import codecs
import csv
import io
import re
from collections import Counter
from dataclasses import dataclass
from itertools import islice

from players.entry_lists.errors import UnreadableList
from players.names import tidy

SEPARATORS = "\t;,|"
ROWS_TO_SAMPLE = 50
MOST_ROWS = 20_000
WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
SAVE_AS_CSV = "In your spreadsheet program choose Save As, then CSV."


@dataclass(frozen=True)
class Row:
    number: int
    cells: tuple[str, ...]

    def cell(self, index: int | None) -> str:
        return self.cells[index] if index is not None and index < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


def decode(content: bytes) -> str:
    if content.startswith(WORKBOOK_SIGNATURES):
        raise UnreadableList(f"This is a workbook, not a CSV file. {SAVE_AS_CSV}")
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        text = content.decode("utf-16", errors="replace")
    else:
        try:
            text = content.decode("utf-8-sig")
        except UnicodeDecodeError:
            text = content.decode("cp1252", errors="replace")
    if "\0" in text or "\ufffd" in text or text.startswith("%PDF"):
        raise UnreadableList(f"This file is not readable text. {SAVE_AS_CSV}")
    # A lone Ctrl+Z ends the files of some old programs.
    return re.sub(r"\r+\n?", "\n", text).rstrip("\x1a")


def as_table(text: str) -> list[Row]:
    """The rows that hold anything."""
    declared = re.match(r'"?sep=(.)"?\n', text, re.IGNORECASE)
    separator = declared[1] if declared else max(SEPARATORS, key=lambda each: _regularity(text, each))
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    rows = []
    try:
        for number, cells in enumerate(reader, start=1):
            if any(cell.strip() for cell in cells):
                rows.append(Row(number, tuple(_clean(cell) for cell in cells)))
            if len(rows) > MOST_ROWS:
                raise UnreadableList(f"The file has more than {MOST_ROWS:,} rows.")
    except csv.Error:
        raise UnreadableList(
            f"Row {reader.line_num} cannot be read: look for a quotation mark that is not closed."
        ) from None
    return rows[1:] if declared else rows


def as_lines(text: str) -> list[Row]:
    """For a typed list, in which a comma is part of a name."""
    lines = (Row(number, (tidy(line).strip('"'),)) for number, line in enumerate(text.split("\n"), start=1))
    return [row for row in lines if row.filled]


def _clean(cell: str) -> str:
    """Spreadsheets write ="…" or a leading apostrophe to keep a cell as text."""
    text = tidy(cell)
    if forced := re.fullmatch(r'="(.*)"', text):
        return forced[1].strip()
    return text[1:] if re.match(r"'[=+\-@\d]", text) else text


def _regularity(text: str, separator: str) -> int:
    """How many of the first rows this separator splits into the same number of cells."""
    try:
        sample = list(islice(csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True), ROWS_TO_SAMPLE))
    except csv.Error:
        return 0
    return max(Counter(len(cells) for cells in sample if len(cells) > 1).values(), default=0)
