"""The club's ratings and its public page, and drawing an event by rating."""

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from scoring.ratings import LEAST_GAMES
from sevenmarks.web.access import DeskRequest, directing, go_back, own_club
from sevenmarks.web.forms import Line, YesOrNo
from tournaments.actions.ratings import fill_pots_by_rating, seed_by_rating, set_up_club
from tournaments.models import Tournament, TournamentStatus
from tournaments.queries.access import keeps_roster
from tournaments.queries.clubs import public_clubs
from tournaments.queries.ratings import rated_players


class ClubForm(forms.Form):
    name = Line(label="The club’s name", max_length=100)
    shows_ratings = YesOrNo(label="Ratings on its public page", yes="Show them", no="Hide them")


@login_required
def club_page(request: DeskRequest) -> HttpResponse:
    club = own_club(request)
    form = ClubForm(request.POST or None, initial={"name": club.name, "shows_ratings": club.shows_ratings})
    if form.is_valid():
        set_up_club(club, **form.cleaned_data)
        messages.success(request, "Saved.")
        return redirect(request.path)
    context = {
        "form": form,
        "club": club,
        "is_public": public_clubs().filter(pk=club.pk).exists(),
        "ratings": rated_players(club.pk, in_public=False),
        "least_games": LEAST_GAMES,
        "to_seed": club.tournaments.filter(status=TournamentStatus.OPEN, is_practice=False, is_put_away=False),
    }
    return render(request, "desk/club/ratings.html", context)


@require_POST
@directing
def use(request: DeskRequest, tournament: Tournament) -> HttpResponse:
    if not keeps_roster(request.user, tournament):
        raise PermissionDenied("Only a director of the whole club can use its ratings.")
    if "pots" in request.POST:
        fill_pots_by_rating(tournament, request.actor)
        return redirect("desk:partners", tournament.slug)
    seed_by_rating(tournament, request.actor)
    messages.success(request, "Seeded by rating.")
    return go_back(request)
