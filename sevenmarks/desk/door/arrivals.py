"""The door, where a queue of teams is entered, pays and checks in without the mouse."""

from collections.abc import Callable
from dataclasses import asdict, replace
from functools import partial
from typing import Any
from urllib.parse import urlencode

from django import forms
from django.http import HttpResponse, HttpResponseRedirect, JsonResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.cache import never_cache

from players.names import tidy
from players.people import LONGEST_NAME, NewTeam
from sevenmarks.desk.confirming import confirm_entry
from sevenmarks.web.access import DeskRequest, helping
from sevenmarks.web.addresses import hall_address, team_link
from sevenmarks.web.forms import Number
from sevenmarks.web.live import Context, live_page
from sevenmarks.web.team_forms import TeamForm
from tournaments.actions.door import arrive, enter_at_door
from tournaments.limits import MOST_ENTRIES
from tournaments.models import Entry, PaidBy, Tournament
from tournaments.queries.door import door_counts, still_to_come, suggestions
from tournaments.queries.money import owed_by, paid_by, purse_of
from tournaments.queries.plans import players_in_an_entry
from tournaments.queries.teams import teams
from tournaments.queries.whereabouts import whereabouts
from tournaments.refusals import Refusal

QUESTIONS = ("already_entered", "namesake", "which_player", "same_name", "not_a_name")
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

    return live_page(request, "desk/door/door.html", tournament.revision, context)


@never_cache
@helping
def arrival(request: DeskRequest, tournament: Tournament, number: int) -> HttpResponse:
    entry = get_object_or_404(tournament.entries, number=number)

    def check_in() -> Entry:
        arrive(entry, request.actor, paid_by=_method(request))
        return entry

    if request.method == "POST":
        return _serve(request, check_in, request.GET.get("card", ""), has_card=False)
    context = {
        "entry": entry,
        "team": teams(tournament.pk, only=[entry.pk])[entry.pk],
        "methods": PaidBy,
        "paid": paid_by(entry),
        "owed": owed_by(entry, purse_of(tournament)),
    }
    return render(request, "desk/door/arrival.html", context)


@never_cache
@helping
def suggest(request: DeskRequest, tournament: Tournament) -> HttpResponse:
    return JsonResponse(asdict(suggestions(tournament, tidy(request.GET.get("q", "")[:LONGEST_NAME]))))


def _enter(request: DeskRequest, form: DoorForm) -> HttpResponse:
    tournament, card = request.tournament, form.cleaned_data["card"]
    options = {"paid_by": _method(request), "card": card, "are_different": "different" in request.POST}
    enter = partial(enter_at_door, tournament, form.team, request.actor, **options)
    # Someone with a pile of cards of their own is offered the next one in it.
    return _serve(request, enter, card + 1 if card else "", has_card=tournament.numbered_cards.exists())


def _serve(request: DeskRequest, admit: Callable[[], Entry], next_card: object, *, has_card: bool) -> HttpResponse:
    """The door's page then shows whom it was, unless it was only a preview."""
    served = []
    then = reverse("desk:door", args=[request.tournament.slug]) + f"?{urlencode({'card': next_card})}" * bool(next_card)
    response = confirm_entry(request, lambda *_: served.append(admit()), then=then)
    if isinstance(response, HttpResponseRedirect):
        request.session[LAST_SERVED] = {"key": served[-1].key, "has_card": has_card}
    return response


def _method(request: DeskRequest) -> PaidBy | None:
    pressed = request.POST.get("different", request.POST.get("paid"))
    return next((method for method in PaidBy if method == pressed), None)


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
