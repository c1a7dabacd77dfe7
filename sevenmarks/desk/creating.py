"""The list of an organiser's tournaments, and making a new one."""

from django import forms
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import redirect, render

from scoring.notation import read_rules
from sevenmarks.desk.access import DeskRequest
from sevenmarks.desk.rules_form import RulesForm
from sevenmarks.forms import Buttons, Line
from sevenmarks.validators import time_zones
from tournaments.actions.events import NewTournament, create_tournament
from tournaments.actors import Actor
from tournaments.formats.presets import PRESETS
from tournaments.formats.stages import read_stages
from tournaments.models.events import DEFAULT_TIME_ZONE, LONGEST_EVENT_NAME
from tournaments.queries.access import home_club, tournaments_of


class NewTournamentForm(forms.Form):
    name = Line(label="Its name", max_length=LONGEST_EVENT_NAME, widget=forms.TextInput(attrs={"autofocus": True}))
    preset = Buttons(
        label="How is it played?",
        choices=[(key, preset.name) for key, preset in PRESETS.items()],
        error_messages={"required": "Choose how it is played."},
    )
    time_zone = forms.CharField(required=False, widget=forms.HiddenInput(attrs={"data-browser-time-zone": True}))

    def clean_time_zone(self) -> str:
        reported: str = self.cleaned_data["time_zone"]
        return reported if reported in time_zones() else DEFAULT_TIME_ZONE


@login_required
def home(request: DeskRequest) -> HttpResponse:
    context = {"tournaments": tournaments_of(request.user), "has_club": home_club(request.user) is not None}
    return render(request, "desk/home.html", context)


@login_required
def new(request: DeskRequest) -> HttpResponse:
    club = home_club(request.user)
    if club is None:
        raise PermissionDenied("This account helps at other people’s tournaments, and has no club of its own.")
    usual = {**RulesForm.initial_for(read_rules(PRESETS["hallettsville"].rules)), "scoring": None}
    form, rules_form = NewTournamentForm(request.POST or None), RulesForm(request.POST or None, initial=usual)
    if all([form.is_valid(), rules_form.is_valid()]):
        stages = read_stages(PRESETS[form.cleaned_data.pop("preset")].stages, rules_form.rules)
        tournament = create_tournament(club, NewTournament(stages=stages, **form.cleaned_data), Actor(request.user))
        return redirect("desk:floor", tournament.slug)
    return render(request, "desk/new.html", {"form": form, "rules_form": rules_form, "presets": PRESETS})
