"""A pile of paper, by keyboard alone: entering its scores, and checking them afterwards."""

from uuid import UUID

from django.http import HttpResponse, JsonResponse, QueryDict
from django.views.decorators.http import require_POST

from scoring.sides import BySide
from sevenmarks.desk.access import DeskRequest, helping
from sevenmarks.desk.games import calls_after, what_stands
from sevenmarks.desk.matches import found_match
from sevenmarks.desk.score_forms import FinalScoreForm
from sevenmarks.desk.slips import chosen_round, still_out, unchecked
from sevenmarks.forms import errors_of
from sevenmarks.live import Context, live_page
from sevenmarks.read_back import read_back, read_sheet
from tournaments.actions.checking import check_score, describe_difference
from tournaments.actions.sheets import submit_sheet
from tournaments.models import AT_TABLE, Round, Tournament
from tournaments.queries.matches import match_views
from tournaments.refusals import Refusal


@helping
def scores(request: DeskRequest, tournament: Tournament, checking: bool = False) -> HttpResponse:
    def context() -> Context:
        wanting = unchecked(tournament) if checking else still_out(tournament)
        rounds = list(Round.objects.filter(pk__in=wanting.values("round")).select_related("stage").order_by("pk"))
        chosen = chosen_round(request, tournament)
        listed = (
            wanting.filter(round=chosen) if chosen else wanting if checking else wanting.filter(status__in=AT_TABLE)
        )
        return {
            "checking": checking,
            "rounds": rounds if chosen in (None, *rounds) else [chosen, *rounds],
            "chosen": chosen,
            "is_league": any(each.stage.is_any_order for each in rounds),
            "matches": match_views(listed.order_by("table__number", "called_at")),
        }

    return live_page(request, "desk/scores.html", tournament.revision, context)


@require_POST
@helping
def save(request: DeskRequest, tournament: Tournament, match_id: UUID, number: int) -> HttpResponse:
    match, view = found_match(tournament, match_id)
    form = FinalScoreForm(view, number, _typed(request))
    if not form.is_valid():
        return JsonResponse({"error": errors_of(form)})
    outcome = read_back(form.content, view).outcome
    try:
        submit_sheet(match, form.offer, request.actor)
    except Refusal as refusal:
        view = found_match(tournament, match_id)[1]
        is_beaten = refusal.code == "stale" and view.sitting == form.offer.sitting
        return JsonResponse(
            {"error": f"{what_stands(view, number)} You typed: {outcome}" if is_beaten else refusal.detail}
        )
    return JsonResponse({"saved": outcome, "calls": calls_after(match)})


@require_POST
@helping
def check(request: DeskRequest, tournament: Tournament, match_id: UUID, number: int) -> HttpResponse:
    match, view = found_match(tournament, match_id)
    form = FinalScoreForm(view, number, _typed(request))
    if form.has_error("a") or form.has_error("b"):
        return JsonResponse({"error": errors_of(form)})
    a, b = form.cleaned_data["a"], form.cleaned_data["b"]
    try:
        check_score(match, number, BySide(a, b), request.actor)
    except Refusal as refusal:
        if "turned" in request.GET and isinstance(saved := refusal.facts.get("score"), dict):
            return JsonResponse({"error": describe_difference(BySide(saved["b"], saved["a"]), BySide(b, a))})
        return JsonResponse({"error": refusal.detail})
    return JsonResponse(
        {"saved": f"The paper agrees: {read_sheet(form.game.sheet, view).outcome}" if form.game else ""}
    )


def _typed(request: DeskRequest) -> QueryDict:
    typed = request.POST.copy()
    if "turned" in request.GET:
        typed["a"], typed["b"] = request.POST.get("b", ""), request.POST.get("a", "")
        typed["winner"] = {"a": "b", "b": "a"}.get(request.POST.get("winner", ""), "")
    return typed
