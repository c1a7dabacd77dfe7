from collections.abc import Callable
from functools import wraps
from hashlib import blake2b
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from players import roster
from players.people import Person
from sevenmarks.desk.seasons.forms import USUAL, PaperEventForm, SeasonForm
from sevenmarks.jobs.documents import request_season_standings
from sevenmarks.showing.seasons import standings_shown
from sevenmarks.web.access import DeskRequest, Page, own_club
from sevenmarks.web.forms import refusals_shown_on
from tournaments.actions.seasons import (
    SETTINGS,
    add_paper_event,
    remove_paper_event,
    remove_season,
    save_season,
    seed_by_season,
)
from tournaments.actors import Actor
from tournaments.models import PaperSize, Season, TournamentStatus
from tournaments.queries.access import home_club
from tournaments.queries.seasons import events_to_choose, seasons_of, seeds_from, seen_as
from tournaments.refusals import Refusal


def _own_season(view: Callable[..., HttpResponse]) -> Page:
    """Another club's season does not admit to existing. A refusal becomes a message."""

    @wraps(view)
    def page(request: DeskRequest, season_id: int, **named: Any) -> HttpResponse:
        season = get_object_or_404(seasons_of(request.user), pk=season_id)
        try:
            return view(request, season, **named)
        except Refusal as refusal:
            messages.error(request, refusal.detail)
            return redirect("desk:seasons:desk", season_id)

    return login_required(page)


@login_required
def seasons(request: DeskRequest) -> HttpResponse:
    context = {"seasons": seasons_of(request.user), "has_club": bool(home_club(request.user))}
    return render(request, "desk/seasons/list.html", context)


@login_required
def new(request: DeskRequest) -> HttpResponse:
    return _edit(request, Season(club=own_club(request)), USUAL)


@_own_season
def change(request: DeskRequest, season: Season) -> HttpResponse:
    stored = {name: getattr(season, name) for name in SETTINGS}
    return _edit(request, season, {**stored, "events": list(season.events.values_list("slug", flat=True))})


def _edit(request: DeskRequest, season: Season, initial: dict[str, Any]) -> HttpResponse:
    form = SeasonForm(season.club_id, request.POST or None, initial=initial)
    if form.is_valid():
        with refusals_shown_on(form, "name"):
            return redirect("desk:seasons:desk", save_season(season, form.cleaned_data).pk)
    return render(request, "desk/seasons/form.html", {"form": form, "season": season})


@_own_season
def standings(request: DeskRequest, season: Season) -> HttpResponse:
    context = {
        "events": season.events.order_by("created_at").only("slug", "name", "status", "is_public"),
        "on_paper": season.paper_events.all(),
        "to_seed": events_to_choose(season.club_id).filter(status=TournamentStatus.OPEN),
    }
    return render(request, "desk/seasons/desk.html", {**standings_shown(request, season), **context})


@_own_season
def paper(request: DeskRequest, season: Season) -> HttpResponse:
    """The places are read back before they are saved, so that a misspelt name does not become a new player."""
    if "remove" in request.POST:
        for event in season.paper_events.filter(name=request.POST["remove"].replace("\0", "")):
            remove_paper_event(event)
            messages.success(request, f"Removed {event.name} from the season.")
        return redirect("desk:seasons:desk", season.pk)
    form, read_back = PaperEventForm(request.POST or None), []
    if form.is_valid():
        typed, seen = form.cleaned_data, blake2b(repr(form.cleaned_data).encode(), digest_size=8).hexdigest()
        if request.POST.get("seen") == seen:
            with refusals_shown_on(form):
                add_paper_event(season, typed["name"], typed["places"], typed["teams"])
                return redirect("desk:seasons:desk", season.pk)
        else:
            people = [Person(name) for each in typed["places"] for name in each.names]
            known = iter(roster.candidates(season.club_id, people, ()))
            read_back = [(each.place, [(name, bool(next(known))) for name in each.names]) for each in typed["places"]]
    context = {"form": form, "season": season, "read_back": read_back, "seen": seen if read_back else ""}
    return render(request, "desk/seasons/paper.html", context)


@_own_season
def remove(request: DeskRequest, season: Season) -> HttpResponse:
    if request.method != "POST":
        return render(request, "desk/seasons/remove.html", {"season": season})
    remove_season(season)
    messages.success(request, f"Removed {season.name}.")
    return redirect("desk:seasons:list")


@require_POST
@_own_season
def printed(request: DeskRequest, season: Season) -> HttpResponse:
    size = PaperSize.A4 if request.POST.get("paper") == PaperSize.A4 else PaperSize.LETTER
    return redirect("desk:printing:file", request_season_standings(season, size).pk)


@_own_season
def seed(request: DeskRequest, season: Season, slug: str) -> HttpResponse:
    event = get_object_or_404(events_to_choose(season.club_id), slug=slug)
    if request.method != "POST":
        seeds = seeds_from(season, event)
        context = {"season": season, "event": event, "seeds": seeds, "seen": seen_as(seeds)}
        return render(request, "desk/seasons/seed.html", context)
    seed_by_season(event, season, Actor(request.user), seen=request.POST.get("seen"))
    messages.success(request, f"Seeded the teams by the standings of {season.name}.")
    return redirect("desk:floor", slug)
