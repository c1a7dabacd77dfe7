"""The public sign-up page, and the page of its own that each sign-up gets."""

from contextlib import suppress
from typing import Any
from uuid import UUID, uuid4

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache

from players.people import NewTeam
from sevenmarks.web.addresses import hall_address, team_link
from sevenmarks.web.forms import refusals_shown_on
from sevenmarks.web.sign_ups import SIGN_UPS, TOO_MANY, tournament_taking_sign_ups
from sevenmarks.web.team_forms import TeamForm
from sevenmarks.web.throttling import sender_of
from tournaments.actions.sign_ups import cancel, sign_up
from tournaments.models import SignUp
from tournaments.queries.money import purse_of
from tournaments.queries.plans import players_in_an_entry
from tournaments.queries.sign_ups import progress_of, queue_of, sign_up_page_of, team_of, wanting_partners, why_closed
from tournaments.refusals import Conflict


class SignUpForm(TeamForm):
    id = forms.UUIDField(widget=forms.HiddenInput, initial=uuid4, required=False)

    def __init__(self, data: Any, *, players: int, takes_singles: bool) -> None:
        super().__init__(data, players=players)
        del self.fields["seed"], self.fields["namesakes"]
        self.fields["name1"].label = "Your name"
        for name, filled_with in (("name1", "name"), ("phone1", "tel"), ("email1", "email")):
            self.fields[name].widget.attrs["autocomplete"] = filled_with
        if partner := self.fields.get("name2"):
            partner.label, partner.required = "Your partner’s name", not takes_singles
            partner.help_text = "Leave it empty if you need one. Your name is then listed here." * takes_singles

    @property
    def team(self) -> NewTeam:
        self.cleaned_data["seed"] = None
        team = super().team
        return NewTeam(tuple(person for person in team.players if person.name), team.name)


@never_cache
def sign_up_page(request: HttpRequest, slug: str) -> HttpResponse:
    tournament = tournament_taking_sign_ups(slug)
    page, status = sign_up_page_of(tournament), 200
    form = SignUpForm(request.POST or None, players=players_in_an_entry(tournament), takes_singles=page.takes_singles)
    if form.is_valid():
        if SIGN_UPS.spend(sender_of(request)):
            with refusals_shown_on(form):
                return redirect("hall:signed-up", slug, sign_up(tournament, form.team, form.cleaned_data["id"]).pk)
        else:
            form.add_error(None, TOO_MANY)
            status = 429
    context = {
        "tournament": tournament,
        "page": page,
        "form": form,
        "fresh_id": uuid4(),
        "closed": why_closed(tournament, page, timezone.now()),
        "places_left": queue_of(tournament).places_left,
        "fee": purse_of(tournament).fee_cents,
        "singles": wanting_partners(tournament) if page.is_open else [],
    }
    with timezone.override(tournament.time_zone):
        return render(request, "hall/sign_up.html", context, status=status)


@never_cache
def signed_up(request: HttpRequest, slug: str, sign_up_id: UUID) -> HttpResponse:
    own = get_object_or_404(SignUp.objects.select_related("tournament"), tournament__slug=slug, pk=sign_up_id)
    if request.method == "POST":
        # If it is too late, the page shows where they are instead.
        with suppress(Conflict):
            cancel(own)
        return redirect(request.path)
    progress = progress_of(own)
    entry = progress.entry
    context = {
        "tournament": own.tournament,
        "sign_up": own,
        "names": [person.name for person in team_of(own).players],
        "progress": progress,
        "entry": entry,
        "link": entry and progress.may_have_link and team_link(hall_address(request, own.tournament), entry.key),
    }
    return render(request, "hall/signed_up.html", context)
