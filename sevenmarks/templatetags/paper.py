"""What the templates of printed documents are made with."""

import segno
from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from sevenmarks.showing import typesetting

register = template.Library()

# Enough that a viewer or printer that smooths images still leaves square modules.
PIXELS_IN_A_MODULE = 6
# Keys are random, so one mask scatters them as well as another, and trying all eight triples the time.
QR_MASK = 2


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


@register.simple_tag
def qr(text: str, css_class: str = "", scale: int = PIXELS_IN_A_MODULE) -> SafeString:
    source = segno.make_qr(text, error="m", mask=QR_MASK).png_data_uri(scale=scale, border=0, compresslevel=1)
    return format_html('<img class="qr {}" src="{}" alt="QR code">', css_class, source)


@register.filter
def pt(length: float) -> str:
    return f"{length:.2f}pt"


@register.filter
def times(length: float, count: int) -> float:
    return length * count
