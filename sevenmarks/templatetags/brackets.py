"""A bracket on a web page. The page links to `bracket.css`."""

from collections.abc import Sequence
from typing import Any

from django import template

from sevenmarks.showing.brackets.boxes import Box, stage_boxes, still_to_play
from sevenmarks.showing.brackets.layout import lay_out
from sevenmarks.showing.brackets.lettering import Label, Style
from sevenmarks.showing.brackets.strokes import link_path, rule_path
from sevenmarks.showing.typesetting import LEADING
from tournaments.models import Stage

register = template.Library()

ON_SCREEN = Style(size=16, small=13, box_width=232)
MOST_BOXES_SHOWN_WHOLE = 16
# In ems: about what a laptop shows across.
WIDE = 66
# How far below the middle of its line a baseline lies, in ems.
BASELINE = 0.335


@register.inclusion_tag("brackets/bracket.html")
def bracket(stage: Stage) -> dict[str, Any]:
    """A large bracket shrinks to the rounds still to play as the day goes on, with the whole of it a tap away."""
    boxes = stage_boxes(stage)
    remaining = still_to_play(boxes) if len(boxes) > MOST_BOXES_SHOWN_WHOLE else boxes
    return {
        "stage": stage,
        "slug": stage.tournament.slug,
        "shown": _picture(remaining) if boxes else None,
        "whole": _picture(boxes) if len(remaining) < len(boxes) else None,
    }


@register.filter
def baselines(label: Label) -> list[tuple[str, str, str]]:
    """Where SVG anchors each line that is not empty."""
    x, pitch = label.x + label.width / 2, label.pitch or label.size * LEADING
    first = label.y + pitch / 2 + label.size * BASELINE
    return [(f"{x:.1f}", f"{first + index * pitch:.1f}", line) for index, line in enumerate(label.lines) if line]


@register.filter
def tenths(length: float) -> str:
    """Many times quicker than `floatformat`, which matters over thousands of coordinates."""
    return f"{length:.1f}"


def _picture(boxes: Sequence[Box]) -> dict[str, Any]:
    drawing = lay_out(boxes, ON_SCREEN)
    return {
        "drawing": drawing,
        "ems": drawing.width / ON_SCREEN.size,
        "is_wide": drawing.width > WIDE * ON_SCREEN.size,
        "links": link_path(drawing.links),
        "rules": rule_path(drawing.boxes, ON_SCREEN.size),
    }
