from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from players.names import sort_key
from scoring.wording import describe_rules
from sevenmarks.hall.access import following, hall_page
from sevenmarks.showing.contexts import round_shown, standings_shown
from sevenmarks.web.live import Context
from tournaments.models import Tournament
from tournaments.queries.access import public_tournaments
from tournaments.queries.clocks import match_clock
from tournaments.queries.clubs import active_clubs
from tournaments.queries.matches import match_view, match_views, matches_of_entry
from tournaments.queries.places import final_places
from tournaments.queries.plans import planned_stages
from tournaments.queries.seasons import public_seasons
from tournaments.queries.standings.shared import current_standings
from tournaments.queries.teams import teams
from tournaments.queries.whereabouts import whereabouts

MOST_LISTED = 20


def home(request: HttpRequest) -> HttpResponse:
    events = public_tournaments().filter(is_put_away=False)
    context = {"tournaments": events[:MOST_LISTED], "seasons": public_seasons()[:MOST_LISTED]}
    return render(request, "hall/home.html", {**context, "clubs": active_clubs()[:MOST_LISTED]})


@following
def tables(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    def context() -> Context:
        found = sorted(whereabouts(tournament), key=lambda each: sort_key(each.team.name))
        return {"whereabouts": found, "places": final_places(tournament)}

    return hall_page(
        request, tournament, "hall/tables.html", tournament.standings_version, context, follows_hands=False
    )


@following
def standings_page(request: HttpRequest, tournament: Tournament, key: str = "") -> HttpResponse:
    # A bracket shows scores in mid-game; ranks move only with results.
    shows_scores = any(stage.is_bracket for stage in tournament.stages.exclude(started_at=None))
    version = tournament.revision if shows_scores else tournament.standings_version
    return hall_page(
        request,
        tournament,
        "hall/standings.html",
        f"{version}.{tournament.prospects_version}",
        lambda: standings_shown(tournament, key),
        follows_hands=shows_scores,
    )


@following
def games(request: HttpRequest, tournament: Tournament, key: str = "", number: int = 0) -> HttpResponse:
    return hall_page(
        request, tournament, "hall/games.html", tournament.revision, lambda: round_shown(tournament, key, number)
    )


@following
def match(request: HttpRequest, tournament: Tournament, match_id: UUID) -> HttpResponse:
    version = max(get_object_or_404(tournament.matches, pk=match_id).version, tournament.standings_version)

    def context() -> Context:
        view = match_view(match_id)
        if view is None:
            raise Http404
        return {"match": view, "clock": match_clock(tournament, view)}

    return hall_page(request, tournament, "hall/match.html", version, context)


@following
def team(request: HttpRequest, tournament: Tournament, number: int) -> HttpResponse:
    entry = get_object_or_404(tournament.entries, number=number)
    own = matches_of_entry(entry.pk)

    def context() -> Context:
        tables = (current_standings(stage, tournament) for stage in tournament.stages.filter(entrants__entry=entry))
        return {
            "team": teams(tournament.pk, only=[entry.pk])[entry.pk],
            "matches": match_views(own),
            "records": [(table, table.place_of(entry.pk)) for table in tables],
        }

    version = max([tournament.standings_version, *own.values_list("version", flat=True)])
    return hall_page(request, tournament, "hall/team.html", f"{version}.{tournament.prospects_version}", context)


@following
def rules(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    def context() -> Context:
        plan = planned_stages(tournament)
        named: dict[tuple[str, ...], list[str]] = {}
        for each in plan:
            named.setdefault(tuple(describe_rules(each.stage.rules)), []).append(each.stage.name)
        return {"plan": plan, "house_rules": list(named.items())}

    return hall_page(request, tournament, "hall/rules.html", tournament.standings_version, context, follows_hands=False)
