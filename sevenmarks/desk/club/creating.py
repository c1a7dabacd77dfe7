"""The list of an organiser's tournaments, and making a new one."""

import json
from collections.abc import Mapping

from django import forms
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from scoring.notation import read_rules
from scoring.notation.fields import Json
from scoring.rules import Rules
from scoring.wording import describe_rules
from sevenmarks.desk.setup.plan.planning import USUAL_FIELD, FieldForm, read_back_of
from sevenmarks.desk.setup.rules_form import RulesForm
from sevenmarks.web.access import DeskRequest, own_club
from sevenmarks.web.addresses import is_at_the_laptop
from sevenmarks.web.forms import Buttons, Line, Number, refusals_shown_on
from sevenmarks.web.validators import time_zones
from tournaments.actions.events import NewTournament, create_tournament
from tournaments.actors import Actor
from tournaments.formats import FORMATS
from tournaments.formats.presets import PRESETS, Preset
from tournaments.formats.sizing import size_stages
from tournaments.formats.stages import MOST_ROUNDS, UnworkableStage, read_stages
from tournaments.limits import MOST_TABLES
from tournaments.models.events import DEFAULT_TIME_ZONE, LONGEST_EVENT_NAME
from tournaments.queries.access import home_club, tournaments_of
from tournaments.queries.clubs import last_club_night
from tournaments.queries.presets import presets_for

COPIES_OFFERED = 5


class DayForm(forms.Form):
    """What most changes the length of the day."""

    table_count = Number(label="Tables, if you are short", min_value=1, max_value=MOST_TABLES, required=False)
    rounds = Number(label="Rounds, if not the usual", min_value=1, max_value=MOST_ROUNDS, required=False)

    def stages_of(self, preset: Preset) -> list[Json]:
        first, *later = preset.stages
        rounds = self.cleaned_data.get("rounds") if _has_rounds(preset) else None
        return [{**first, "rounds": rounds} if rounds else first, *later]


class NewTournamentForm(DayForm):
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
    every = list(tournaments_of(request.user))
    context = {
        "tournaments": [each for each in every if not each.is_put_away],
        "put_away": [each for each in every if each.is_put_away],
        "has_club": (club := home_club(request.user)) is not None,
        "last_night": last_club_night(club) if club else None,
        "can_stand_by": request.user.is_superuser and is_at_the_laptop(request),
    }
    return render(request, "desk/club/home.html", context)


@login_required
def new(request: DeskRequest) -> HttpResponse:
    club = own_club(request)
    presets = presets_for(club)
    form, rules_form = NewTournamentForm(request.POST or None, presets), _rules_form(request, presets)
    if all([form.is_valid(), rules_form.is_valid()]):
        with refusals_shown_on(form):
            given = form.cleaned_data
            stages = read_stages(form.stages_of(presets[given["preset"]]), rules_form.rules)
            wanted = NewTournament(given["name"], stages, given["time_zone"], table_count=given["table_count"])
            tournament = create_tournament(club, wanted, Actor(request.user))
            is_club_night = tournament.stages.all()[0].is_club_night
            return redirect("desk:tonight" if is_club_night else "desk:floor", tournament.slug)
    context = {
        "form": form,
        "rules_form": rules_form,
        "field_form": FieldForm(initial={"expected": FieldForm(request.POST).size or USUAL_FIELD}),
        "presets": presets,
        "preset_rules": {key: json.dumps(_rules_of(key, preset)) for key, preset in presets.items()},
        "with_rounds": [key for key, preset in presets.items() if _has_rounds(preset)],
        "earlier": club.tournaments.order_by("-created_at")[:COPIES_OFFERED],
    }
    return render(request, "desk/club/new.html", context)


@require_POST
@login_required
def new_read_back(request: DeskRequest) -> HttpResponse:
    presets = presets_for(own_club(request))
    preset, rules_form = presets.get(request.POST.get("preset", "")), _rules_form(request, presets)
    if preset is None:
        return HttpResponse("<p>Choose how it is played, and the plan is read back here.</p>")
    day, rules = DayForm(request.POST), rules_form.rules if rules_form.is_valid() else read_rules(preset.rules)
    day.full_clean()
    try:
        plans = read_stages(day.stages_of(preset), rules)
    except UnworkableStage as error:
        return render(request, "desk/setup/plan/read_back.html", {"complaints": [("", error.reason)]})
    sized = size_stages(plans, FieldForm(request.POST).size or USUAL_FIELD)
    context = {**read_back_of(sized, day.cleaned_data.get("table_count")), "rules": describe_rules(rules)}
    return render(request, "desk/setup/plan/read_back.html", context)


def _has_rounds(preset: Preset) -> bool:
    return "rounds" in FORMATS[preset.stages[0]["format"]].options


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
