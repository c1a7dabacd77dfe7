"""Tiles that mean something, and so have a name that can be read aloud."""

from fractions import Fraction

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from scoring.tiles import Tile
from sevenmarks.templatetags.pieces import domino

register = template.Library()


@register.filter
def face(tile: Tile) -> SafeString:
    return format_html('<span class="face" role="img" aria-label="{}">{}</span>', str(tile), domino(*tile))


@register.filter
def chance(odds: Fraction) -> str:
    """“1 in 19 (5.3%)”."""
    percent = f"{float(odds):.1%}" if odds >= Fraction(1, 1000) else "under 0.1%"
    return f"{odds.numerator:,} in {odds.denominator:,} ({percent})"
