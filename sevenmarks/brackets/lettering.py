"""The inside of one box: its caption, its two lines and their scores, measured from its top left corner."""

from dataclasses import dataclass

from sevenmarks.brackets.boxes import Box, Line
from sevenmarks.typesetting import LEADING, text_width, wrap

# In ems of the names' type.
PADDING, SEED_WIDTH, SCORE_WIDTH, ROW_SPACE = 0.35, 1.9, 2.3, 0.45
CHAMPION = "Winner"


@dataclass(frozen=True)
class Style:
    """`size` is the type of names and scores, and `small` of all else. Paper leaves room to write in a table."""

    size: float
    small: float
    box_width: float
    is_for_paper: bool = False

    @property
    def gutter(self) -> float:
        return 1.5 * self.size

    @property
    def gap(self) -> float:
        return 0.6 * self.size


@dataclass(frozen=True)
class Label:
    """`y` is the top of its first line. `role` is a class in the stylesheets."""

    x: float
    y: float
    lines: list[str]
    size: float
    role: str


@dataclass
class Lettering:
    """`edges` are where the caption and each row end."""

    edges: list[float]
    labels: list[Label]

    @property
    def height(self) -> float:
        return self.edges[-1]


def letter(box: Box, style: Style) -> Lettering:
    """A long name wraps and makes its box taller, so the type is never smaller than the style says."""
    caption = wrap(_caption(box, style), style.box_width - 2 * PADDING * style.size, style.small)
    margin = 0.08 * style.small
    lettering = Lettering(
        edges=[len(caption) * style.small * LEADING + 2 * margin],
        labels=[Label(PADDING * style.size, margin, caption, style.small, "caption")],
    )
    has_seeds = any(line.seed for line in box.lines)
    for line in box.lines:
        _add_row(lettering, line, str(line.seed or "") if has_seeds else None, SCORE_WIDTH, style)
    if box.champion:
        _add_row(lettering, box.champion, CHAMPION, 0, style)
    return lettering


def width_to_hold(word: str, size: float) -> float:
    """How wide a box must be not to break this word of a name."""
    return text_width(word, size, bold=True) + (SEED_WIDTH + SCORE_WIDTH + 2 * PADDING) * size


def _caption(box: Box, style: Style) -> str:
    if box.table and (style.is_for_paper or not box.is_over):
        return f"{box.caption} · Table\N{NO-BREAK SPACE}{box.table}"
    return f"{box.caption} · Table\N{NO-BREAK SPACE}__" if style.is_for_paper and not box.is_over else box.caption


def _add_row(lettering: Lettering, line: Line, prefix: str | None, score_width: float, style: Style) -> None:
    size, top = style.size, lettering.height
    left = PADDING * size
    if prefix is not None:
        left += max(SEED_WIDTH * size, text_width(prefix, style.small) + PADDING * size)
    right = style.box_width - score_width * size
    text, text_size = (line.name, size) if line.name else (line.hint, style.small)
    lines = wrap(text, right - left - PADDING * size / 2, text_size, line.has_won)
    height = max(size, len(lines) * text_size) * LEADING + ROW_SPACE * size

    def add(x: float, words: list[str], type_size: float, role: str) -> None:
        if words[0]:
            y = top + (height - len(words) * type_size * LEADING) / 2
            lettering.labels.append(Label(x, y, words, type_size, role))

    weight = " won" if line.has_won else ""
    if prefix:
        add(left - PADDING * size - text_width(prefix, style.small), [prefix], style.small, "seed")
    add(left, lines, text_size, f"name{weight}" if line.name else "origin")
    add(
        right + (score_width * size - text_width(line.score, size, line.has_won)) / 2,
        [line.score],
        size,
        f"score{weight}",
    )
    lettering.edges.append(top + height)
