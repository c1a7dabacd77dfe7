"""From a workbook or a Word document to tables. Each library is imported late: they are slow to load."""

import io
import re
import warnings
from collections.abc import Iterable, Iterator, Sequence
from zipfile import ZipFile

from defusedxml.ElementTree import iterparse

from players.entry_lists.errors import UnreadableList
from players.entry_lists.rows import MOST_COLUMNS, Table, table_of
from players.entry_lists.text import SAVE_AS, table_in_text

ZIP_SIGNATURE, OLD_SIGNATURE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
# Some four times what 5,000 teams with every detail come to.
MOST_UNPACKED_MEGABYTES = 16
MOST_SHEETS = 30
LAST_ROW = 50_000
MOST_CELLS = 2_000_000
OPEN_DOCUMENT = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
TOO_LONG = f"A sheet runs past row {LAST_ROW:,}. Copy the list into a new workbook."

Sheet = tuple[str, Iterable[Sequence[object]]]


def is_workbook(content: bytes) -> bool:
    return content.startswith((ZIP_SIGNATURE, OLD_SIGNATURE))


def read_workbook(content: bytes) -> list[Table]:
    """Its visible sheets that hold anything. A formula gives the value that was last worked out for it."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return [table for table in _tables(content) if table.rows]
    except UnreadableList:
        raise
    except Exception as error:  # These libraries let through whatever zipfile, zlib and their parsers raise.
        raise UnreadableList(f"This file is damaged, has a password, or is not a workbook. {SAVE_AS}") from error


def _tables(content: bytes) -> Iterator[Table]:
    sheets: Iterable[Sheet]
    if content.startswith(OLD_SIGNATURE):
        sheets = _xls(content)
    else:
        with ZipFile(io.BytesIO(content)) as package:
            # `zipfile` never unpacks more than a part declares, so the declared sizes can be trusted.
            if sum(part.file_size for part in package.infolist()) > MOST_UNPACKED_MEGABYTES * 2**20:
                raise UnreadableList(
                    f"This file unpacks to more than {MOST_UNPACKED_MEGABYTES} MB. Copy the list into a new one."
                )
            if "word/document.xml" in package.namelist():
                yield _docx(content, package)
                return
            sheets = _ods(content, package) if "content.xml" in package.namelist() else _xlsx(content)
    for count, (title, rows) in enumerate(sheets, start=1):
        if count > MOST_SHEETS:
            raise UnreadableList(f"This workbook has more than {MOST_SHEETS} sheets. Copy the list into a new one.")
        yield table_of(_lines(rows), title)


def _xlsx(content: bytes) -> Iterator[Sheet]:
    from openpyxl import load_workbook

    for sheet in load_workbook(io.BytesIO(content), read_only=True, data_only=True, keep_links=False).worksheets:
        if sheet.sheet_state == "visible":
            # Some programs declare a sheet's size wrongly.
            sheet.reset_dimensions()
            yield sheet.title, sheet.iter_rows(max_col=MOST_COLUMNS, values_only=True)


def _xls(content: bytes) -> Iterator[Sheet]:
    from xlrd import open_workbook

    book = open_workbook(file_contents=content, ragged_rows=True, on_demand=True, logfile=io.StringIO())
    for sheet in book:
        if not sheet.visibility:
            yield sheet.name, map(sheet.row_values, range(sheet.nrows))


def _ods(content: bytes, package: ZipFile) -> list[Sheet]:
    from python_calamine import CalamineWorkbook, SheetVisibleEnum

    _check_extent(package)
    book = CalamineWorkbook.from_filelike(io.BytesIO(content))
    visible = [sheet.name for sheet in book.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible]
    return [(name, book.get_sheet_by_name(name).to_python(skip_empty_area=False)) for name in visible]


def _check_extent(package: ZipFile) -> None:
    """Calamine holds every cell up to the last one filled, and a few bytes can say “repeat a million times”."""
    rows = width = reached = cells = 0
    for _, element in iterparse(package.open("content.xml")):
        if element.tag == f"{OPEN_DOCUMENT}table-row":
            rows, across = rows + int(element.get(f"{OPEN_DOCUMENT}number-rows-repeated", 1)), 0
            for cell in element:
                across += int(cell.get(f"{OPEN_DOCUMENT}number-columns-repeated", 1))
                if len(cell) or any(name.endswith(("value", "formula")) for name in cell.attrib):
                    width, reached = max(width, across), rows
            element.clear()
            if reached > LAST_ROW or cells + reached * width > MOST_CELLS:
                raise UnreadableList(TOO_LONG if reached > LAST_ROW else f"A sheet is too large. {SAVE_AS}")
        elif element.tag == f"{OPEN_DOCUMENT}table":
            rows, width, reached, cells = 0, 0, 0, cells + reached * width


def _docx(content: bytes, package: ZipFile) -> Table:
    """Its paragraphs and the rows of its tables, in order, as one list."""
    from docx import Document
    from docx.text.paragraph import Paragraph

    if re.search(rb"""gridSpan [^>]{0,40}["']\+?\d{3}""", package.read("word/document.xml")):
        raise UnreadableList(f"A table has more than {MOST_COLUMNS} columns.")
    document = Document(io.BytesIO(content))
    if not document.tables:
        return table_in_text("\n".join(paragraph.text for paragraph in document.paragraphs))

    def rows() -> Iterator[list[str]]:
        for block in document.iter_inner_content():
            if isinstance(block, Paragraph):
                yield [block.text]
                continue
            for row in block.rows:
                # A cell that spans columns comes once for each of them.
                own = row.cells[:MOST_COLUMNS]
                yield ["" if n and cell is own[n - 1] else cell.text for n, cell in enumerate(own)]

    return table_of(_lines(rows()))


def _lines(rows: Iterable[Sequence[object]]) -> Iterator[tuple[int, list[str]]]:
    for number, values in enumerate(rows, start=1):
        if number > LAST_ROW:
            raise UnreadableList(TOO_LONG)
        if values.count(None) < len(values):
            last = max(index for index, value in enumerate(values) if value is not None)
            yield number, [_as_typed(value) for value in values[: last + 1]]


def _as_typed(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if value is None else str(value)
