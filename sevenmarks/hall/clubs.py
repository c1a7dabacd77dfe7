"""A club's public page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from scoring.ratings import LEAST_GAMES
from sevenmarks.showing.seasons import standings_shown
from tournaments.queries.clubs import champions, coming_events, public_clubs
from tournaments.queries.ratings import rated_players
from tournaments.queries.seasons import public_seasons

RATINGS_SHOWN = 100


@require_safe
def club(request: HttpRequest, club_id: int) -> HttpResponse:
    found = get_object_or_404(public_clubs(), pk=club_id)
    season = public_seasons().filter(club=found).first()
    context = {
        "club": found,
        "coming": coming_events(found),
        "champions": champions(found),
        "ratings": rated_players(found.pk, in_public=True)[:RATINGS_SHOWN] if found.shows_ratings else [],
        "least_games": LEAST_GAMES,
    }
    return render(request, "hall/club.html", context | (standings_shown(request, season) if season else {}))
