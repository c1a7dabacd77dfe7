"""Spreadsheets in which users' text stays text."""

import csv
import io
from collections.abc import Iterable, Sequence

from django.http import HttpResponse
from django.utils.http import content_disposition_header

from tournaments.queries.standings import Standings

FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
Cell = str | int | None


def as_csv(rows: Iterable[Sequence[Cell]]) -> bytes:
    """With a byte-order mark, without which Excel misreads accents."""
    text = io.StringIO()
    csv.writer(text).writerows([_as_text(cell) for cell in row] for row in rows)
    return text.getvalue().encode("utf-8-sig")


def standings_csv(table: Standings) -> bytes:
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
    return as_csv([header, *rows])


def standings_download(slug: str, table: Standings) -> HttpResponse:
    headers = {"Content-Disposition": content_disposition_header(True, f"{slug}-{table.stage.key}.csv")}
    return HttpResponse(standings_csv(table), content_type="text/csv; charset=utf-8", headers=headers)


def _as_text(cell: Cell) -> Cell:
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(FORMULA_STARTS) else cell
