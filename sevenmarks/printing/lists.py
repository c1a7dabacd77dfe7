"""Lists that run over several pages. Rows are measured here, so that a PDF and a browser break them alike."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from math import ceil
from typing import Any

from sevenmarks.printing.orders import Document, Leaf
from sevenmarks.printing.paper import Paper
from sevenmarks.typesetting import LEADING, wrap
from tournaments.queries.teams import Team

# These agree with the rules for .list in paper.css.
CELL_PADDING, ROW_SPACE, NOTE_SIZE, HEAD_HEIGHT, BLOCK_GAP = 4, 5, 8.5, 26, 18


@dataclass(frozen=True)
class Column:
    """Columns with no `width` share what is left."""

    heading: str
    width: float | None = None
    is_figure: bool = False
    is_bold: bool = False
    # In the smaller type of a note.
    is_aside: bool = False

    @property
    def look(self) -> str:
        classes = {"figure": self.is_figure, "bold": self.is_bold, "aside": self.is_aside}
        return " ".join(name for name, applies in classes.items() if applies)


TEAM_NUMBER = Column("No.", 32, is_figure=True, is_aside=True)


@dataclass(frozen=True)
class Noted:
    """A cell with a second line in smaller type."""

    text: object
    note: str


@dataclass(frozen=True)
class Band:
    """A row right across the list: the name of a group, or the cut line."""

    text: str
    is_cut: bool = False


Row = Sequence[object] | Band
SetRow = dict[str, Any]


def team_cell(team: Team, remark: str = "") -> Noted:
    players = "" if team.players == (team.name,) else " and ".join(team.players)
    return Noted(team.name, " · ".join(filter(None, (players, remark))))


def listing(
    title: str,
    paper: Paper,
    columns: Sequence[Column],
    rows: Iterable[Row],
    *,
    size: float = 12,
    across: int = 1,
    remark: str = "",
) -> Document:
    """`across` sets that many blocks side by side, and `remark` goes at the top of every page."""
    block_width = (paper.body_width - BLOCK_GAP * (across - 1)) / across
    spare = block_width - sum(column.width or 0 for column in columns)
    widths = [column.width or spare / sum(not each.width for each in columns) for column in columns]
    heads = [
        {"text": column.heading, "width": width, "is_figure": column.is_figure}
        for column, width in zip(columns, widths, strict=True)
    ]
    remark_lines = wrap(remark, paper.body_width, NOTE_SIZE) if remark else []
    top = len(remark_lines) * NOTE_SIZE * LEADING
    room = paper.body_height - top - HEAD_HEIGHT
    blocks = list(_blocks([_set_row(row, columns, widths, size) for row in rows], room))
    common = {"heads": heads, "size": size, "remark": "\n".join(remark_lines), "top": top, "width": block_width}
    leaves: list[Leaf] = [
        {
            **common,
            "blocks": [
                {"left": place * (block_width + BLOCK_GAP), "rows": block}
                for place, block in enumerate(blocks[page * across : (page + 1) * across])
            ],
        }
        for page in range(ceil(len(blocks) / across))
    ]
    return Document("list.html", title, paper, leaves)


def joined(title: str, parts: Sequence[Document]) -> Document:
    """One document of several lists, whose pages keep their own headings."""
    leaves = [{"heading": part.title, **leaf} for part in parts for leaf in part.leaves]
    return Document(parts[0].template, title, parts[0].paper, leaves)


def _set_row(row: Row, columns: Sequence[Column], widths: Sequence[float], size: float) -> SetRow:
    if isinstance(row, Band):
        lines = wrap(row.text, sum(widths) - 2 * CELL_PADDING, size, bold=True)
        return {"band": "\n".join(lines), "is_cut": row.is_cut, "height": len(lines) * size * LEADING + 2 * ROW_SPACE}
    cells, tallest = [], 0.0
    for cell, column, width in zip(row, columns, widths, strict=True):
        text, note = (cell.text, cell.note) if isinstance(cell, Noted) else (cell, "")
        text_size = NOTE_SIZE if column.is_aside else size
        lines = wrap("" if text is None else str(text), width - 2 * CELL_PADDING, text_size, column.is_bold)
        notes = [line for part in note.splitlines() for line in wrap(part, width - 2 * CELL_PADDING, NOTE_SIZE)]
        tallest = max(tallest, (len(lines) * text_size + len(notes) * NOTE_SIZE) * LEADING)
        cells.append({"text": "\n".join(lines), "note": "\n".join(notes), "look": column.look})
    return {"cells": cells, "height": tallest + ROW_SPACE}


def _blocks(rows: Sequence[SetRow], room: float) -> Iterator[list[SetRow]]:
    """A band is never left at the foot of a block without the row that follows it."""
    block: list[SetRow] = []
    used = 0.0
    for index, row in enumerate(rows):
        together = rows[index : index + (2 if "band" in row else 1)]
        if block and used + sum(each["height"] for each in together) > room:
            yield block
            block, used = [], 0
        block.append(row)
        used += row["height"]
    yield block
