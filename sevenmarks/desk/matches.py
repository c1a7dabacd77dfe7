"""One match at the desk: its games, every version of them, and its table."""

from dataclasses import dataclass, replace
from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from scoring.reconcile import first_difference
from scoring.sheets import Forfeit
from sevenmarks.desk.access import DeskRequest, directing, go_back, helping
from sevenmarks.desk.confirming import Question, confirm
from sevenmarks.desk.controls import MinutesForm
from sevenmarks.desk.score_forms import GAME_FORMS, GameForm, HandsForm
from sevenmarks.forms import Number, read_form
from sevenmarks.read_back import read_back, read_sheet
from sevenmarks.validators import MOST_TABLES
from tournaments.actions.entries import MOST_ENTRIES
from tournaments.actions.flags import dismiss_flag
from tournaments.actions.moving import move_match
from tournaments.actions.pace import add_time
from tournaments.actions.resolving import Later
from tournaments.actions.sheets import restore_sheet, submit_sheet
from tournaments.actions.swapping import swap_teams
from tournaments.models import Flag, Game, Match, Tournament
from tournaments.queries.clocks import match_clock
from tournaments.queries.games import next_game
from tournaments.queries.history import Version, turning_points, version_of, versions
from tournaments.queries.matches import MatchView, match_view
from tournaments.refusals import BadInput, Refusal


class SeenForm(forms.Form):
    seen = forms.UUIDField(required=False)


class MoveForm(forms.Form):
    table = Number(min_value=1, max_value=MOST_TABLES)


class SwapForm(forms.Form):
    team = Number(min_value=1, max_value=MOST_ENTRIES, error_messages={"required": "Choose the team that moves."})
    other = Number(min_value=1, max_value=MOST_ENTRIES, error_messages={"required": "Type the other team’s number."})
    clear_scores = forms.BooleanField(required=False)


@dataclass(frozen=True)
class Objection:
    """A flag, with the two versions that it is about where there are two."""

    flag: Flag
    in_force: Version | None
    other: Version | None

    @property
    def differs_at(self) -> int | None:
        return first_difference(self.in_force.tally, self.other.tally) if self.in_force and self.other else None


def found_match(tournament: Tournament, match_id: UUID) -> tuple[Match, MatchView]:
    match, view = get_object_or_404(tournament.matches, pk=match_id), match_view(match_id)
    if view is None:
        raise Http404
    return match, view


def what_stands(match: MatchView, number: int) -> str:
    """For a typist whose form has gone stale."""
    game = next((game for game in match.games if game.number == number), None)
    if game is None:
        return "This game now has no score."
    return f"{version_of(game.sheet, match).sender} has entered: {read_sheet(game.sheet, match).outcome}"


@helping
def match_page(request: DeskRequest, tournament: Tournament, match_id: UUID) -> HttpResponse:
    return _show(request, found_match(tournament, match_id)[1])


@helping
def game(request: DeskRequest, tournament: Tournament, match_id: UUID, number: int, kind: str) -> HttpResponse:
    match, view = found_match(tournament, match_id)
    if kind not in GAME_FORMS or not 1 <= number <= view.best_of:
        raise Http404
    if request.method != "POST":
        return _show(request, view, GAME_FORMS[kind](view, number))
    form = GAME_FORMS[kind](view, number, request.POST)
    if not form.is_valid():
        return _show(request, view, form)
    outcome = read_back(form.content, view).outcome
    was = read_sheet(form.game.sheet, view).outcome if form.game and form.game.counted else ""
    then = reverse("desk:scores", args=[tournament.slug]) if "pile" in request.GET else _address(request, view)
    title = "Correct this game?" if was else "Record this forfeit?"
    question = Question(title, "Save it", f"Saved. {outcome}", then, f"Was: {was} Now: {outcome}" if was else outcome)

    def save(later: Later | None, reason: str) -> None:
        submit_sheet(match, replace(form.offer, later=later, reason=reason), request.actor)

    try:
        is_second_press = match.sheets.filter(pk=form.offer.id).exists()
        ask = (bool(was) or isinstance(form.content, Forfeit)) and not is_second_press
        return confirm(request, question, save, ask=ask)
    except Refusal as refusal:
        return _show(request, *_refused(request, form, refusal))


@require_POST
@helping
def hands_read_back(request: DeskRequest, tournament: Tournament, match_id: UUID, number: int) -> HttpResponse:
    view = found_match(tournament, match_id)[1]
    form = HandsForm(view, number, request.POST)
    sheet = read_back(form.content, view) if form.is_valid() else None
    return render(request, "desk/parts/read_back.html", {"form": form, "sheet": sheet})


