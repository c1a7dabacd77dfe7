"""A season's standings, and its table of points in words."""

from itertools import groupby

from django.contrib.humanize.templatetags.humanize import ordinal
from django.core.paginator import Paginator
from django.http import HttpRequest

from scoring.seasons import PointsTable
from sevenmarks.web.live import Context
from tournaments.models import Season
from tournaments.queries.seasons import season_standings

ROWS_A_PAGE = 50


def describe_points(table: PointsTable) -> str:
    """“Points: 10 for 1st, 5 for 2nd to 4th, plus 1 for coming. Each player’s best 6 events count.”"""
    awards = []
    for points, run in groupby(enumerate(table.places, start=1), key=lambda each: each[1]):
        places = [ordinal(place) for place, _ in run]
        if points:
            awards.append(f"{points} for {places[0]}" + (f" to {places[-1]}" if len(places) > 1 else ""))
    if table.attendance:
        awards.append(f"{'plus ' if awards else ''}{table.attendance} for coming")
    best = "best event counts" if table.best == 1 else f"best {table.best} events count"
    scale = f"Those for places are for {table.full_field} teams, and go in proportion to the field. " * bool(
        table.full_field
    )
    return f"Points: {', '.join(awards) or 'none'}. {scale}" + (
        f"Each player’s {best}." if table.best else "Every event counts."
    )


def standings_shown(request: HttpRequest, season: Season) -> Context:
    return {
        "season": season,
        "points": describe_points(season.table),
        "rows": Paginator(season_standings(season), ROWS_A_PAGE).get_page(request.GET.get("page")),
    }
