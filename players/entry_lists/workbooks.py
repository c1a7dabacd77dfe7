"""From an xlsx workbook to a table for each sheet."""

import io
import warnings
from collections.abc import Iterable, Iterator
from zipfile import ZipFile

from players.entry_lists.errors import UnreadableList
from players.entry_lists.rows import MOST_COLUMNS, Table, table_of
from players.entry_lists.text import SAVE_AS

ZIP_SIGNATURE, OLD_SIGNATURE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
# Some four times what 5,000 teams with every detail come to.
MOST_UNPACKED_MEGABYTES = 16
MOST_SHEETS = 30
LAST_ROW = 50_000


def is_workbook(content: bytes) -> bool:
    return content.startswith((ZIP_SIGNATURE, OLD_SIGNATURE))


def read_workbook(content: bytes) -> list[Table]:
    """Its visible sheets that hold anything. A formula gives the value that was last worked out for it."""
    if content.startswith(OLD_SIGNATURE):
        raise UnreadableList(f"This is an old Excel file, or one with a password. {SAVE_AS}")
    try:
        _check_package(content)
        return [table for table in _sheets(content) if table.rows]
    except UnreadableList:
        raise
    except Exception as error:  # openpyxl lets through whatever zipfile, zlib and its XML parser raise.
        raise UnreadableList(f"This workbook is damaged. {SAVE_AS}") from error


def _check_package(content: bytes) -> None:
    """`zipfile` never unpacks more than a part declares, so the declared sizes can be trusted."""
    with ZipFile(io.BytesIO(content)) as package:
        if sum(part.file_size for part in package.infolist()) > MOST_UNPACKED_MEGABYTES * 2**20:
            raise UnreadableList(
                f"This workbook unpacks to more than {MOST_UNPACKED_MEGABYTES} MB. Copy the list into a new one."
            )
        if not any(name.endswith("workbook.xml") for name in package.namelist()):
            raise UnreadableList(f"This file is not an Excel workbook. {SAVE_AS}")


def _sheets(content: bytes) -> Iterator[Table]:
    # Imported late: it takes longer to load than the rest of the app.
    from openpyxl import load_workbook

    with warnings.catch_warnings(action="ignore"):
        workbook = load_workbook(io.BytesIO(content), read_only=True, data_only=True, keep_links=False)
        visible = [sheet for sheet in workbook.worksheets if sheet.sheet_state == "visible"]
        if len(visible) > MOST_SHEETS:
            raise UnreadableList(f"This workbook has more than {MOST_SHEETS} sheets. Copy the list into a new one.")
        for sheet in visible:
            # Some programs declare a sheet's size wrongly.
            sheet.reset_dimensions()
            yield table_of(_lines(sheet.iter_rows(max_col=MOST_COLUMNS, values_only=True)), sheet.title)


def _lines(rows: Iterable[tuple[object, ...]]) -> Iterator[tuple[int, list[str]]]:
    for number, values in enumerate(rows, start=1):
        if number > LAST_ROW:
            raise UnreadableList(f"A sheet runs past row {LAST_ROW:,}. Copy the list into a new workbook.")
        if values.count(None) < len(values):
            last = max(index for index, value in enumerate(values) if value is not None)
            yield number, [_as_typed(value) for value in values[: last + 1]]


def _as_typed(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if value is None else str(value)