@require_POST
@directing
def restore(request: DeskRequest, tournament: Tournament, match_id: UUID, sheet_id: UUID) -> HttpResponse:
    match, view = found_match(tournament, match_id)
    sheet = get_object_or_404(match.sheets, pk=sheet_id)
    outcome, seen = read_sheet(sheet, view).outcome, read_form(SeenForm, request)["seen"]
    question = Question("Use this version?", "Use it", f"Saved. {outcome}", _address(request, view), outcome)
    counted = any(game.counted and game.sheet_id != sheet_id for game in view.games if game.number == sheet.game_number)
    return confirm(
        request,
        question,
        lambda later, reason: restore_sheet(sheet, request.actor, later=later, reason=reason, based_on=seen),
        ask=counted,
    )


@require_POST
@directing
def dismiss(request: DeskRequest, tournament: Tournament, match_id: UUID, flag_id: UUID) -> HttpResponse:
    dismiss_flag(get_object_or_404(found_match(tournament, match_id)[0].flags, pk=flag_id), request.actor)
    return go_back(request)


@require_POST
@directing
def move(request: DeskRequest, tournament: Tournament, match_id: UUID) -> HttpResponse:
    (match, view), table = found_match(tournament, match_id), read_form(MoveForm, request)["table"]
    title, done = f"Move this match to table {table}?", f"Moved to table {table}."
    question = Question(title, "Move it", done, _address(request, view), asks_why=False)
    return confirm(request, question, lambda *_: move_match(match, table, request.actor))


@require_POST
@directing
def extra_time(request: DeskRequest, tournament: Tournament, match_id: UUID) -> HttpResponse:
    minutes = read_form(MinutesForm, request)["minutes"]
    add_time(tournament, minutes, request.actor, match=found_match(tournament, match_id)[0])
    messages.success(request, f"{tournament.changes.latest('revision').summary}.")
    return go_back(request)


@require_POST
@directing
def swap(request: DeskRequest, tournament: Tournament, match_id: UUID) -> HttpResponse:
    view, given = found_match(tournament, match_id)[1], read_form(SwapForm, request)
    one, other = (tournament.entries.filter(number=given[name]).first() for name in ("team", "other"))
    if one is None or other is None:
        raise BadInput("no_such_team", f"There is no team {given['other' if one else 'team']}.")
    question = Question(
        f"Swap {one.name} with {other.name}?", "Swap them", "Swapped.", _address(request, view), laters=[Later.REPLAY]
    )
    clear = given["clear_scores"]
    return confirm(
        request,
        question,
        lambda later, why: swap_teams(
            view.round, one, other, request.actor, clear_scores=clear, replay=bool(later), reason=why
        ),
    )


def _address(request: DeskRequest, match: MatchView) -> str:
    return reverse("desk:match", args=[request.tournament.slug, match.id])


def _refused(request: DeskRequest, form: GameForm, refusal: Refusal) -> tuple[MatchView, GameForm]:
    """The typing is kept. A stale form now shows both scores, and so may be sent again over the other."""
    view = found_match(request.tournament, form.match.id)[1]
    typed, detail = request.POST.copy(), refusal.detail
    again = type(form)(view, form.number)
    typed["id"] = str(again["id"].value())
    if refusal.code == "stale" and view.sitting == form.cleaned_data["sitting"]:
        typed["based_on"] = str(again["based_on"].value() or "")
        yours = read_back(form.content, view).outcome
        detail = f"Not saved. {what_stands(view, form.number)} You typed: {yours} Save again if yours is right."
    again = type(form)(view, form.number, typed)
    again.add_error(None, detail)
    return view, again


def _show(request: DeskRequest, match: MatchView, opened: GameForm | None = None) -> HttpResponse:
    """`opened` is the form that the page opens at."""
    games: dict[int, Game | None] = {game.number: game for game in match.games}
    if all(side.is_here for side in match.sides) and (due := next_game(match.games, match.best_of)):
        games.setdefault(due, None)
    editors = []
    for number, game in sorted(games.items()):
        is_opened = bool(opened and opened.number == number)
        chosen = opened if opened and is_opened else GAME_FORMS["score"](match, number)
        editors.append((number, game, chosen, is_opened or not (game and game.counted)))
    in_force = {game.number: version_of(game.sheet, match) for game in match.games}
    context = {
        "match": match,
        "clock": match_clock(request.tournament, match),
        "editors": editors,
        "objections": [
            Objection(flag, in_force.get(flag.game_number or 0), version_of(flag.sheet, match) if flag.sheet else None)
            for flag in match.flags
        ],
        "versions": turning_points(versions(match)),
        "in_force": {game.number: game.sheet_id for game in match.games},
    }
    return render(request, "desk/match.html", context)
