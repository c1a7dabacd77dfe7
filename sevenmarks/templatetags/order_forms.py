"""The many small forms of the print pages. The one that was refused shows why, and keeps what was typed."""

from typing import Any

from django import template
from django.template.loader import render_to_string
from django.utils.html import format_html

register = template.Library()


@register.simple_block_tag(takes_context=True)
def order_form(context: template.Context, content: str, name: str, *kinds: str, **hidden: object) -> str:
    complaint = context.get("complaint") or {}
    why = complaint.pop("why", "") if complaint.get("form") == name else ""
    return render_to_string(
        "desk/printing/form.html",
        {
            "name": name,
            "hidden": [*(("kind", kind) for kind in kinds), *((key, value) for key, value in hidden.items() if value)],
            "why": why,
            "content": content,
            "csrf_token": context.get("csrf_token"),
        },
    )


@register.simple_block_tag(takes_context=True)
def order_forms(context: template.Context, content: str) -> str:
    """Goes around them all. If the refused form is no longer on the page, the reason is shown at the top."""
    why = (context.get("complaint") or {}).get("why")
    return format_html('<p class="notice error" role="alert">{}</p>{}', why, content) if why else content


@register.inclusion_tag("desk/printing/box.html", takes_context=True)
def box(context: template.Context, form: str, name: str, label: str, **attributes: object) -> dict[str, Any]:
    """A box for a number, or with `longest`, for text."""
    typed = _typed(context, form)
    return {"name": name, "label": label, "value": typed.get(name, "") if typed else "", **attributes}


@register.inclusion_tag("desk/printing/choice.html", takes_context=True)
def choice(
    context: template.Context,
    form: str,
    name: str,
    value: object,
    label: object,
    usual: object = None,
    tick: bool = False,
) -> dict[str, Any]:
    """A radio button, or a box to `tick`. It starts chosen if its value is the `usual` one."""
    typed = _typed(context, form)
    is_chosen = str(value) == str(typed.get(name) if typed else usual)
    return {"name": name, "value": value, "label": label, "is_chosen": is_chosen, "tick": tick}


def _typed(context: template.Context, form: str) -> Any:
    complaint = context.get("complaint") or {}
    return complaint["typed"] if complaint.get("form") == form else None
