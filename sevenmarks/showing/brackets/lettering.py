"""The inside of one box: its caption, its two lines and their scores, measured from its top left corner."""

from dataclasses import dataclass

from sevenmarks.showing.brackets.boxes import Box, Line
from sevenmarks.showing.typesetting import LEADING, text_width, wrap

# In ems of the names' type.
PADDING, SEED_WIDTH, SCORE_WIDTH, ROW_SPACE = 0.35, 2.4, 2.3, 0.45
CHAMPION = "Winner"


@dataclass(frozen=True)
class Style:
    """`size` is the type of names and scores, and `small` of all else. Paper leaves room to write in a table."""

    size: float
    small: float
    box_width: float
    is_for_paper: bool = False
    # How much taller a row with no name is, in points, to be filled in by hand.
    writing_room: float = 0

    @property
    def gutter(self) -> float:
        return 1.5 * self.size

    @property
    def gap(self) -> float:
        return 0.6 * self.size


@dataclass(frozen=True)
class Label:
    """`y` is the top of its first line, and `role` a class in the stylesheets.

    A match's two seeds are one label, and so are its two scores. These are centred in `width`, with `pitch` from one
    line to the next.
    """

    x: float
    y: float
    lines: list[str]
    size: float
    role: str
    width: float = 0
    pitch: float = 0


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
    size, seeds = style.size, [str(line.seed or "") for line in box.lines]
    left, right = (SEED_WIDTH if any(seeds) else PADDING) * size, style.box_width - SCORE_WIDTH * size
    for line in box.lines:
        _add_row(lettering, line, left, right, style)
    top, middle, bottom = lettering.edges
    pitch = (bottom - top) / 2
    y = (top + middle - pitch) / 2
    pairs = (
        Label(0, y, seeds, style.small, "seed", left, pitch),
        Label(right, y, [line.score for line in box.lines], size, "score", SCORE_WIDTH * size, pitch),
    )
    lettering.labels += [pair for pair in pairs if any(pair.lines)]
    if box.champion:
        left = text_width(CHAMPION, style.small) + 2 * PADDING * size
        _add_row(lettering, box.champion, left, style.box_width, style)
        lettering.labels.append(Label(0, bottom, [CHAMPION], style.small, "seed", left, lettering.height - bottom))
    return lettering


def width_to_hold(word: str, size: float) -> float:
    """How wide a box must be not to break this word of a name."""
    return text_width(word, size, bold=True) + (SEED_WIDTH + SCORE_WIDTH + PADDING) * size


def _caption(box: Box, style: Style) -> str:
    parts = [box.caption, f"best of {box.best_of}" if box.best_of > 1 else ""]
    if box.table and (style.is_for_paper or not box.is_over):
        parts.append(f"Table\N{NO-BREAK SPACE}{box.table}")
    elif style.is_for_paper and not box.is_over:
        parts.append("Table\N{NO-BREAK SPACE}__")
    return " · ".join(filter(None, parts))


def _add_row(lettering: Lettering, line: Line, left: float, right: float, style: Style) -> None:
    top = lettering.height
    text, size = (line.name, style.size) if line.name else (line.hint, style.small)
    lines = wrap(text, right - left - PADDING * style.size / 2, size, line.has_won)
    height = max(style.size, len(lines) * size) * LEADING + ROW_SPACE * style.size
    height += 0 if line.name else style.writing_room
    lettering.edges.append(top + height)
    if text:
        role = "name won" if line.has_won else "name" if line.name else "origin"
        lettering.labels.append(Label(left, top + (height - len(lines) * size * LEADING) / 2, lines, size, role))
