"""How every form is drawn, and the fields that they share."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from django import forms
from django.forms.renderers import TemplatesSetting
from django.http import HttpRequest

from players.names import tidy, tidy_lines
from scoring.errors import Impossible
from sevenmarks.web.validators import validate_year
from tournaments.refusals import BadInput, Refusal


class Renderer(TemplatesSetting):
    form_template_name = "forms/form.html"
    field_template_name = "forms/field.html"


class Line(forms.CharField):
    """One tidy line of a person's text."""

    def to_python(self, value: Any) -> str:
        return tidy(super().to_python(value) or "")


class Text(forms.CharField):
    """Several tidy lines of it."""

    widget = forms.Textarea(attrs={"rows": 4})

    def to_python(self, value: Any) -> str:
        return tidy_lines(super().to_python(value) or "")


class Moment(forms.DateTimeField):
    widget = forms.DateTimeInput(attrs={"type": "datetime-local"}, format="%Y-%m-%dT%H:%M")
    default_validators = [validate_year]


class Number(forms.IntegerField):
    """A text box with a numeric keypad: a number box would change under the scroll wheel."""

    widget = forms.TextInput(attrs={"inputmode": "numeric", "autocomplete": "off"})
    default_error_messages = {
        "required": "Type a number.",
        "invalid": "Type a whole number.",
        "min_value": "Type a number of %(limit_value)s or more.",
        "max_value": "Type a number of %(limit_value)s or less.",
    }


class Buttons(forms.ChoiceField):
    widget = forms.RadioSelect


class Ticks(forms.TypedMultipleChoiceField):
    """Django's own looks through all the choices for each tick."""

    widget = forms.CheckboxSelectMultiple

    def validate(self, value: Any) -> None:
        offered = {str(key) for key, _ in self.choices}  # type: ignore[misc,union-attr]
        super().validate([each for each in value if each not in offered][:1] or value[:1])


class YesOrNo(forms.TypedChoiceField):
    widget = forms.RadioSelect

    def __init__(self, *, yes: str, no: str, **options: Any) -> None:
        super().__init__(choices=[(True, yes), (False, no)], coerce=lambda typed: typed == "True", **options)


def named(choices: Iterable[str], *labels: str) -> list[tuple[str, str]]:
    return [(str(choice), label) for choice, label in zip(choices, labels, strict=True)]


@contextmanager
def refusals_shown_on(form: forms.BaseForm, field: str | None = None) -> Iterator[None]:
    """The view carries on after the block, and shows the form again with the typing kept."""
    try:
        yield
    except (Refusal, Impossible) as refusal:
        form.add_error(field, str(refusal))


def errors_of(form: forms.BaseForm) -> str:
    return " ".join(dict.fromkeys(str(error) for errors in form.errors.values() for error in errors))


def read_form(form_class: type[forms.Form], request: HttpRequest, **options: Any) -> dict[str, Any]:
    """For a button or a single box, where there is no typing worth keeping."""
    form = form_class(request.POST, **options)
    if not form.is_valid():
        raise BadInput("invalid", errors_of(form))
    return form.cleaned_data
