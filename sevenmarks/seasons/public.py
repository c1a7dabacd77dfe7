from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from sevenmarks.live import Context
from sevenmarks.seasons.wording import describe_points
from tournaments.models import Season
from tournaments.queries.seasons import counted_events, public_seasons, season_standings

ROWS_A_PAGE = 50


def standings_shown(request: HttpRequest, season: Season) -> Context:
    return {
        "season": season,
        "points": describe_points(season.table),
        "rows": Paginator(season_standings(season), ROWS_A_PAGE).get_page(request.GET.get("page")),
    }


@require_safe
def standings(request: HttpRequest, season_id: int) -> HttpResponse:
    season = get_object_or_404(public_seasons(), pk=season_id)
    events = counted_events(season).only("slug", "name", "status")
    return render(request, "seasons/public.html", {**standings_shown(request, season), "events": events})
