"""The public statistics of an event, a team and a player."""

from collections.abc import Callable
from functools import wraps

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from players.names import tidy
from players.people import LONGEST_NAME
from sevenmarks.hall.access import following, hall_page
from sevenmarks.web.live import Context
from tournaments.models import Tournament
from tournaments.queries.careers import career, career_statistics, now_known_as, players_with_careers, public_players
from tournaments.queries.statistics import event_statistics, statistics_version, team_statistics

MOST_FOUND = 50
EVENTS_A_PAGE = 10
PEOPLE_SHOWN = 10


def following_merges(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Not for good, since a merge can be undone."""

    @wraps(view)
    def page(request: HttpRequest, player_id: int, **named: str) -> HttpResponse:
        if (kept := now_known_as(player_id)) != player_id:
            get_object_or_404(public_players(), pk=kept)
            return HttpResponseRedirect(request.path.replace(f"/{player_id}/", f"/{kept}/", 1))
        return view(request, player_id, **named)

    return page


@following
def event(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    def context() -> Context:
        return {"statistics": event_statistics(tournament)}

    return hall_page(request, tournament, "hall/statistics/event.html", statistics_version(tournament), context)


@following
def team(request: HttpRequest, tournament: Tournament, number: int) -> HttpResponse:
    entry = get_object_or_404(tournament.entries, number=number)

    def context() -> Context:
        return {"entry": entry, "statistics": team_statistics(entry), "players": players_with_careers(entry)}

    return hall_page(request, tournament, "hall/statistics/team.html", statistics_version(tournament), context)


@require_safe
def players(request: HttpRequest) -> HttpResponse:
    search = tidy(request.GET.get("q", ""))[:LONGEST_NAME]
    found = list(public_players(search)[:MOST_FOUND]) if search else []
    return render(request, "hall/statistics/players.html", {"search": search, "found": found, "most": MOST_FOUND})


@require_safe
@following_merges
def player(request: HttpRequest, player_id: int) -> HttpResponse:
    whole = career(get_object_or_404(public_players(), pk=player_id))
    context = {
        "career": whole,
        "player": whole.player,
        "events": Paginator(whole.events, EVENTS_A_PAGE).get_page(request.GET.get("page")),
        "partners": whole.partners[:PEOPLE_SHOWN],
        "opponents": whole.opponents[:PEOPLE_SHOWN],
    }
    return render(request, "hall/statistics/career.html", context)


@require_safe
@following_merges
def bidding(request: HttpRequest, player_id: int) -> HttpResponse:
    found = get_object_or_404(public_players(), pk=player_id)
    return render(request, "hall/statistics/bidding.html", {"player": found, "statistics": career_statistics(found)})


@require_safe
@following_merges
def people(request: HttpRequest, player_id: int, who: str) -> HttpResponse:
    """Every one of a player's `partners`, or `opponents`."""
    whole = career(get_object_or_404(public_players(), pk=player_id))
    page = Paginator(getattr(whole, who), MOST_FOUND).get_page(request.GET.get("page"))
    return render(request, "hall/statistics/people.html", {"player": whole.player, "who": who, "people": page})
