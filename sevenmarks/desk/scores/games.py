"""Entering, correcting and restoring one game, on its match's page."""

from dataclasses import replace
from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import Http404, HttpResponse, HttpResponseRedirect
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from sevenmarks.desk.confirming import Question, confirm
from sevenmarks.desk.scores.forms import GAME_FORMS, GameForm, HandsForm
from sevenmarks.desk.scores.matches import found_match, match_address, show_match
from sevenmarks.showing.read_back import read_back, read_sheet
from sevenmarks.web.access import DeskRequest, directing, helping
from sevenmarks.web.forms import read_form
from tournaments.actions.acting import locked
from tournaments.actions.resolving import Later
from tournaments.actions.sheets import restore_sheet, submit_sheet
from tournaments.models import Location, Match, Progress, Tournament
from tournaments.queries.history import version_of
from tournaments.queries.matches import MatchView, match_views
from tournaments.refusals import Conflict, Refusal


class RestoreForm(forms.Form):
    based_on = forms.UUIDField(required=False)


def what_stands(match: MatchView, number: int) -> str:
    """For a typist whose form has gone stale."""
    game = next((game for game in match.games if game.number == number), None)
    if game is None:
        return "This game now has no score."
    return f"{version_of(game.sheet, match).sender} has entered: {read_sheet(game.sheet, match).outcome}"


def calls_after(match: Match) -> list[str]:
    """The matches that this one's end has given a table, for a typist who also holds the microphone."""
    ended = Match.objects.filter(pk=match.pk).values("finished_at")
    called = match.tournament.matches.filter(
        called_at__in=ended, location=Location.TABLE, progress=Progress.UNSCORED, needs_table=True
    )
    return [
        f"Call to table {each.table}: {each.sides.a.name} against {each.sides.b.name}." for each in match_views(called)
    ]


@helping
def game(request: DeskRequest, tournament: Tournament, match_id: UUID, number: int, kind: str) -> HttpResponse:
    match, view = found_match(tournament, match_id)
    if kind not in GAME_FORMS or not 1 <= number <= view.best_of:
        raise Http404
    if request.method != "POST":
        return show_match(request, view, GAME_FORMS[kind](view, number))
    form = GAME_FORMS[kind](view, number, request.POST)
    if not form.is_valid():
        return show_match(request, view, form)
    outcome = read_back(form.content, view).outcome
    was = read_sheet(form.game.sheet, view).outcome if form.game and form.game.accepted_by else ""
    then = reverse("desk:scores", args=[tournament.slug]) if "pile" in request.GET else match_address(request, view)
    is_ruling = form.kind in ("forfeit", "penalty")
    title = "Correct this game?" if was else f"Record this {form.kind if is_ruling else 'score'}?"
    question = Question(title, "Save it", f"Saved. {outcome}", then, f"Was: {was} Now: {outcome}" if was else outcome)

    question = replace(question, asks_why=form.kind != "penalty")

    def save(later: Later | None, reason: str) -> None:
        reason = reason or form.cleaned_data.get("why", "")
        submit_sheet(match, replace(form.offer, later=later, reason=reason), request.actor)

    try:
        is_second_press = match.sheets.filter(pk=form.offer.id).exists()
        ask = bool(was or is_ruling or view.stage.closed_at) and not is_second_press
        response = confirm(request, question, save, ask=ask)
    except Refusal as refusal:
        return show_match(request, *_refused(request, form, refusal))
    if isinstance(response, HttpResponseRedirect) and not was:
        for call in calls_after(match):
            messages.info(request, call)
    return response


@require_POST
@helping
def hands_read_back(request: DeskRequest, tournament: Tournament, match_id: UUID, number: int) -> HttpResponse:
    view = found_match(tournament, match_id)[1]
    form = HandsForm(view, number, request.POST)
    sheet = read_back(form.content, view) if form.is_valid() else None
    return render(request, "desk/scores/parts/read_back.html", {"form": form, "sheet": sheet})


@require_POST
@directing
def restore(request: DeskRequest, tournament: Tournament, match_id: UUID, sheet_id: UUID) -> HttpResponse:
    match, view = found_match(tournament, match_id)
    sheet = get_object_or_404(match.sheets, pk=sheet_id)
    outcome, seen = read_sheet(sheet, view).outcome, read_form(RestoreForm, request)["based_on"]
    question = Question("Use this version?", "Use it", f"Saved. {outcome}", match_address(request, view), outcome)
    counted = any(
        game.accepted_by and game.sheet_id != sheet_id for game in view.games if game.number == sheet.game_number
    )

    def save(later: Later | None, reason: str) -> None:
        with locked(tournament):
            # A phone that plays on in a dispute raises a new flag with each hand, and those hands would be dropped.
            raised = map(str, match.flags.filter(lowered_at=None).values_list("pk", flat=True))
            if request.GET.get("flag") not in (None, *raised):
                raise Conflict("stale", "This game has changed since you opened the page. Look again before choosing.")
            restore_sheet(sheet, request.actor, later=later, reason=reason, based_on=seen)

    return confirm(request, question, save, ask=counted or bool(view.stage.closed_at))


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
    elif refusal.code == "id_reused":
        detail = f"Not saved again, since this page has been sent once already. {what_stands(view, form.number)}"
    again = type(form)(view, form.number, typed)
    again.add_error(None, detail)
    return view, again
