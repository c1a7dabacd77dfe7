"""A bracket on a web page. The page links to `bracket.css`."""

from typing import Any

from django import template

from sevenmarks.brackets.boxes import stage_boxes, still_to_play
from sevenmarks.brackets.layout import lay_out
from sevenmarks.brackets.lettering import Label, Style
from sevenmarks.brackets.strokes import link_path, rule_path
from sevenmarks.typesetting import LEADING
from tournaments.models import Stage

register = template.Library()

ON_SCREEN = Style(size=16, small=13, box_width=232)
# How far down its line a baseline lies, in ems.
BASELINE = 0.91


@register.inclusion_tag("brackets/bracket.html")
def bracket(stage: Stage, remaining: bool = False, team: int | None = None) -> dict[str, Any]:
    """`remaining` leaves out the early rounds that are over, and `team` is the number of one to pick out."""
    boxes = stage_boxes(stage)
    if not boxes:
        return {"stage": stage}
    drawing = lay_out(still_to_play(boxes) if remaining else boxes, ON_SCREEN)
    return {
        "stage": stage,
        "drawing": drawing,
        "ems": drawing.width / ON_SCREEN.size,
        "links": link_path(drawing.links),
        "rules": rule_path(drawing.boxes, ON_SCREEN.size),
        "team": team,
    }


@register.filter
def baselines(label: Label) -> list[tuple[str, str]]:
    return [
        (f"{label.y + label.size * (BASELINE + index * LEADING):.1f}", line) for index, line in enumerate(label.lines)
    ]


@register.filter
def tenths(length: float) -> str:
    """Many times quicker than `floatformat`, which matters over thousands of coordinates."""
    return f"{length:.1f}"
