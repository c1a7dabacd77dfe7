"""What the templates of printed documents are made with."""

from collections.abc import Sequence
from typing import Any

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from sevenmarks.showing import typesetting
from sevenmarks.showing.writing import Align, Code, Writing, qr_code

register = template.Library()

# Enough that a viewer or printer that smooths images still leaves square modules.
PIXELS_IN_A_MODULE = 6
SHORT_CODE_TYPE, SHORT_CODE_GAP = 16, 9


@register.simple_block_tag(takes_context=True)
def backdrop(context: template.Context, content: str) -> str:
    """Marks what is the same on many pages, so that it is laid out only once."""
    context["backdrop"].append(content)
    return ""


@register.simple_tag(takes_context=True)
def fit(
    context: template.Context,
    text: object,
    css_class: str,
    size: float,
    width: float,
    height: float = 0,
    top: float = -1,
) -> SafeString:
    """Text that wraps and shrinks to stay within `width` percent of the leaf, and `height` points or one line."""
    if not text:
        return SafeString()
    room = context["paper"].body_width * width / 100, height or size * typesetting.LEADING
    fitted = typesetting.fit(str(text), *room, size, bold="bold" in css_class.split())
    style = f"font-size:{fitted.size:.2f}pt"
    if top >= 0:
        style += f";top:{top + (room[1] - len(fitted.lines) * fitted.size * typesetting.LEADING) / 2:.1f}pt"
    return format_html('<div class="set {}" style="{}">{}</div>', css_class, style, "\n".join(fitted.lines))


@register.simple_tag(takes_context=True)
def write(
    context: template.Context,
    text: object,
    size: float,
    *,
    width: float,
    top: float,
    left: float = 0,
    height: float = 0,
    row: int = 0,
    align: Align = "left",
    bold: bool = False,
) -> str:
    """As `fit`, and far quicker, but placed here and not by the stylesheet. `left` is in percent too."""
    if text:
        percent, height = context["paper"].body_width / 100, height or size * typesetting.LEADING
        fitted = typesetting.fit(str(text), width * percent, height, size, bold)
        pitch = fitted.size * typesetting.LEADING
        top += row * height + (height - len(fitted.lines) * pitch) / 2
        context["pen"].write(
            Writing(fitted.lines, left * percent, top, fitted.size, pitch, width * percent, align, bold)
        )
    return ""


@register.simple_tag(takes_context=True)
def write_placed(context: template.Context, placed: Sequence[dict[str, Any]]) -> str:
    for words in placed:
        context["pen"].write(Writing(**words))
    return ""


@register.simple_tag(takes_context=True)
def corner_qr(context: template.Context, link: str, side: float, right: float = 0, short_code: str = "") -> str:
    """At the top right of the leaf, with any short code beneath it."""
    code = Code(link, context["paper"].body_width - right - side, 2, side)
    context["pen"].draw(code)
    if short_code:
        top, pitch = code.top + side + SHORT_CODE_GAP, SHORT_CODE_TYPE * typesetting.LEADING
        context["pen"].write(Writing([short_code], code.left, top, SHORT_CODE_TYPE, pitch, side, "center", True))
    return ""


@register.simple_tag
def qr(text: str, css_class: str = "", scale: int = PIXELS_IN_A_MODULE) -> SafeString:
    source = qr_code(text).png_data_uri(scale=scale, border=0, compresslevel=1)
    return format_html('<img class="qr {}" src="{}" alt="QR code">', css_class, source)


@register.simple_tag
def set_in_a_box(words: Writing) -> SafeString:
    style = (
        f"left:{pt(words.left)};top:{pt(words.top)};width:{pt(words.width)};text-align:{words.align};"
        f"font-size:{pt(words.size)};line-height:{pt(words.pitch)};color:#{f'{words.grey:02x}' * 3}"
    )
    return format_html('<div class="set{}" style="{}">{}</div>', " bold" * words.is_bold, style, "\n".join(words.lines))


@register.filter
def pt(length: float) -> str:
    return f"{length:.2f}pt"


@register.filter
def times(length: float, count: int) -> float:
    return length * count
