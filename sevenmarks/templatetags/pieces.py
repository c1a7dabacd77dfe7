"""Small pieces that any page can use."""

from datetime import timedelta

import segno
from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from scoring.money import dollars
from tournaments.keys import show_code

register = template.Library()
register.filter(dollars)

# Each end of a tile is a grid of three by three, numbered in reading order.
PIP_PLACES = ((), (4,), (2, 6), (2, 4, 6), (0, 2, 6, 8), (0, 2, 4, 6, 8), (0, 1, 2, 6, 7, 8))


@register.simple_tag
def domino(high: int, low: int) -> SafeString:
    """A tile lying on its side, as decoration."""
    pips = [
        (offset + 9 + 9 * (place % 3), 9 + 9 * (place // 3))
        for offset, count in ((0, high), (36, low))
        for place in PIP_PLACES[count]
    ]
    return format_html(
        '<svg class="domino" viewBox="-1 -1 74 38" aria-hidden="true">'
        '<rect width="72" height="36" rx="5"/><path d="M36 5v26"/>{}</svg>',
        format_html_join("", '<circle cx="{}" cy="{}" r="3.2"/>', pips),
    )


@register.filter
def qr_code(text: str) -> str:
    """As the source of an image: a PNG with one pixel a module, to be scaled up without smoothing."""
    return segno.make_qr(text, error="m").png_data_uri(scale=1, border=4)


@register.filter
def short_code(code: str) -> str:
    return show_code(code)


@register.filter
def hours(length: timedelta) -> str:
    """To the nearest half hour."""
    halves = max(1, round(length / timedelta(minutes=30)))
    return (
        "half an hour" if halves == 1 else f"{halves // 2}{'½' if halves % 2 else ''} hour{'' if halves == 2 else 's'}"
    )
