"""Closing qualifying: held sheets, ties and who is staying come first. Then reseeding, should a correction follow."""

from functools import partial

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from sevenmarks.desk.access import DeskRequest, directing, go_back
from sevenmarks.forms import Buttons, Line, read_form
from tournaments.actions.advancing import advance
from tournaments.actions.previews import preview
from tournaments.actions.reseeding import Reseeding, reseed
from tournaments.actions.rulings import rule_on_tie, set_leaving
from tournaments.models import Tournament
from tournaments.models.results import LONGEST_REASON
from tournaments.queries.attention import flagged_matches
from tournaments.queries.cuts import field_for, level_groups, ties_at_cut
from tournaments.queries.drift import drift
from tournaments.queries.standings import standings
from tournaments.queries.steps import StepKind, next_steps
from tournaments.refusals import BadInput, Conflict

RESEEDING_WORDS = {
    Reseeding.SWAP: ("Exchange only those teams", "Each takes the other’s seed, and nobody else moves."),
    Reseeding.ALL: ("Seed everyone again", "Every team gets the seed that the corrected standings give it."),
}


class ReasonForm(forms.Form):
    reason = Line(max_length=LONGEST_REASON, required=False)


class ReseedForm(ReasonForm):
    how = Buttons(choices=[(how, how) for how in Reseeding])


@directing
def cut(request: DeskRequest, tournament: Tournament, key: str) -> HttpResponse:
    stage = get_object_or_404(tournament.stages, key=key)
    step = next((each for each in next_steps(tournament, stage) if each.kind is StepKind.CUT), None)
    if step is None:
        return redirect("desk:floor", tournament.slug)
    if request.method == "POST":
        only = get_object_or_404(stage.feeds, key=request.POST["only"]) if "only" in request.POST else stage
        if only not in (stage, *step.feeds):
            return redirect("desk:floor", tournament.slug)
        advance(tournament, request.actor, stage=only, draw_lots="lots" in request.GET, expected=step.token)
        return redirect("desk:floor", tournament.slug)
    table = standings(stage)
    context = {
        "step": step,
        "table": table,
        "flagged": [match for match in flagged_matches(tournament) if match.stage == stage],
        "ties": ties_at_cut(table),
        "fields": [(fed, len(field_for(fed, table))) for fed in step.feeds],
        "may_leave": [
            row
            for each in table.cuts
            if each.first > 1 and each.stage in step.feeds
            for row in table.rows[each.first - 1 : each.last]
            if not row.team.is_withdrawn
        ],
    }
    return render(request, "desk/cut.html", context)


@require_POST
@directing
def staying(request: DeskRequest, tournament: Tournament, key: str) -> HttpResponse:
    listed, ticked = set(request.POST.getlist("listed")), set(request.POST.getlist("staying"))
    stage = get_object_or_404(tournament.stages, key=key)
    leaving = [
        number
        for number, is_leaving in stage.entrants.values_list("entry__number", "is_leaving")
        if (str(number) not in ticked if str(number) in listed else is_leaving)
    ]
    set_leaving(stage, leaving, request.actor)
    messages.success(request, f"Saved: {len(leaving)} going home.")
    return go_back(request)


@directing
def ties(request: DeskRequest, tournament: Tournament, key: str) -> HttpResponse:
    stage = get_object_or_404(tournament.stages, key=key)
    table = standings(stage, as_closed=False)
    groups = level_groups(table)
    if request.method != "POST":
        context = {"stage": stage, "ties": groups, "is_provisional": table.is_provisional}
        return render(request, "desk/ties.html", context)
    typed = {
        row.team.number: request.POST.get(f"place-{row.team.number}", "").strip() for rows in groups for row in rows
    }
    places = {number: place for number, place in typed.items() if place}
    if sorted(places.values()) != sorted(str(place) for place in range(1, len(places) + 1)) or not places:
        raise BadInput("bad_order", "Number them 1, 2 and so on, best first, with no number used twice.")
    order = sorted(places, key=lambda number: int(places[number]))
    rule_on_tie(stage, order, request.actor, **read_form(ReasonForm, request))
    messages.success(request, "The ruling is recorded.")
    return go_back(request)


@directing
def reseeding(request: DeskRequest, tournament: Tournament, key: str) -> HttpResponse:
    stage = get_object_or_404(tournament.stages, key=key)
    found = drift(stage)
    if found is None:
        return redirect("desk:floor", tournament.slug)
    if request.method == "POST":
        given = read_form(ReseedForm, request)
        reseed(stage, Reseeding(given["how"]), request.actor, replay=True, reason=given["reason"])
        messages.success(request, f"{tournament.changes.latest('revision').summary}.")
        return redirect("desk:floor", tournament.slug)
    can_swap = found.crossings and found.least_changed != list(found.earned)
    options, obstacle = [], ""
    for how in ([Reseeding.SWAP] if can_swap else []) + [Reseeding.ALL]:
        try:
            consequences = preview(tournament, partial(reseed, stage, how, request.actor, replay=True))
            options.append((how, *RESEEDING_WORDS[how], consequences))
        except Conflict as refusal:
            obstacle = refusal.detail
    return render(request, "desk/reseed.html", {"drift": found, "options": options, "obstacle": obstacle})
