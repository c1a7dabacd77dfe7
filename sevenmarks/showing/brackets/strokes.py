"""A drawing's lines, as the data of SVG paths."""

from collections.abc import Iterable

from sevenmarks.showing.brackets.layout import Placed, Point
from sevenmarks.showing.brackets.lettering import SCORE_WIDTH


def link_path(links: Iterable[list[Point]]) -> str:
    return "".join("M" + "L".join(f"{x:.1f} {y:.1f}" for x, y in link) for link in links)


def outline_path(boxes: Iterable[Placed]) -> str:
    return "".join(f"M{box.x:.1f} {box.y:.1f}H{box.right:.1f}V{box.bottom:.1f}H{box.x:.1f}z" for box in boxes)


def rule_path(boxes: Iterable[Placed], size: float) -> str:
    """The lines above each row, and beside the scores."""
    strokes = []
    for box in boxes:
        edges = [box.y + edge for edge in box.lettering.edges]
        strokes += [f"M{box.x:.1f} {y:.1f}H{box.right:.1f}" for y in edges[:-1]]
        strokes.append(f"M{box.right - SCORE_WIDTH * size:.1f} {edges[0]:.1f}V{edges[2]:.1f}")
    return "".join(strokes)
