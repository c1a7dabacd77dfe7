from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from sevenmarks.showing.seasons import standings_shown
from tournaments.queries.seasons import counted_events, public_seasons


@require_safe
def standings(request: HttpRequest, season_id: int) -> HttpResponse:
    season = get_object_or_404(public_seasons(), pk=season_id)
    events = counted_events(season).only("slug", "name", "status")
    return render(request, "hall/season.html", {**standings_shown(request, season), "events": events})
