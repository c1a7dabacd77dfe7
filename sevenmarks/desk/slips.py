"""Which game a slip of paper is about: the one at a table, or the one between two teams."""

import re
from datetime import timedelta

from django.db.models import Q, QuerySet
from django.http import Http404, HttpResponse, JsonResponse
from django.urls import reverse
from django.utils import timezone

from scoring.rules import BothOut
from scoring.sides import Side
from sevenmarks.desk.access import DeskRequest, helping
from sevenmarks.desk.games import what_stands
from sevenmarks.desk.score_forms import FinalScoreForm
from sevenmarks.read_back import read_sheet
from tournaments.models import AT_TABLE, OVER, Counted, Game, Match, Round, Slot, Tournament
from tournaments.queries.games import next_game
from tournaments.queries.matches import MatchView, match_views

TABLE_OR_TEAMS = re.compile(r"([0-9]{1,4})(?:[ .,/v-]+([0-9]{1,4}))?")
TOO_SOON_FOR_A_RESULT = timedelta(minutes=10)


@helping
def look_up(request: DeskRequest, tournament: Tournament, checking: bool = False) -> HttpResponse:
    """With no round chosen, a table means the match in play there, or when checking, its first unchecked one."""
    typed = TABLE_OR_TEAMS.fullmatch(request.GET.get("table", "").strip())
    if typed is None:
        return JsonResponse({"error": "Type the table’s number, or two teams’ numbers with a space between."})
    chosen, numbers = chosen_round(request, tournament), [int(each) for each in typed.groups() if each]
    there = _matches_meant(tournament, numbers).filter(**({"round": chosen} if chosen else {}))
    wanting = unchecked(tournament) if checking else still_out(tournament)
    found = match_views((there & wanting).order_by("called_at")) if checking or chosen else []
    found = found or ([] if checking else match_views(there.filter(status__in=AT_TABLE)))
    number = _game_wanted(found[0], checking) if found else None
    if number is None:
        return JsonResponse(_nothing_at(tournament, numbers, there, checking))
    match, slug = found[0], tournament.slug
    if not checking and (doubt := _may_be_the_last_match(match, there)):
        return JsonResponse({"error": doubt, "href": reverse("desk:match", args=[slug, match.id])})
    form, rules = FinalScoreForm(match, number), match.stage.rules
    # Two teams are shown, and scored, in the order in which they were typed.
    is_turned = len(numbers) == 2 and any(team.number == numbers[0] for team in match.sides.b.teams)
    sides = list(match.sides)[:: -1 if is_turned else 1]
    save = reverse("desk:pile-check" if checking else "desk:pile-save", args=[slug, match.id, number])
    return JsonResponse(
        {
            "title": f"{match.name}{f', game {number}' if match.best_of > 1 else ''}",
            "names": [f"{side.name} (#{' and #'.join(str(team.number) for team in side.teams)})" for side in sides],
            "note": what_stands(match, number) if form.game and not checking else "",
            "seen": {name: form[name].value() or "" for name in ("id", "based_on", "sitting")},
            "winnerNeededAt": rules.target if not rules.by_marks and rules.both_out is BothOut.BIDDER else None,
            "save": f"{save}?turned" if is_turned else save,
            "hands": f"{reverse('desk:game', args=[slug, match.id, number, 'hands'])}?pile",
            "href": reverse("desk:match", args=[slug, match.id]),
        }
    )


def still_out(tournament: Tournament) -> QuerySet[Match]:
    placed = Q(table__isnull=False) | Q(needs_table=False)
    return tournament.matches.filter(placed, round__started_at__isnull=False).exclude(status__in=OVER)


def unchecked(tournament: Tournament) -> QuerySet[Match]:
    typed = Game.objects.filter(counted=Counted.DESK, is_checked=False, is_forfeit=False, sheet__user__isnull=False)
    return tournament.matches.filter(pk__in=typed.filter(match__tournament=tournament).values("match"))


def chosen_round(request: DeskRequest, tournament: Tournament) -> Round | None:
    key, _, number = request.GET.get("round", "").rpartition(".")
    if not key:
        return None
    rounds = Round.objects.filter(stage__tournament=tournament, stage__key=key).select_related("stage")
    chosen = next((each for each in rounds if str(each.number) == number), None)
    if chosen is None:
        raise Http404
    return chosen


def _matches_meant(tournament: Tournament, numbers: list[int]) -> QuerySet[Match]:
    if len(numbers) == 1:
        return tournament.matches.filter(table__number=numbers[0])
    one, other = (
        Slot.objects.filter(Q(entry__number=number) | Q(partner__number=number), match__tournament=tournament)
        for number in numbers
    )
    facing = Q(pk__in=[])
    for side in Side:
        facing |= Q(pk__in=one.filter(side=side).values("match")) & Q(
            pk__in=other.filter(side=side.other).values("match")
        )
    return tournament.matches.filter(facing)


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


def _nothing_at(tournament: Tournament, numbers: list[int], there: QuerySet[Match], checking: bool) -> dict[str, str]:
    last = next(iter(match_views(there.filter(status__in=OVER).order_by("-finished_at")[:1])), None)
    where = f"Table {numbers[0]}" if len(numbers) == 1 else "#{} v #{}".format(*numbers)
    if not (last and last.games):
        return {"error": f"{where} has no {'score to check' if checking else 'match in play'}."}
    state = "has nothing left to check" if checking else "is already in"
    return {
        "error": f"{where} {state}. {last.name}: {read_sheet(last.games[-1].sheet, last).outcome}",
        "href": reverse("desk:match", args=[tournament.slug, last.id]),
    }
