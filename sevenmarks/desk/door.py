"""The door, where a queue of teams is entered, pays and checks in without the mouse."""

from dataclasses import asdict, replace
from typing import Any
from urllib.parse import urlencode

from django import forms
from django.http import HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache

from players.names import tidy
from players.people import LONGEST_NAME, NewTeam
from sevenmarks.addresses import hall_address, team_link
from sevenmarks.desk.access import DeskRequest, helping
from sevenmarks.desk.confirming import Question, confirm
from sevenmarks.desk.team_forms import TeamForm
from sevenmarks.forms import Number
from sevenmarks.live import Context, live_page
from tournaments.actions.door import arrive, enter_at_door
from tournaments.actions.entries import MOST_ENTRIES
from tournaments.models import Entry, PaidBy, Tournament
from tournaments.queries.door import door_counts, still_to_come, suggestions
from tournaments.queries.money import owed_by, paid_by, purse_of
from tournaments.queries.plans import players_in_an_entry
from tournaments.queries.teams import teams
from tournaments.queries.whereabouts import whereabouts
from tournaments.refusals import Refusal

QUESTIONS = ("already_entered", "namesake", "which_player")
SOMEONE_NEW = "new"
# A volunteer is shown the key only of the team that is standing in front of them.
LAST_SERVED = "served-at-the-door"


class DoorForm(TeamForm):
    card = Number(min_value=1, max_value=MOST_ENTRIES, required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for position in self.positions:
            self.fields[f"who{position}"] = forms.RegexField(
                rf"^([0-9]{{1,18}}|{SOMEONE_NEW})$", required=False, widget=forms.HiddenInput
            )

    @property
    def names(self) -> list[tuple[forms.BoundField, forms.BoundField]]:
        return [(self[f"name{position}"], self[f"who{position}"]) for position in self.positions]

    @property
    def has_errors_in_details(self) -> bool:
        return any(not name.startswith(("name", "card", "__all__")) for name in self.errors)

    @property
    def team(self) -> NewTeam:
        team = super().team
        chosen = (self.cleaned_data[f"who{position}"] for position in self.positions)
        players = tuple(
            replace(person, roster_id=int(who) if who.isdecimal() else None, is_new=who == SOMEONE_NEW)
            for person, who in zip(team.players, chosen, strict=True)
        )
        return replace(team, players=players)


@helping
def door(request: DeskRequest, tournament: Tournament) -> HttpResponse:
    initial = {"card": request.GET.get("card", "")}
    form, question = DoorForm(request.POST or None, players=players_in_an_entry(tournament), initial=initial), None
    if form.is_valid():
        try:
            return _enter(request, form)
        except Refusal as refusal:
            if refusal.code in QUESTIONS:
                question = refusal
            else:
                form.add_error("card" if "card" in refusal.code else None, refusal.detail)

    def context() -> Context:
        return {
            "form": form,
            "question": question,
            "paid": _method(request),
            "methods": PaidBy,
            "owed": purse_of(tournament).fee_cents,
            "counts": door_counts(tournament),
            "to_come": still_to_come(tournament),
            "slip": _slip(request),
        }

    return live_page(request, "desk/door.html", tournament.revision, context)


@never_cache
@helping
def arrival(request: DeskRequest, tournament: Tournament, number: int) -> HttpResponse:
    entry = get_object_or_404(tournament.entries, number=number)
    if request.method == "POST":
        arrive(entry, request.actor, paid_by=_method(request))
        _remember(request, entry, has_card=False)
        return redirect(_next_team(request, request.GET.get("card", "")))
    context = {
        "entry": entry,
        "team": teams(tournament.pk, only=[entry.pk])[entry.pk],
        "methods": PaidBy,
        "paid": paid_by(entry),
        "owed": owed_by(entry, purse_of(tournament)),
    }
    return render(request, "desk/arrival.html", context)


@never_cache
@helping
def suggest(request: DeskRequest, tournament: Tournament) -> HttpResponse:
    return JsonResponse(asdict(suggestions(tournament, tidy(request.GET.get("q", "")[:LONGEST_NAME]))))


def _enter(request: DeskRequest, form: DoorForm) -> HttpResponse:
    tournament, card = request.tournament, form.cleaned_data["card"]
    # Someone with a pile of cards of their own is offered the next one in it.
    then = _next_team(request, card + 1 if card else "")

    def action(*_: object) -> None:
        has_card, are_different = tournament.numbered_cards.exists(), "different" in request.POST
        entry = enter_at_door(
            tournament, form.team, request.actor, paid_by=_method(request), card=card, are_different=are_different
        )
        _remember(request, entry, has_card=has_card)

    if request.is_director and tournament.stages.exclude(drawn_at=None).exists():
        noun, done = tournament.noun, "They are in the draw."
        late = Question(f"Fit this {noun} into the draw?", f"Enter the {noun}", done, then, asks_why=False)
        return confirm(request, late, action)
    action()
    return redirect(then)


def _method(request: DeskRequest) -> PaidBy | None:
    pressed = request.POST.get("different", request.POST.get("paid"))
    return next((method for method in PaidBy if method == pressed), None)


def _next_team(request: DeskRequest, card: object) -> str:
    return reverse("desk:door", args=[request.tournament.slug]) + (f"?{urlencode({'card': card})}" if card else "")


def _remember(request: DeskRequest, entry: Entry, *, has_card: bool) -> None:
    request.session[LAST_SERVED] = {"key": entry.key, "has_card": has_card}


def _slip(request: DeskRequest) -> Context | None:
    tournament, served = request.tournament, request.session.get(LAST_SERVED, {})
    entry = tournament.entries.filter(key=served["key"]).first() if served else None
    if entry is None:
        return None
    is_drawn = entry.entrants.exists()
    return {
        "entry": entry,
        "team": teams(tournament.pk, only=[entry.pk])[entry.pk],
        "where": next(each for each in whereabouts(tournament) if each.team.id == entry.pk) if is_drawn else None,
        "has_card": served["has_card"],
        "link": team_link(hall_address(request, tournament), entry.key),
        "payment": entry.payments.filter(is_struck_out=False, cents__gt=0).order_by("taken_at").last(),
        "owed": owed_by(entry, purse_of(tournament)),
    }
