"""Lists that run over several pages. Rows are measured here, so that a PDF and a browser break them alike."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any

from sevenmarks.printing.orders import Document, Leaf
from sevenmarks.printing.paper import Paper
from sevenmarks.showing.typesetting import LEADING, wrap, wrap_lines
from tournaments.queries.teams import Team

# These agree with lists.css. A note's type is a share of its list's, and the rest are points.
NOTE_SHARE = 0.73
CELL_PADDING, REMARK_SIZE, HEAD_HEIGHT = 4, 8.5, 26
ROW_SPACE, REMARK_SPACE, BLOCK_GAP = 4, 3, 18
ENLARGEMENTS = (1.5, 1.3, 1.15)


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


class Total(tuple[object, ...]):
    """The cells of a row that sums up those above it."""

    __slots__ = ()


Cells = Sequence[object]
Row = Cells | Band


@dataclass(frozen=True)
class _SetRow:
    """`shown` is what the template is given."""

    row: Row
    height: float
    line_count: int
    shown: dict[str, Any]


@dataclass(frozen=True)
class _Setting:
    columns: Sequence[Column]
    width: float
    size: float
    enlargement: float = 1

    @property
    def type_size(self) -> float:
        return self.size * self.enlargement

    @property
    def widths(self) -> list[float]:
        fixed = [(column.width or 0) * self.enlargement for column in self.columns]
        return [width or (self.width - sum(fixed)) / fixed.count(0) for width in fixed]

    def set(self, row: Row) -> _SetRow:
        size, space = self.type_size, ROW_SPACE * self.enlargement**2
        if isinstance(row, Band):
            lines = wrap(row.text, self.width - 2 * CELL_PADDING, size, bold=True)
            shown = {"band": "\n".join(lines), "is_cut": row.is_cut}
            return _SetRow(row, len(lines) * size * LEADING + 2.5 * space, len(lines), shown)
        cells, tallest, line_count, is_total = [], size * LEADING, 0, isinstance(row, Total)
        for cell, column, width in zip(row, self.columns, self.widths, strict=True):
            text, note = (cell.text, cell.note) if isinstance(cell, Noted) else (cell, "")
            text_size, room = size * NOTE_SHARE if column.is_aside else size, width - 2 * CELL_PADDING
            lines = wrap_lines("" if text is None else str(text), room, text_size, column.is_bold or is_total)
            notes = wrap_lines(note, room, size * NOTE_SHARE)
            tallest = max(tallest, (len(lines) * text_size + len(notes) * size * NOTE_SHARE) * LEADING)
            line_count += len(lines) + len(notes)
            cells.append({"text": "\n".join(lines), "note": "\n".join(notes), "look": column.look})
        return _SetRow(row, tallest + space, line_count, {"cells": cells, "is_total": is_total})


def team_cell(team: Team, remark: str = "") -> Noted:
    return Noted(team.name, " · ".join(filter(None, (team.player_names, remark))))


def listing(
    title: str,
    paper: Paper,
    columns: Sequence[Column],
    rows: Iterable[Row],
    *,
    size: float = 12,
    across: int = 1,
    grows: bool = True,
    remark: str = "",
    guide: Callable[[Cells, Cells], str] | None = None,
) -> Document:
    """`across` sets a long list in that many blocks side by side, and `remark` goes at the top of every page.

    Where there are several pages, `guide` names each by its first and last rows, as a dictionary does.
    """
    remark_lines = wrap(remark, paper.body_width, REMARK_SIZE) if remark else []
    top = len(remark_lines) * REMARK_SIZE * LEADING + REMARK_SPACE * bool(remark)
    room, rows = paper.body_height - top - HEAD_HEIGHT, list(rows)
    setting = _largest_on_one_page(_Setting(columns, paper.body_width, size), rows, room) if grows else None
    setting = setting or _Setting(columns, (paper.body_width + BLOCK_GAP) / across - BLOCK_GAP, size)
    blocks = list(_blocks(setting, rows, room))
    heads = [
        {"text": column.heading, "width": width, "is_figure": column.is_figure}
        for column, width in zip(columns, setting.widths, strict=True)
    ]
    common = {"heads": heads, "size": setting.type_size, "width": setting.width, "top": top}

    def leaf(page: list[list[_SetRow]]) -> Leaf:
        cells = [each.row for each in chain(*page) if not isinstance(each.row, Band)]
        placed = [
            {
                "left": place * (setting.width + BLOCK_GAP),
                "rows": [{**row.shown, "height": row.height} for row in block],
            }
            for place, block in enumerate(page)
        ]
        heading = f"{title} · {guide(cells[0], cells[-1])}" if guide and len(blocks) > across else title
        return {**common, "heading": heading, "remark": "\n".join(remark_lines), "blocks": placed}

    leaves = [leaf(blocks[start : start + across]) for start in range(0, len(blocks), across)]
    return Document("list.html", title, paper, leaves)


def joined(title: str, parts: Sequence[Document]) -> Document:
    """One document of several lists, whose pages keep their own headings."""
    return Document(parts[0].template, title, parts[0].paper, [leaf for part in parts for leaf in part.leaves])


def _largest_on_one_page(usual: _Setting, rows: Sequence[Row], room: float) -> _Setting | None:
    """A short list grows, to be read from further off, so long as no more of its names have to wrap."""
    if len(rows) * usual.size * LEADING > room:
        return None
    line_count = sum(usual.set(row).line_count for row in rows)
    for enlargement in (*ENLARGEMENTS, 1):
        setting = _Setting(usual.columns, usual.width, usual.size, enlargement)
        if min(setting.widths) < min(usual.widths):
            continue
        set_rows = [setting.set(row) for row in rows]
        if sum(row.height for row in set_rows) <= room and sum(row.line_count for row in set_rows) <= line_count:
            return setting
    return None


def _blocks(setting: _Setting, rows: Sequence[Row], room: float) -> Iterator[list[_SetRow]]:
    """A group that runs over is named again."""
    block: list[_SetRow] = []
    group = ""
    for run in _runs([setting.set(row) for row in rows]):
        opening = run[0].row
        if block and sum(each.height for each in (*block, *run)) > room:
            yield block
            block = [setting.set(Band(f"{group}, continued"))] if group and not isinstance(opening, Band) else []
        group = opening.text if isinstance(opening, Band) else group
        block += run
    yield block


def _runs(rows: Sequence[_SetRow]) -> list[list[_SetRow]]:
    """Rows that no page break parts: a group's name and its first row, or a cut line or total and the row above."""
    runs: list[list[_SetRow]] = []
    for each in rows:
        above = runs[-1][-1].row if runs else None
        follows_name = isinstance(above, Band) and not above.is_cut
        if runs and (follows_name or isinstance(each.row, Total) or (isinstance(each.row, Band) and each.row.is_cut)):
            runs[-1].append(each)
        else:
            runs.append([each])
    return runs
