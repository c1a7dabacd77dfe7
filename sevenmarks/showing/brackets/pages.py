"""Fitting a bracket to paper: the fewest pages on which it is legible, and then the largest type."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import count, pairwise, product, takewhile

from sevenmarks.showing.brackets.boxes import Box
from sevenmarks.showing.brackets.branches import branches, in_sections, lay_out_facing
from sevenmarks.showing.brackets.layout import INSET, Drawing, Placed, Point, lay_out
from sevenmarks.showing.brackets.lettering import ROW_SPACE, Label, Style, width_to_hold
from sevenmarks.showing.typesetting import LEADING, text_width

Area = tuple[float, float]
Cell = tuple[int, int]
SMALLEST_TYPE, LARGEST_TYPE = 8, 18
# How many points smaller a wall's type may be, to keep each branch on one page.
TYPE_FOR_WHOLE_BRANCHES = 3
# The sizes of type whose rows are worth trying for a name that is written in.
HANDWRITING = (16, 13, 11)
# The width of a box, in ems.
NARROWEST, USUAL, WIDEST = 11, 16, 19


@dataclass
class Tile:
    """One page's share of a drawing. `joins` are the cells of the pages that its lines run on to."""

    boxes: list[Placed] = field(default_factory=list)
    links: list[list[Point]] = field(default_factory=list)
    headings: list[Label] = field(default_factory=list)
    joins: set[Cell] = field(default_factory=set)


@dataclass(frozen=True)
class Tiling:
    """`tiles` are in reading order, each under its row and column. Pages that would be empty are left out."""

    area: Area
    style: Style
    tiles: dict[Cell, Tile]
    # Otherwise each page is measured from its own corner.
    is_one_drawing: bool = True


def fit_to_pages(boxes: Sequence[Box], areas: Sequence[Area], smallest_type: int = SMALLEST_TYPE) -> Tiling:
    """`areas` are the room on a page, each way up. Pages that tape together, unless a branch to a page takes fewer."""
    taped = _taped(boxes, areas, smallest_type)
    for depth in takewhile(lambda depth: 2**depth + 1 < len(taped.tiles), count(1)):
        sections = in_sections(boxes, depth)
        sizes = range(smallest_type, max(SMALLEST_TYPE, smallest_type - TYPE_FOR_WHOLE_BRANCHES) - 1, -1)
        fitted = (_a_page_each(sections, area, size) for size in sizes for area in areas)
        if sections and (found := next(filter(None, fitted), None)):
            return found
    return taped


def _a_page_each(sections: Sequence[Sequence[Box]], area: Area, size: int) -> Tiling | None:
    tiles = {}
    for row, section in enumerate(sections):
        tiling = _tiling(section, area, size)
        if len(tiling.tiles) > 1:
            return None
        tiles[row, 0] = tiling.tiles[0, 0]
    return Tiling(area, tiling.style, tiles, is_one_drawing=False)


def _taped(boxes: Sequence[Box], areas: Sequence[Area], smallest_type: int) -> Tiling:
    best = []
    for area in areas:
        best.append(_tiling(boxes, area, smallest_type))
        for size in range(smallest_type + 1, LARGEST_TYPE + 1):
            if len((larger := _tiling(boxes, area, size)).tiles) > len(best[-1].tiles):
                break
            best[-1] = larger
    return _with_room_to_write(
        boxes, min(best, key=lambda each: (len(each.tiles), -each.style.size, -each.style.box_width))
    )


