"""A pile of paper, by keyboard alone: entering its scores, and checking them afterwards."""

from datetime import timedelta
from uuid import UUID

from django.db.models import Q, QuerySet
from django.http import Http404, HttpResponse, JsonResponse
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_POST

from scoring.rules import BothOut
from scoring.sides import BySide
from sevenmarks.desk.access import DeskRequest, helping
from sevenmarks.desk.matches import found_match, what_stands
from sevenmarks.desk.score_forms import FinalScoreForm
from sevenmarks.forms import errors_of
from sevenmarks.live import Context, live_page
from sevenmarks.read_back import read_back, read_sheet
from tournaments.actions.checking import check_score
from tournaments.actions.sheets import submit_sheet
from tournaments.models import AT_TABLE, OVER, Counted, Game, Match, Round, Tournament
from tournaments.queries.games import next_game
from tournaments.queries.matches import MatchView, match_views
from tournaments.refusals import Refusal

TOO_SOON_FOR_A_RESULT = timedelta(minutes=10)


@helping
def scores(request: DeskRequest, tournament: Tournament, checking: bool = False) -> HttpResponse:
    def context() -> Context:
        wanting = _unchecked(tournament) if checking else _out(tournament)
        rounds = list(Round.objects.filter(pk__in=wanting.values("round")).select_related("stage").order_by("pk"))
        chosen = _chosen_round(request, tournament)
        listed = (
            wanting.filter(round=chosen) if chosen else wanting if checking else wanting.filter(status__in=AT_TABLE)
        )
        return {
            "checking": checking,
            "rounds": rounds if chosen in (None, *rounds) else [chosen, *rounds],
            "chosen": chosen,
            "matches": match_views(listed.order_by("table__number", "called_at")),
        }

    return live_page(request, "desk/scores.html", tournament.revision, context)


@helping
def look_up(request: DeskRequest, tournament: Tournament, checking: bool = False) -> HttpResponse:
    """With no round chosen, a table means the match in play there, or when checking, its first unchecked one."""
    typed, chosen = request.GET.get("table", "").strip(), _chosen_round(request, tournament)
    if not (typed.isascii() and typed.isdecimal() and len(typed) < 5):
        return JsonResponse({"error": "Type the table’s number."})
    there = tournament.matches.filter(table__number=typed, **({"round": chosen} if chosen else {}))
    wanting = _unchecked(tournament) if checking else _out(tournament)
    found = match_views((there & wanting).order_by("called_at")) if checking or chosen else []
    found = found or ([] if checking else match_views(there.filter(status__in=AT_TABLE)))
    number = _game_wanted(found[0], checking) if found else None
    if number is None:
        return JsonResponse(_nothing_at(tournament, typed, there, checking))
    match, slug = found[0], tournament.slug
    if not checking and (doubt := _may_be_the_last_match(match, there)):
        return JsonResponse({"error": doubt, "href": reverse("desk:match", args=[slug, match.id])})
    form, rules = FinalScoreForm(match, number), match.stage.rules
    return JsonResponse(
        {
            "title": f"{match.name}{f', game {number}' if match.best_of > 1 else ''}",
            "names": [
                f"{side.name} (#{' and #'.join(str(team.number) for team in side.teams)})" for side in match.sides
            ],
            "note": what_stands(match, number) if form.game and not checking else "",
            "seen": {name: form[name].value() or "" for name in ("id", "based_on", "sitting")},
            "winnerNeededAt": rules.target if not rules.by_marks and rules.both_out is BothOut.BIDDER else None,
            "save": reverse("desk:pile-check" if checking else "desk:pile-save", args=[slug, match.id, number]),
            "hands": f"{reverse('desk:game', args=[slug, match.id, number, 'hands'])}?pile",
            "href": reverse("desk:match", args=[slug, match.id]),
        }
    )


@require_POST
@helping
def save(request: DeskRequest, tournament: Tournament, match_id: UUID, number: int) -> HttpResponse:
    match, view = found_match(tournament, match_id)
    form = FinalScoreForm(view, number, request.POST)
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
    return JsonResponse({"saved": outcome})


@require_POST
@helping
def check(request: DeskRequest, tournament: Tournament, match_id: UUID, number: int) -> HttpResponse:
    match, view = found_match(tournament, match_id)
    form = FinalScoreForm(view, number, request.POST)
    if form.has_error("a") or form.has_error("b"):
        return JsonResponse({"error": errors_of(form)})
    try:
        check_score(match, number, BySide(form.cleaned_data["a"], form.cleaned_data["b"]), request.actor)
    except Refusal as refusal:
        return JsonResponse({"error": refusal.detail})
    return JsonResponse(
        {"saved": f"The paper agrees: {read_sheet(form.game.sheet, view).outcome}" if form.game else ""}
    )


def _out(tournament: Tournament) -> QuerySet[Match]:
    placed = Q(table__isnull=False) | Q(needs_table=False)
    return tournament.matches.filter(placed, round__started_at__isnull=False).exclude(status__in=OVER)


def _unchecked(tournament: Tournament) -> QuerySet[Match]:
    typed = Game.objects.filter(counted=Counted.DESK, is_checked=False, is_forfeit=False, sheet__user__isnull=False)
    return tournament.matches.filter(pk__in=typed.filter(match__tournament=tournament).values("match"))


def _chosen_round(request: DeskRequest, tournament: Tournament) -> Round | None:
    key, _, number = request.GET.get("round", "").rpartition(".")
    if not key:
        return None
    rounds = Round.objects.filter(stage__tournament=tournament, stage__key=key).select_related("stage")
    chosen = next((each for each in rounds if str(each.number) == number), None)
    if chosen is None:
        raise Http404
    return chosen


def _game_wanted(match: MatchView, checking: bool) -> int | None:
    if checking:
        return next((game.number for game in match.games if game.counted and not game.is_checked), None)
    return next_game(match.games, match.best_of)


def _may_be_the_last_match(match: MatchView, there: QuerySet[Match]) -> str:
    """A table that finishes on its phones gets its next match at once, while its slip is still on the way."""
    if match.games or not match.called_at or timezone.now() - match.called_at > TOO_SOON_FOR_A_RESULT:
        return ""
    for last in match_views(there.filter(finished_at=match.called_at)):
        if last.games and not last.games[-1].sheet.user_id:
            return (
                f"Table {match.table} has just come in by phone: {read_sheet(last.games[-1].sheet, last).outcome} "
                f"If this slip is really for {match.sides.a.name} v {match.sides.b.name}, enter it on their page."
            )
    return ""


def _nothing_at(tournament: Tournament, table: str, there: QuerySet[Match], checking: bool) -> dict[str, str]:
    last = next(iter(match_views(there.filter(status__in=OVER).order_by("-finished_at")[:1])), None)
    if not (last and last.games):
        return {"error": f"Table {table} has no {'score to check' if checking else 'match in play'}."}
    state = "has nothing left to check" if checking else "is already in"
    return {
        "error": f"Table {table} {state}. {last.name}: {read_sheet(last.games[-1].sheet, last).outcome}",
        "href": reverse("desk:match", args=[tournament.slug, last.id]),
    }
