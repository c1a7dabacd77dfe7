"""The many small forms of the print pages. An order is checked by `OrderSerializer`, as it is for the API."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django import forms
from django.http import QueryDict

from scoring.rules import Scoring
from sevenmarks.web.editing import EditForm
from sevenmarks.web.forms import Buttons, Number, named
from tournaments.models import PaperSize
from tournaments.models.events import LONGEST_EVENT_NAME

PER_PAGE = [(1, "One to a page"), (2, "Two to a page")]


def _box(label: str, longest: int | None = None, *, required: bool = False) -> forms.CharField:
    """For a number, or with `longest`, for text."""
    widget = forms.TextInput({"autocomplete": "off"}) if longest else Number.widget
    options: dict[str, Any] = {"widget": widget, "template_name": "desk/printing/box.html"}
    return forms.CharField(label=label, max_length=longest, required=required, **options)


def _tick(label: str) -> forms.BooleanField:
    return forms.BooleanField(label=label, required=False, template_name="desk/printing/tick.html")


class PrintForm(forms.Form):
    """A page places its fields and buttons, after the `opening`."""

    hidden: Sequence[tuple[str, object]] = ()

    @property
    def opening(self) -> str:
        return self.render("desk/printing/opening.html")


class CardForm(PrintForm):
    teams = _box("Only team", required=True)


class NumberedCardsForm(PrintForm):
    count = _box("How many", required=True)


class TableNumbersForm(PrintForm):
    count = _box("Up to table")


class CertificatesForm(PrintForm):
    count = _box("Down to place")


class PosterForm(PrintForm):
    wifi_name = _box("Wi-Fi name", 32)
    wifi_password = _box("Its password", 63)


class StageForm(PrintForm):
    table = _box("for every table, or only")
    remaining = _tick("Leave out rounds that are over")

    def __init__(self, *arguments: Any, rounds: Sequence[int] = (), **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.fields["round"] = Buttons(label="Round", choices=[(each, each) for each in rounds], required=False)


class PaperForm(PrintForm, EditForm):
    paper = Buttons(label="Paper", choices=PaperSize.choices)
    per_page = forms.TypedChoiceField(label="Score sheets", choices=PER_PAGE, coerce=int, widget=forms.RadioSelect)


class BlankForm(PrintForm):
    paper = Buttons(label="Paper", choices=PaperSize.choices, initial=PaperSize.LETTER)
    title = _box("A name for the top of the page, if you like", LONGEST_EVENT_NAME)


class BlankBracketForm(BlankForm):
    count = _box("Teams, from 2 to 256", required=True)
    format = Buttons(
        label="A team is out after", choices=[("single", "One loss"), ("double", "Two losses")], initial="single"
    )
    third_place = _tick("With one loss, play for third place")


class BlankSheetsForm(BlankForm):
    scoring = Buttons(label="Game is", choices=named(Scoring, "7 marks", "250 points"), initial=Scoring.MARKS)
    best_of = Buttons(label="A match is", choices=[(1, "One game"), (3, "Best of 3"), (5, "Best of 5")], initial=1)
    per_page = Buttons(label="Sheets", choices=PER_PAGE, initial=1)


@dataclass
class PageOfForms:
    """The form that was refused takes `why`, and keeps what was typed. If it has left the page, `why` stays here."""

    typed: QueryDict
    why: str

    def add(self, name: str, form_class: type[PrintForm] = PrintForm, options: Any = None, **hidden: Any) -> PrintForm:
        """A tuple among the `hidden` values is sent once for each of its items."""
        is_refused = bool(self.why) and self.typed.get("form") == name
        form = form_class(self.typed if is_refused else None, auto_id=False, **options or {})
        form.hidden = [
            (key, each)
            for key, value in {"form": name, **hidden}.items()
            for each in (value if isinstance(value, tuple) else [value])
            if each
        ]
        if is_refused:
            form.add_error(None, self.why)
            self.why = ""
        return form