def fit_to_poster(boxes: Sequence[Box], areas: Sequence[Area]) -> Tiling:
    """One sheet. Where even that is too small for legible type, the sheet grows and keeps its shape."""
    smallest = _style(SMALLEST_TYPE, USUAL * SMALLEST_TYPE)
    plain = lay_out(boxes, smallest)
    drawings = [plain, *([lay_out_facing(boxes, smallest)] if branches(boxes, 1) else [])]
    natural, (width, height) = max(
        product(drawings, areas), key=lambda each: min(each[1][0] / each[0].width, each[1][1] / each[0].height)
    )
    scale = 0.98 * min(width / (natural.width + natural.style.gutter), height / (natural.height + natural.style.gap))
    area = (width, height) if scale >= 1 else (width / scale, height / scale)
    size = SMALLEST_TYPE * max(1, scale)
    widest = min(1.5 * WIDEST, USUAL * 0.98 * area[0] / (natural.width + natural.style.gutter) * SMALLEST_TYPE / size)
    if natural is plain:
        return _cut(lay_out(boxes, _style(size, max(USUAL, widest) * size), *area), area)
    # Wider boxes may tuck together less well, and then no longer fit.
    widths = (max(USUAL, widest * share) * size for share in (1, 0.9, 0.8, 0))
    facing = (lay_out_facing(boxes, _style(size, each), area[1]) for each in widths)
    return _cut(next((each for each in facing if each.width <= area[0]), natural), area)


def _with_room_to_write(boxes: Sequence[Box], tiling: Tiling) -> Tiling:
    """Empty rows grow towards the height of ruled paper, where that takes no more pages."""
    if all(line.name for box in boxes for line in box.lines):
        return tiling
    for type_size in HANDWRITING:
        if (room := (type_size - tiling.style.size) * (LEADING + ROW_SPACE)) > 0:
            roomier = _cut(lay_out(boxes, replace(tiling.style, writing_room=room), *tiling.area), tiling.area)
            if roomier.tiles.keys() == tiling.tiles.keys():
                return roomier
    return tiling


def _style(size: float, box_width: float) -> Style:
    return Style(size, max(SMALLEST_TYPE, 0.72 * size), box_width, is_for_paper=True)


def _tiling(boxes: Sequence[Box], area: Area, size: int) -> Tiling:
    """Boxes narrow to fit the width of one page. Failing that, each page holds a whole number of rounds."""
    width, height = area
    words = (word for box in boxes for line in box.lines for word in line.name.replace("-", "- ").split())
    longest = max(words, key=lambda word: text_width(word, 1, bold=True), default="")
    narrowest = min(USUAL * size, max(NARROWEST * size, width_to_hold(longest, size)))
    style = _style(size, WIDEST * size)
    # Narrower boxes are taller, which can change how the rounds tuck together, so this may take a few tries.
    while style.box_width >= narrowest:
        drawing = lay_out(boxes, style, page_height=height)
        if (needed := drawing.width + style.gutter) <= width + 2 * INSET:
            return _cut(drawing, area)
        style = replace(style, box_width=(style.box_width + style.gutter) * (width - INSET) / needed - style.gutter)
    rounds_across = max(1, width // (max(narrowest, 0.85 * USUAL * size) + style.gutter))
    return _cut(lay_out(boxes, replace(style, box_width=width / rounds_across - style.gutter), width, height), area)


def _cut(drawing: Drawing, area: Area) -> Tiling:
    def cell(x: float, y: float) -> Cell:
        return int(y // area[1]), int(x // area[0])

    tiles: dict[Cell, Tile] = defaultdict(Tile)
    for box in drawing.boxes:
        tiles[cell(box.x, box.y)].boxes.append(box)
    for heading in drawing.headings:
        tiles[cell(heading.x, heading.y)].headings.append(heading)
    for link in drawing.links:
        for start, end in pairwise(link):
            (top, left), (bottom, right) = sorted((cell(*start), cell(*end)))
            crossed = [(row, column) for row in range(top, bottom + 1) for column in range(left, right + 1)]
            for each in crossed:
                tiles[each].links.append([start, end])
            for one, other in pairwise(crossed):
                tiles[one].joins.add(other)
                tiles[other].joins.add(one)
    return Tiling(area, drawing.style, dict(sorted(tiles.items())))
