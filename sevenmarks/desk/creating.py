"""The list of an organiser's tournaments, and making a new one."""

import json
from collections.abc import Mapping

from django import forms
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from scoring.notation import read_rules
from scoring.rules import Rules
from sevenmarks.desk.access import DeskRequest, own_club
from sevenmarks.desk.plan.planning import USUAL_FIELD, FieldForm, read_back_of
from sevenmarks.desk.rules_form import RulesForm
from sevenmarks.forms import Buttons, Line, refusals_shown_on
from sevenmarks.validators import time_zones
from tournaments.actions.events import NewTournament, create_tournament
from tournaments.actors import Actor
from tournaments.formats.presets import PRESETS, Preset
from tournaments.formats.sizing import size_stages
from tournaments.formats.stages import UnworkableStage, read_stages
from tournaments.models.events import DEFAULT_TIME_ZONE, LONGEST_EVENT_NAME
from tournaments.queries.access import home_club, tournaments_of
from tournaments.queries.presets import presets_for

COPIES_OFFERED = 5


class NewTournamentForm(forms.Form):
    name = Line(label="Its name", max_length=LONGEST_EVENT_NAME, widget=forms.TextInput(attrs={"autofocus": True}))
    time_zone = forms.CharField(required=False, widget=forms.HiddenInput(attrs={"data-browser-time-zone": True}))

    def __init__(self, data: QueryDict | None, presets: Mapping[str, Preset]) -> None:
        super().__init__(data)
        self.fields["preset"] = Buttons(
            label="How is it played?",
            choices=[(key, preset.name) for key, preset in presets.items()],
            error_messages={"required": "Choose how it is played."},
        )

    def clean_time_zone(self) -> str:
        reported: str = self.cleaned_data["time_zone"]
        return reported if reported in time_zones() else DEFAULT_TIME_ZONE


@login_required
def home(request: DeskRequest) -> HttpResponse:
    context = {"tournaments": tournaments_of(request.user), "has_club": home_club(request.user) is not None}
    return render(request, "desk/home.html", context)


@login_required
def new(request: DeskRequest) -> HttpResponse:
    club = own_club(request)
    presets = presets_for(club)
    form, rules_form = NewTournamentForm(request.POST or None, presets), _rules_form(request, presets)
    if all([form.is_valid(), rules_form.is_valid()]):
        with refusals_shown_on(form):
            stages = read_stages(presets[form.cleaned_data.pop("preset")].stages, rules_form.rules)
            tournament = create_tournament(club, NewTournament(stages=stages, **form.cleaned_data), Actor(request.user))
            return redirect("desk:floor", tournament.slug)
    context = {
        "form": form,
        "rules_form": rules_form,
        "field_form": FieldForm(initial={"expected": FieldForm(request.POST).size or USUAL_FIELD}),
        "presets": presets,
        "preset_rules": {key: json.dumps(_rules_of(key, preset)) for key, preset in presets.items()},
        "earlier": club.tournaments.order_by("-created_at")[:COPIES_OFFERED],
    }
    return render(request, "desk/new.html", context)


@require_POST
@login_required
def new_read_back(request: DeskRequest) -> HttpResponse:
    presets = presets_for(own_club(request))
    preset, rules_form = presets.get(request.POST.get("preset", "")), _rules_form(request, presets)
    if preset is None:
        return HttpResponse("<p>Choose how it is played, and the plan is read back here.</p>")
    try:
        plans = read_stages(preset.stages, rules_form.rules if rules_form.is_valid() else read_rules(preset.rules))
    except UnworkableStage as error:
        return render(request, "desk/plan/read_back.html", {"complaints": [("", error.reason)]})
    sized = size_stages(plans, FieldForm(request.POST).size or USUAL_FIELD)
    return render(request, "desk/plan/read_back.html", read_back_of(sized, tables=None))


def _rules_of(key: str, preset: Preset) -> dict[str, object]:
    """A built-in preset leaves marks or points to the director."""
    answers = RulesForm.initial_for(read_rules(preset.rules))
    return {name: value for name, value in answers.items() if key not in PRESETS or name not in ("scoring", "target")}


def _rules_form(request: DeskRequest, presets: Mapping[str, Preset]) -> RulesForm:
    """A choice that was left unmade is the preset's. An empty tick box is an answer, though it sends nothing."""
    if request.method != "POST":
        return RulesForm()
    key = request.POST.get("preset", "")
    unmade = _rules_of(key, presets[key]) if key in presets else RulesForm.initial_for(Rules()) | {"scoring": None}
    return RulesForm({**unmade, "nello_stuck_only": False, **request.POST.dict()})
