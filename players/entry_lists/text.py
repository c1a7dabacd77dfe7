"""From the bytes of a text file to a table, whatever its encoding, separator and line ends."""

import codecs
import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from players.entry_lists.errors import UnreadableList
from players.entry_lists.rows import Table, table_of

SEPARATORS = "\t;,|"
LINES_TO_SAMPLE = 50
SAVE_AS = "In your spreadsheet program choose Save As, then Excel workbook (.xlsx) or CSV."
MARKED_ENCODINGS = {
    (codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE): "utf-32",
    (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE): "utf-16",
}
# Windows, then the old Macintosh and MS-DOS kinds of CSV that Excel still offers, then Czech and Polish Windows.
OLD_ENCODINGS = ("cp1252", "mac-roman", "cp850", "cp1250")
# Where they fall in names: the wrong encoding puts a dash or a capital in the middle of a word.
LIKELY_ACCENTS = re.compile(r"[áéíóúñüöäèçëßšž’\xa0]|(?<![a-z])[ÁÉÍÓÚÑÖÜŠŽ“•]|(?<![a-zA-Z])[–—]|”(?![a-z])")
CHARACTERS_TO_SAMPLE = 500_000
OTHER_DOCUMENTS = ("%PDF", "{\\rtf", "<?xml", "<html", "<!DOCTYPE", "<table")
NAME_SUFFIX = re.compile(r"(?:jr|sr|ii|iii|iv)\b\.?(?:$|\s*(?:&|/|\+|and\b))", re.IGNORECASE)


def read_text(content: bytes) -> Table:
    text = _decode(content)
    if declared := re.match(r'"?sep=(.)"?(?=\n)', text, re.IGNORECASE):
        return table_of(_split(text[declared.end() :], declared[1]))
    sample = [line[:5000] for line in islice(filter(str.strip, io.StringIO(text)), LINES_TO_SAMPLE)]
    separator = max(SEPARATORS, key=lambda each: _regularity(sample, each))
    if 2 * _regularity(sample, separator) < len(sample) < 2 * sum(_is_lined_up(line) for line in sample):
        return table_of(_split(re.sub(" {2,}", "\t", text), "\t"))
    return table_of(_split(text, separator))


def _decode(content: bytes) -> str:
    text = _characters(content).lstrip("\ufeff").rstrip("\0\x1a")
    if re.search("[\0-\x08]", text) or text.lstrip().startswith(OTHER_DOCUMENTS):
        raise UnreadableList(f"This file is not a plain list. {SAVE_AS}")
    if "\ufffd" in text:
        row = text.count("\n", 0, text.index("\ufffd")) + 1
        raise UnreadableList(f"Row {row} has a letter that was lost when the file was saved. Type that name again.")
    return re.sub("\r+\n?|[\u2028\u2029\x85\x0c]", "\n", text)


def _characters(content: bytes) -> str:
    for marks, encoding in MARKED_ENCODINGS.items():
        if content.startswith(marks):
            return content.decode(encoding, errors="replace")
    for offset, encoding in enumerate(("utf-16-be", "utf-16-le")):
        if 4 * content[offset::2].count(0) > len(content):
            return content.decode(encoding, errors="replace")
    with suppress(UnicodeDecodeError):
        return _without_double_encoding(content.decode())
    if re.search(b"\xc3[\x80-\xbf]", content) and b"\0" not in content:
        raise UnreadableList(f"Parts of this file were saved in different encodings. {SAVE_AS}")
    readings = (content.decode(encoding, errors="replace") for encoding in OLD_ENCODINGS)
    return max(readings, key=lambda text: len(LIKELY_ACCENTS.findall(text[:CHARACTERS_TO_SAMPLE])))


def _without_double_encoding(text: str) -> str:
    """“PeÃ±a” is UTF-8 that a spreadsheet opened as Windows text, and saved again."""
    with suppress(UnicodeError):
        return text.lstrip("\ufeff").encode("cp1252").decode()
    return text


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
