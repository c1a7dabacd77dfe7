"""The floor's buttons. Each does one thing that another button can undo, and goes back to where it was pressed."""

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils import timezone
from django.views.decorators.http import require_POST

from sevenmarks.desk.confirming import Question, confirm, confirm_if_redrawn
from sevenmarks.web.access import DeskRequest, directing, go_back
from sevenmarks.web.forms import Line, Number, read_form
from tournaments.actions.advancing import advance, make_draw
from tournaments.actions.breaks import pause_calling
from tournaments.actions.flags import accept_games
from tournaments.actions.pace import MOST_EXTRA_MINUTES, add_time, announce, pause_clocks
from tournaments.actions.taking_back import take_back
from tournaments.formats.wording import counted
from tournaments.models import Location, Tournament
from tournaments.models.events import LONGEST_ANNOUNCEMENT
from tournaments.queries.forecast import SHORTEST_GAME
from tournaments.queries.steps_back import steps_back


class StepForm(forms.Form):
    step = forms.CharField()


class MinutesForm(forms.Form):
    minutes = Number(min_value=-MOST_EXTRA_MINUTES, max_value=MOST_EXTRA_MINUTES)


class AnnouncementForm(forms.Form):
    text = Line(max_length=LONGEST_ANNOUNCEMENT, required=False)


@require_POST
@directing
def draw(request: DeskRequest, tournament: Tournament) -> HttpResponse:
    make_draw(tournament, request.actor)
    messages.success(request, "The draw is made. Nothing is called until you start play.")
    return redirect("desk:floor", tournament.slug)


@require_POST
@directing
def step(request: DeskRequest, tournament: Tournament) -> HttpResponse:
    expected = read_form(StepForm, request)["step"]
    advance(tournament, request.actor, expected=expected, anyway="anyway" in request.GET)
    return redirect("desk:floor", tournament.slug) if "anyway" in request.GET else go_back(request)


@require_POST
@directing
def move_on(request: DeskRequest, tournament: Tournament) -> HttpResponse:
    """A second press lands on the button for the round after, so a round that has only just begun is asked about."""
    expected = read_form(StepForm, request)["step"]
    just_called = tournament.matches.filter(
        location=Location.TABLE, round__started_at__gt=timezone.now() - SHORTEST_GAME
    )
    note = "The round in play began less than five minutes ago. Its scores would be owed."
    question = Question("Move the hall on already?", "Move on", note=note, asks_why=False)
    return confirm(
        request,
        question,
        lambda *_: advance(tournament, request.actor, expected=expected, move_on=True),
        ask=just_called.exists(),
    )


@require_POST
@directing
def step_back(request: DeskRequest, tournament: Tournament) -> HttpResponse:
    stage = get_object_or_404(tournament.stages, key=request.GET["only"]) if "only" in request.GET else None
    expected = read_form(StepForm, request)["step"]

    def action(*_: object) -> str:
        take_back(tournament, request.actor, stage=stage, expected=expected)
        return f"{tournament.changes.latest('revision').summary}."

    what = next((step.what for step in steps_back(tournament, stage) if step.token == expected), "this step")
    return confirm_if_redrawn(request, Question(f"Take back {what}?", "Take it back", asks_why=False), action)


@require_POST
@directing
def accept(request: DeskRequest, tournament: Tournament) -> HttpResponse:
    games = accept_games(tournament, request.actor)
    messages.success(request, f"Accepted {counted(games, 'finished game')}.")
    return go_back(request)


@require_POST
@directing
def clock(request: DeskRequest, tournament: Tournament) -> HttpResponse:
    if "minutes" in request.POST:
        add_time(tournament, read_form(MinutesForm, request)["minutes"], request.actor)
    else:
        pause_clocks(tournament, request.actor, paused="pause" in request.POST)
    return go_back(request)


@require_POST
@directing
def calling(request: DeskRequest, tournament: Tournament) -> HttpResponse:
    pause_calling(tournament, request.actor, paused="pause" in request.POST)
    return go_back(request)


@require_POST
@directing
def announcement(request: DeskRequest, tournament: Tournament) -> HttpResponse:
    announce(tournament, read_form(AnnouncementForm, request)["text"], request.actor)
    return go_back(request)
