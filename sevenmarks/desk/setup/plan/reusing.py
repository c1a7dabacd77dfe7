"""Using an event again: as a copy, or as one of the club's presets."""

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from sevenmarks.web.access import DeskRequest, directing, go_back, own_club
from sevenmarks.web.forms import Line, YesOrNo
from tournaments.actions.reusing import copy_tournament, remove_preset, save_preset
from tournaments.models import Tournament
from tournaments.models.events import LONGEST_EVENT_NAME
from tournaments.models.plans import LONGEST_PRESET_NAME
from tournaments.queries.presets import saved_preset


class CopyForm(forms.Form):
    name = Line(label="The new tournament’s name", max_length=LONGEST_EVENT_NAME)
    with_teams = YesOrNo(
        label="Who is entered in it?",
        yes="Everyone from this one",
        no="Nobody yet",
        help_text="Anyone who withdrew is left out, and everyone gets a new card.",
        error_messages={"required": "Choose who is entered."},
    )


class PresetForm(forms.Form):
    preset_name = Line(label="The preset’s name", max_length=LONGEST_PRESET_NAME)


@directing
def again(request: DeskRequest, tournament: Tournament) -> HttpResponse:
    club = own_club(request)
    copy_form = CopyForm(request.POST if "name" in request.POST else None)
    preset_form = PresetForm(request.POST if "preset_name" in request.POST else None)
    if copy_form.is_valid():
        copy = copy_tournament(tournament, club, actor=request.actor, **copy_form.cleaned_data)
        messages.success(request, f"This is {copy.name}, copied from {tournament.name}.")
        return redirect("desk:floor", copy.slug)
    if preset_form.is_valid():
        saved = save_preset(tournament, club, preset_form.cleaned_data["preset_name"])
        messages.success(request, f"“{saved.name}” will be offered for each new tournament.")
        return redirect("desk:again", tournament.slug)
    context = {"copy_form": copy_form, "preset_form": preset_form, "saved": club.presets.all()}
    return render(request, "desk/setup/plan/again.html", context)


@require_POST
@directing
def forget_preset(request: DeskRequest, tournament: Tournament) -> HttpResponse:
    if saved := saved_preset(own_club(request), request.POST.get("preset", "")):
        remove_preset(saved)
        messages.success(request, f"Removed “{saved.name}”.")
    return go_back(request)
