from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from sevenmarks.desk.seasons.forms import USUAL, SeasonForm
from sevenmarks.jobs.documents import request_season_standings
from sevenmarks.showing.seasons import standings_shown
from sevenmarks.web.access import DeskRequest, Page, own_club
from sevenmarks.web.forms import refusals_shown_on
from tournaments.actions.seasons import SETTINGS, remove_season, save_season, seed_by_season
from tournaments.actors import Actor
from tournaments.models import PaperSize, Season, TournamentStatus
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
    return render(request, "desk/seasons/list.html", {"seasons": seasons_of(request.user)})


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
        "to_seed": events_to_choose(season.club_id).filter(status=TournamentStatus.OPEN),
    }
    return render(request, "desk/seasons/desk.html", {**standings_shown(request, season), **context})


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
