"""Ruling on ties, and answering a correction that came after the cut."""

from django import forms
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from sevenmarks.desk.confirming import Question, confirm
from sevenmarks.desk.tie_forms import rulings_in, ties_to_number
from sevenmarks.web.access import DeskRequest, directing
from sevenmarks.web.forms import Number, read_form
from tournaments.actions.rulings import rule_on_tie, take_back_ruling
from tournaments.limits import MOST_ENTRIES
from tournaments.models import Tournament
from tournaments.queries.cuts import level_groups
from tournaments.queries.drift import drift
from tournaments.queries.standings import standings
from tournaments.refusals import BadInput, Refusal
from tournaments.turns import writing


class RuledForm(forms.Form):
    team = Number(min_value=1, max_value=MOST_ENTRIES)


@directing
def ties(request: DeskRequest, tournament: Tournament, key: str) -> HttpResponse:
    stage, complaint = get_object_or_404(tournament.stages, key=key), ""

    def rule(*_: object) -> None:
        if not (rulings := rulings_in(request.POST.dict())):
            raise BadInput("bad_order", f"Type 1 beside the best {tournament.noun} of a tie.")
        with writing():
            for order, reason in rulings:
                rule_on_tie(stage, order, request.actor, reason=reason)

    if request.method == "POST":
        then = reverse("desk:floor", args=[tournament.slug])
        question = Question("Record this ruling?", "Record it", "The ruling is recorded.", then, asks_why=False)
        try:
            return confirm(request, question, rule)
        except Refusal as refusal:
            complaint = refusal.detail
    table = standings(stage)
    context = {
        "stage": stage,
        "ties": ties_to_number(level_groups(table), request.POST.dict()),
        "is_provisional": table.is_provisional,
        "complaint": complaint,
    }
    return render(request, "desk/floor/ties.html", context)


@require_POST
@directing
def take_back(request: DeskRequest, tournament: Tournament, key: str) -> HttpResponse:
    stage, number = get_object_or_404(tournament.stages, key=key), read_form(RuledForm, request)["team"]
    question = Question("Take back this ruling?", "Take it back", "They are level again.", asks_why=False)
    return confirm(request, question, lambda *_: take_back_ruling(stage, number, request.actor))


@directing
def reseeding(request: DeskRequest, tournament: Tournament, key: str) -> HttpResponse:
    stage, floor = get_object_or_404(tournament.stages, key=key), reverse("desk:floor", args=[tournament.slug])
    if (found := drift(stage)) is None:
        return redirect(floor)
    title = f"A correction has changed {stage.lower_name} since the cut"
    return confirm(request, Question(title, "", "Saved.", floor, drift=found), lambda *_: None)
