"""From the bytes of a text file to a table, whatever its encoding, separator and line ends."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from players.entry_lists.errors import UnreadableList
from players.entry_lists.rows import Table, table_of

SEPARATORS = "\t;,|"
LINES_TO_SAMPLE = 50
SAVE_AS = "In your spreadsheet program choose Save As, then Excel workbook (.xlsx) or CSV."
# Unicode, then Windows, and the old Macintosh and MS-DOS kinds of CSV that Excel still offers.
ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252", "mac-roman", "cp850")
# Plain words, separators and line feeds read alike in all of those, and would drown out the few letters that do not.
ALIKE_IN_ALL = re.compile(rb"(?<![\w\0\x80-\xff])\w+(?![\w\0\x80-\xff])|[!-/:-@|\t]|\r?\n")
OTHER_DOCUMENTS = ("%PDF", "{\\rtf", "<?xml", "<html", "<!DOCTYPE", "<table")
NAME_SUFFIX = re.compile(r"(?:jr|sr|ii|iii|iv)\b\.?(?:$|\s*(?:[&/+(–-]|w/|(?:and|of|from|pd|paid)\b))", re.IGNORECASE)


def read_text(content: bytes) -> Table:
    from chardet import detect

    sample = ALIKE_IN_ALL.sub(b" ", content)
    encoding = detect(sample, include_encodings=ENCODINGS)["encoding"] or "utf-8"
    table = table_in_text(content.decode(encoding, errors="replace"))
    return replace(table, is_unicode=encoding.lower().startswith("utf"))


def table_in_text(text: str) -> Table:
    text = re.sub("\r+\n?|[\u2028\u2029\x85\x0c]", "\n", text.lstrip("\ufeff").rstrip("\0\x1a"))
    if re.search("[\0-\x08]", text) or text.lstrip().startswith(OTHER_DOCUMENTS):
        raise UnreadableList(f"This file is not a plain list. {SAVE_AS}")
    sample = [line[:5000] for line in islice(filter(str.strip, io.StringIO(text)), LINES_TO_SAMPLE)]
    separator = max(SEPARATORS, key=lambda each: _regularity(sample, each))
    if declared := re.match(r'"?sep=(.)"?(?=\n)', text, re.IGNORECASE):
        text, separator = text[declared.end() :], declared[1]
    elif 2 * _regularity(sample, separator) < len(sample) < 2 * sum(_is_lined_up(line) for line in sample):
        text, separator = re.sub(" {2,}", "\t", text), "\t"
    return table_of(_split(text, separator), separator=separator)


def _regularity(lines: list[str], separator: str) -> int:
    """How many of the lines this separator splits into the same number of cells."""
    try:
        widths = [len(cells) for _, cells in _split("".join(lines), separator, strict=False)]
    except UnreadableList:
        return 0
    return max(Counter(width for width in widths if width > 1).values(), default=0)


def _is_lined_up(line: str) -> bool:
    """Columns made with the space bar."""
    return bool(re.search(r"[^\W\d] {3,}\w", line)) and not re.search(r"&|/|\band\b", line)


def _split(text: str, separator: str, *, strict: bool = True) -> Iterator[tuple[int, list[str]]]:
    """Rows are numbered as a spreadsheet would show them."""
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=separator != " ")
    joins_suffixes = separator == "," and "suffix" not in text[:2000].lower()
    is_unclosed, number = strict and text.count('"') % 2 == 1, 0
    try:
        for number, cells in enumerate(reader, start=1):
            # An open quotation mark swallows the rows after it.
            if is_unclosed and any("\n" in cell for cell in cells):
                raise UnreadableList(f"Row {number} has a quotation mark that is not closed.")
            yield number, _with_suffixes_joined(cells) if joins_suffixes else cells
    except csv.Error:
        raise UnreadableList(f"Row {number + 1} is too long: look for a quotation mark that is not closed.") from None


def _with_suffixes_joined(cells: list[str]) -> list[str]:
    """The comma in an unquoted “Floyd Pohl, Jr.” parts nothing."""
    joined: list[str] = []
    for cell in cells:
        if joined and joined[-1] and NAME_SUFFIX.match(cell.strip()):
            joined[-1] += f", {cell}"
        else:
            joined.append(cell)
    return joined
