"""Where each box of a bracket goes, on a canvas of any size or across pages that no box straddles."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from math import ceil, inf
from statistics import fmean

from sevenmarks.showing.brackets.boxes import Box
from sevenmarks.showing.brackets.lettering import Label, Lettering, Style, letter

Point = tuple[float, float]
# Keeps the outline of a box clear of the edge, where a page is trimmed.
INSET = 3.0
HEADING_HEIGHT = 2.2
MOST_STRETCH = 2
MOST_UNTUCKED_COLUMNS = 4


@dataclass(eq=False)
class Placed:
    box: Box
    lettering: Lettering
    width: float
    x: float = 0
    y: float = 0

    @property
    def height(self) -> float:
        return self.lettering.height

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def middle(self) -> float:
        return self.y + self.height / 2


@dataclass(frozen=True)
class Drawing:
    style: Style
    boxes: list[Placed]
    links: list[list[Point]]
    headings: list[Label]

    @property
    def width(self) -> float:
        return max(each.right for each in self.boxes) + INSET

    @property
    def height(self) -> float:
        return max(each.bottom for each in self.boxes) + INSET


def lay_out(boxes: Sequence[Box], style: Style, page_width: float = inf, page_height: float = inf) -> Drawing:
    """The losers' side goes beneath the winners', and starts a new page unless both fit on one."""
    placed = [Placed(box, letter(box, style), style.box_width) for box in boxes]
    halves = [[each for each in placed if each.box.is_losers_side == is_losers] for is_losers in (False, True)]
    trees = [_Tree(half, style, page_width, page_height) for half in halves if half]
    heading = HEADING_HEIGHT * style.size if len(trees) > 1 else 0
    needed = sum(heading + sum(tree.lane_heights) for tree in trees)
    top, headings = 0.0, []
    for tree, title in zip(trees, ("Winners’ side", "Losers’ side"), strict=False):
        if heading:
            headings.append(Label(INSET, top + 0.4 * style.size, [title], 1.25 * style.size, "side-name"))
        if needed <= page_height:
            bottom = tree.stack(top + heading, 1 if page_height == inf else min(MOST_STRETCH, page_height / needed))
        else:
            bottom = tree.stack_on_pages(top, heading)
        tree.place(top + heading, bottom)
        lowest = max(bottom, *(each.bottom for each in tree.placed.values()))
        top = lowest if needed <= page_height else ceil(lowest / page_height) * page_height
    return Drawing(style, placed, [link for tree in trees for link in tree.links()], headings)


class _Tree:
    """One side of a bracket. A lane is a match that nothing feeds, and those after it that have no other feeder."""

    def __init__(self, placed: list[Placed], style: Style, page_width: float, page_height: float) -> None:
        self.style, self.page_width, self.page_height = style, page_width, page_height
        self.placed = {each.box.number: each for each in placed}
        self.columns = [list(column) for _, column in groupby(placed, lambda each: each.box.round)]
        self.lanes = list(self._lanes_into(self.columns[-1][0]))
        if not any(map(self.feeders, placed)):
            # Each round is drawn afresh, so it is a plain list.
            depth = max(map(len, self.columns))
            self.lanes = [[column[row] for column in self.columns if row < len(column)] for row in range(depth)]
        self.lane_heights = [max(each.height for each in lane) + style.gap for lane in self.lanes]
        self.middles: dict[Placed, float] = {}

    def feeders(self, placed: Placed) -> list[Placed]:
        return [self.placed[number] for number in placed.box.feeders if number in self.placed]

    def _lanes_into(self, last: Placed) -> Iterator[list[Placed]]:
        chain = [last]
        while len(feeders := self.feeders(chain[-1])) == 1:
            chain += feeders
        if not feeders:
            yield chain
        for feeder in feeders:
            yield from self._lanes_into(feeder)

    def stack(self, top: float, stretch: float, lanes: range | None = None) -> float:
        """Gives the foot of the last lane."""
        for lane in lanes or range(len(self.lanes)):
            height = self.lane_heights[lane] * stretch
            self.middles |= dict.fromkeys(self.lanes[lane], top + height / 2)
            top += height
        return top

    def stack_on_pages(self, top: float, heading: float) -> float:
        bottom = top
        for page, lanes in enumerate(self._lanes_by_page(heading)):
            taken = 0 if page else heading
            stretch = (self.page_height - taken - INSET) / sum(self.lane_heights[lane] for lane in lanes)
            bottom = self.stack(top + page * self.page_height + taken, min(MOST_STRETCH, stretch), lanes)
        return bottom

    def _lanes_by_page(self, heading: float) -> list[range]:
        """As few pages as can be, filled as evenly as can be, so that halves and quarters stay together."""

        def fill(most: int) -> list[range]:
            pages, start, used = [], 0, heading
            for lane, height in enumerate(self.lane_heights):
                if lane > start and (used + height > self.page_height - INSET or lane - start == most):
                    pages.append(range(start, lane))
                    start, used = lane, 0
                used += height
            return [*pages, range(start, len(self.lanes))]

        fewest = len(fill(len(self.lanes)))
        evenest = range(ceil(len(self.lanes) / fewest), len(self.lanes) + 1)
        return next(pages for most in evenest if len(pages := fill(most)) == fewest)

    def place(self, top: float, bottom: float) -> None:
        for column in self.columns:
            self._place_down(column, top, bottom)
        x, step = INSET, self.style.box_width + self.style.gutter
        for index, column in enumerate(self.columns):
            if index:
                x += step / 2 if self._can_tuck(index) else step
            if x % self.page_width + step > self.page_width + 2 * INSET:
                x = ceil(x / self.page_width) * self.page_width + INSET
            for each in column:
                each.x = x

    def _place_down(self, column: list[Placed], top: float, bottom: float) -> None:
        """A match sits between its feeders. One outside the tree, as for third place, goes at the foot."""
        free = top
        for each in column:
            feeders = self.feeders(each)
            if each in self.middles:
                y = self.middles[each] - each.height / 2
            elif feeders:
                y = fmean(feeder.middle for feeder in feeders) - each.height / 2
            else:
                y = max(bottom - each.height - self.style.gap / 2, free + self.style.gap)
            each.y = self._on_one_page(max(y, free), each.height, free)
            free = each.bottom + self.style.gap / 2

    def _on_one_page(self, y: float, height: float, free: float) -> float:
        overhang = y % self.page_height + height + INSET - self.page_height
        if overhang <= 0:
            return y
        return y - overhang if y - overhang >= free else ceil(y / self.page_height) * self.page_height + INSET

    def _can_tuck(self, index: int) -> bool:
        """In a wide bracket, a round slides half under the one before if its matches fit in the gaps there."""
        before, column, gap = self.columns[index - 1], self.columns[index], self.style.gap
        if len(self.columns) <= MOST_UNTUCKED_COLUMNS or not any(len(self.feeders(each)) == 2 for each in column):
            return False
        return not any(one.y < other.bottom + gap and other.y < one.bottom + gap for one in column for other in before)

    def links(self) -> Iterator[list[Point]]:
        for each in self.placed.values():
            for feeder in self.feeders(each):
                start, turn = (feeder.right, feeder.middle), feeder.right + self.style.gutter / 2
                if each.x < turn:
                    yield [start, (turn, feeder.middle), (turn, each.y if feeder.y < each.y else each.bottom)]
                else:
                    yield [start, (turn, feeder.middle), (turn, each.middle), (each.x, each.middle)]
