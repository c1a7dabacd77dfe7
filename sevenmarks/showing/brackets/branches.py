"""Taking a large single-elimination bracket apart, so that it fills its paper."""

from collections.abc import Sequence
from dataclasses import replace
from math import inf

from sevenmarks.showing.brackets.boxes import Box, Line
from sevenmarks.showing.brackets.layout import INSET, Drawing, Placed, lay_out
from sevenmarks.showing.brackets.lettering import Style, letter


def branches(boxes: Sequence[Box], depth: int) -> list[list[Box]]:
    """What leads to each match that is `depth` rounds before the final. None unless it is one tree, and full there."""
    by_number = {box.number: box for box in boxes}
    tips = [box for box in boxes if box.champion and not any(each.is_losers_side for each in boxes)]
    for _ in range(depth):
        tips = [by_number[number] for box in tips for number in box.feeders if number in by_number]

    def leading_to(box: Box) -> set[int]:
        return {box.number}.union(*(leading_to(by_number[each]) for each in box.feeders if each in by_number))

    return [[by_number[each] for each in sorted(leading_to(tip))] for tip in tips] if len(tips) == 2**depth else []


def in_sections(boxes: Sequence[Box], depth: int) -> list[list[Box]]:
    """Each branch, and then the last rounds. Words stand for the lines between them."""
    if not (sections := branches(boxes, depth)):
        return []
    tips = {section[-1].number: section[-1] for section in sections}
    taken = {box.number for section in sections for box in section}
    rest = [box for box in boxes if box.number not in taken]
    onward = {number: box.shown_number for box in rest for number in box.feeders}

    def named(line: Line) -> Line:
        return replace(line, hint=f"Winner of {tips[line.feeder].shown_number}") if line.feeder in tips else line

    for section in sections:
        section[-1] = replace(section[-1], caption=f"{section[-1].caption} · winner to {onward[section[-1].number]}")
    return [*sections, [replace(box, lines=box.lines.map(named)) for box in rest]]


def lay_out_facing(boxes: Sequence[Box], style: Style, page_height: float = inf) -> Drawing:
    """The two halves run in from the edges, to the final between them."""
    left, right = (lay_out(half, style, page_height=page_height) for half in branches(boxes, 1))
    width = left.width + right.width + style.box_width + 2 * style.gutter
    # A line must still end exactly on its box's edge, which the sums alone would miss by a hair.
    edges = {each.x: width - each.right + each.width for each in right.boxes}
    for each in right.boxes:
        each.x = width - each.right
    links = [*left.links, *([(edges.get(x, width - x), y) for x, y in link] for link in right.links)]
    taken, one, other = {each.box.number for each in (*left.boxes, *right.boxes)}, left.boxes[-1], right.boxes[-1]
    last = [
        Placed(box, letter(box, style), style.box_width, left.width + style.gutter)
        for box in boxes
        if box.number not in taken
    ]
    final, y = last[0], one.middle - last[0].height / 2
    for each in last:
        each.y, y = y, y + each.height + 4 * style.gap
    turn = other.x - style.gutter / 2 - INSET
    links.append([(one.right, one.middle), (final.x, final.middle)])
    links.append([(other.x, other.middle), (turn, other.middle), (turn, final.middle), (final.right, final.middle)])
    return Drawing(style, [*left.boxes, *right.boxes, *last], links, [])
