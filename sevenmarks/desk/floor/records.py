"""What has happened so far: standings, each round's games, and the history of changes."""

from django.core.paginator import Paginator
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, render

from sevenmarks.exports.spreadsheets import standings_download
from sevenmarks.exports.tables import EVERYTHING, EXPORTS, export_download
from sevenmarks.showing.contexts import round_shown, standings_shown
from sevenmarks.web.access import DeskRequest, directing, helping
from sevenmarks.web.live import Context, live_page
from tournaments.models import Tournament
from tournaments.queries.cuts import level_groups
from tournaments.queries.drift import drift
from tournaments.queries.hat_draws import why_not_typed
from tournaments.queries.history import history
from tournaments.queries.standings import standings

CHANGES_ON_A_PAGE = 100


@helping
def standings_page(request: DeskRequest, tournament: Tournament, key: str = "") -> HttpResponse:
    def context() -> Context:
        shown = standings_shown(tournament, key)
        table = shown["table"]
        has_ties = table and not table.is_provisional and level_groups(table)
        return {**shown, "has_ties": has_ties, "drift": table and drift(table.stage)}

    return live_page(request, "desk/floor/standings.html", tournament.revision + tournament.prospects_version, context)


@helping
def spreadsheet(request: DeskRequest, tournament: Tournament, key: str) -> HttpResponse:
    return standings_download(tournament.slug, standings(get_object_or_404(tournament.stages, key=key)))


@directing
def spreadsheets_page(request: DeskRequest, tournament: Tournament) -> HttpResponse:
    return render(request, "desk/door/spreadsheets.html", {"exports": EXPORTS})


@directing
def export(request: DeskRequest, tournament: Tournament, kind: str) -> HttpResponse:
    if kind not in (*EXPORTS, EVERYTHING):
        raise Http404
    return export_download(tournament, request.user, kind, "csv" if request.GET.get("format") == "csv" else "xlsx")


@helping
def games(request: DeskRequest, tournament: Tournament, key: str = "", number: int = 0) -> HttpResponse:
    def context() -> Context:
        shown = round_shown(tournament, key, number)
        return {**shown, "can_be_typed": shown and request.is_director and not why_not_typed(shown["round"])}

    return live_page(request, "desk/floor/games.html", tournament.revision, context)


@directing
def history_page(request: DeskRequest, tournament: Tournament, number: int = 0) -> HttpResponse:
    entry = get_object_or_404(tournament.entries, number=number) if number else None
    phones = "phones" in request.GET
    page = Paginator(history(tournament, entry=entry, phones=phones), CHANGES_ON_A_PAGE).get_page(
        request.GET.get("page")
    )
    named = tournament.matches.filter(pk__in=[change.match_id for change in page if change.match_id])
    context = {"page": page, "entry": entry, "phones": phones, "still_drawn": set(named.values_list("pk", flat=True))}
    return render(request, "desk/floor/history.html", context)
