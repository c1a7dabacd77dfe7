"""Changing a match's table, its time, or who sits there."""

from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.views.decorators.http import require_POST

from sevenmarks.desk.confirming import Question, confirm
from sevenmarks.desk.floor.controls import MinutesForm
from sevenmarks.desk.scores.matches import found_match, match_address
from sevenmarks.web.access import DeskRequest, directing, go_back
from sevenmarks.web.forms import Number, read_form
from tournaments.actions.moving import move_match
from tournaments.actions.pace import add_time
from tournaments.actions.resolving import Later
from tournaments.actions.swapping import swap_teams
from tournaments.limits import MOST_ENTRIES, MOST_TABLES
from tournaments.models import Tournament
from tournaments.refusals import BadInput


class MoveForm(forms.Form):
    table = Number(min_value=1, max_value=MOST_TABLES)


class SwapForm(forms.Form):
    team = Number(min_value=1, max_value=MOST_ENTRIES, error_messages={"required": "Choose who moves."})
    other = Number(
        min_value=1,
        max_value=MOST_ENTRIES,
        error_messages={"required": "Type the other’s number."},
    )
    clear_scores = forms.BooleanField(required=False)


@require_POST
@directing
def move(request: DeskRequest, tournament: Tournament, match_id: UUID) -> HttpResponse:
    (match, view), table = found_match(tournament, match_id), read_form(MoveForm, request)["table"]
    title, done = f"Move this match to table {table}?", f"Moved to table {table}."
    question = Question(title, "Move it", done, match_address(request, view), asks_why=False)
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
        raise BadInput("no_such_team", f"There is no {tournament.noun} {given['other' if one else 'team']}.")
    question = Question(
        f"Swap {one.shown_name} with {other.shown_name}?",
        "Swap them",
        "Swapped.",
        match_address(request, view),
        laters=[Later.REPLAY],
    )
    clear = given["clear_scores"]
    return confirm(
        request,
        question,
        lambda later, why: swap_teams(
            view.round, one, other, request.actor, clear_scores=clear, replay=bool(later), reason=why
        ),
    )
