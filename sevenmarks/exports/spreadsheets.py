"""Spreadsheets in which users' text stays text."""

import csv
import io
import re
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from decimal import Decimal
from itertools import zip_longest

from django.http import HttpResponse
from django.utils.http import content_disposition_header

from tournaments.queries.standings import Standings

FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
# One of these would make the whole workbook unreadable. They can come from an event's file, or from an old release.
NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
ROWS_TO_MEASURE, WIDEST_COLUMN = 200, 40
Cell = str | int | Decimal | datetime | None
Sheets = Mapping[str, Iterable[Sequence[Cell]]]


def as_csv(rows: Iterable[Sequence[Cell]]) -> bytes:
    """With a byte-order mark, without which Excel misreads accents."""
    text = io.StringIO()
    csv.writer(text).writerows([_as_text(cell) for cell in row] for row in rows)
    return text.getvalue().encode("utf-8-sig")


def as_xlsx(sheets: Sheets) -> bytes:
    """Each sheet's first row is its header."""
    # Imported late: it is slow to load, and most days never need it.
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    def stored(value: Cell, *, is_heading: bool = False) -> object:
        value = NOT_IN_XML.sub("", value) if isinstance(value, str) else value
        if not (is_heading or isinstance(value, Decimal) or _could_be_misread(value)):
            return None if value == "" else value
        cell = WriteOnlyCell(sheet)
        cell.value = value
        if isinstance(value, Decimal):
            cell.number_format = "#,##0.00"
        elif is_heading:
            cell.font = Font(bold=True)
        else:
            # The prefix keeps it text even after someone edits the cell.
            cell.data_type, cell.quotePrefix = "s", True
        return cell

    workbook, file = Workbook(write_only=True), io.BytesIO()
    for title, (header, *rows) in sheets.items():
        sheet = workbook.create_sheet(NOT_IN_XML.sub("", title))
        sheet.freeze_panes = "A2"
        for number, cells in enumerate(zip_longest(header, *rows[:ROWS_TO_MEASURE]), 1):
            widest = max(len(str(cell or "")) for cell in cells)
            sheet.column_dimensions[get_column_letter(number)].width = min(widest + 3, WIDEST_COLUMN)
        sheet.append([stored(heading, is_heading=True) for heading in header])
        for row in rows:
            sheet.append([stored(cell) for cell in row])
    workbook.save(file)
    return file.getvalue()


def download(name: str, extension: str, sheets: Sheets) -> HttpResponse:
    """A CSV file holds the first of the `sheets`."""
    disposition = content_disposition_header(True, f"{name}.{extension}")
    headers = {"Content-Disposition": disposition, "Cache-Control": "no-store"}
    if extension == "xlsx":
        return HttpResponse(as_xlsx(sheets), content_type=XLSX, headers=headers)
    return HttpResponse(as_csv(next(iter(sheets.values()))), content_type="text/csv; charset=utf-8", headers=headers)


def standings_download(slug: str, table: Standings) -> HttpResponse:
    header = ["rank", "entry", "name", "players", "wins", "losses", "for", "against"]
    header += ["group", "group rank"] if table.groups else []
    rows: list[list[Cell]] = [
        [
            *(row.rank, row.team.number, row.team.name, " & ".join(row.team.players)),
            *(row.record.wins, row.record.losses, row.record.scored, row.record.conceded),
            *((row.group, row.group_rank) if table.groups else ()),
        ]
        for row in table.rows
    ]
    return download(f"{slug}-{table.stage.key}", "csv", {"Standings": [header, *rows]})


def _could_be_misread(cell: Cell) -> bool:
    """As a formula, or as an error such as #N/A."""
    return isinstance(cell, str) and cell.startswith((*FORMULA_STARTS, "#"))


def _as_text(cell: Cell) -> Cell:
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(FORMULA_STARTS) else cell
