"""Forms for what is stored, which someone else may change while the page is open."""

import json
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.datastructures import MultiValueDict
from django.utils.html import format_html
from django.utils.safestring import SafeString

SHOWN = "shown"
Posted = list[str]


class EditForm(forms.Form):
    """Saves only what its user changed. Its `initial` must be what is stored now.

    The page sends back what it showed. A field that was left as shown takes the stored value, so that the view can
    save the whole form. One that both people changed is asked about.
    """

    def subject_of(self, name: str) -> str:
        """Whose field this is, where another person could have taken their place."""
        return ""

    @property
    def as_shown(self) -> SafeString:
        shown = {field.name: [self.subject_of(field.name), *_stored(field)] for field in self}
        return format_html('<input type="hidden" name="{}" value="{}">', self.add_prefix(SHOWN), json.dumps(shown))

    def full_clean(self) -> None:
        clashes = self._take_in_stored_values() if self.is_bound else {}
        super().full_clean()
        for name, clash in clashes.items():
            self.add_error(name, clash)

    def _take_in_stored_values(self) -> dict[str, str]:
        shown = _read_shown(self.data.get(self.add_prefix(SHOWN)))
        if shown is None or not isinstance(self.data, QueryDict):
            return {}
        data, clashes = self.data.copy(), {}
        for field in self:
            subject, *was = shown.get(field.name) or [self.subject_of(field.name)]
            stored, typed = _stored(field), _typed(field, data)
            if field.field.disabled or field.name not in shown or typed in (None, was):
                data.setlist(field.html_name, stored)
            elif subject != self.subject_of(field.name):
                data.setlist(field.html_name, stored)
                clashes[field.name] = "Someone else has taken this player’s place, so what you typed was not saved."
            elif isinstance(field.field, forms.MultipleChoiceField):
                data.setlist(
                    field.html_name, sorted(set(stored) - set(was) | set(typed or ()) - (set(was) - set(stored)))
                )
            elif stored not in (was, typed):
                now = _in_words(field, stored)
                clashes[field.name] = f"Someone else has changed this to {now}. Save again to replace that."
        self.data = data
        return clashes


def _read_shown(sent: Any) -> dict[str, Posted] | None:
    try:
        return {name: [str(each) for each in values] for name, values in json.loads(sent).items()}
    except (AttributeError, RecursionError, TypeError, ValueError):
        return None


def _stored(field: forms.BoundField) -> Posted:
    """As a browser would send it."""
    if isinstance(field.field, forms.BooleanField):
        return ["on"] * bool(field.initial)
    value = field.field.widget.format_value(field.field.prepare_value(field.initial))
    return _tidied(value if isinstance(value, list) else [value or ""])


def _typed(field: forms.BoundField, data: QueryDict) -> Posted | None:
    """None for a field that the page left out."""
    if isinstance(field.field, forms.BooleanField):
        return ["on"] * bool(field.data)
    is_left_out = field.field.widget.value_omitted_from_data(data, MultiValueDict(), field.html_name)
    return None if is_left_out else _tidied(data.getlist(field.html_name))


def _tidied(values: list[str]) -> Posted:
    return sorted(filter(None, (value.replace("\r\n", "\n").strip() for value in values)))


def _in_words(field: forms.BoundField, values: Posted) -> str:
    labels = {str(value): label for value, label in getattr(field.field, "choices", ())}
    return f"“{labels.get(values[0], values[0])}”" if values else "nothing"
