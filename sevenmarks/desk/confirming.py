"""Anything with consequences shows them first: the same form is then sent again, with the director's choice."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.html import format_html

from players.names import tidy
from sevenmarks.desk.tie_forms import ties_to_number
from sevenmarks.printing.outdated import outdated
from sevenmarks.web.access import DeskRequest, came_from
from sevenmarks.web.addresses import hall_address
from tournaments.actions.acting import locked
from tournaments.actions.previews import StalePreview, as_seen, preview
from tournaments.actions.reseeding import Reseeding, then_reseed
from tournaments.actions.resolving import Later
from tournaments.models.results import LONGEST_REASON
from tournaments.queries.consequences import Consequences
from tournaments.queries.drift import Drift, open_drifts
from tournaments.queries.teams import is_drawn, where_is
from tournaments.refusals import Conflict

# Given the choice for later matches, and the reason. Any words that it gives are the message afterwards.
Action = Callable[[Later | None, str], object]
PLAINLY, OTHERWISE = "yes", "otherwise"
NOT_RESENT = ("csrfmiddlewaretoken", "confirmed", "reason", "seen", "back")
LATER_WORDS = {
    Later.KEEP: ("Keep later matches as they are", "Those who sat down stay there, and their scores stand."),
    Later.REPLAY: (
        "Replay with the right teams",
        "The right teams are called. Any scores there are set aside, and come back if you undo this.",
    ),
}
SEEDING_WORDS = {
    Reseeding.KEEP: ("Keep the seeding", "Nobody moves. You can change your mind from the standings."),
    Reseeding.SWAP: ("Exchange those teams", "Each takes the other’s seed, and nobody else moves."),
    Reseeding.ALL: ("Seed everyone again", "Every team gets the seed that the corrected standings give it."),
}


@dataclass(frozen=True)
class Option:
    value: str
    button: str
    explanation: str
    consequences: Consequences


@dataclass(frozen=True)
class Way:
    button: str
    explanation: str
    action: Action


@dataclass(frozen=True)
class Question:
    """`done` is the message afterwards, on the page `then`: by default, the one left. Cancelling goes there too."""

    title: str
    button: str
    done: str = ""
    then: str = ""
    note: str = ""
    asks_why: bool = True
    laters: Sequence[Later] = tuple(Later)
    # One that an earlier correction left, which is then all that is asked about.
    drift: Drift | None = None
    # Offered beside the plain answer.
    other_way: Way | None = None


def confirm(request: DeskRequest, question: Question, action: Action, *, ask: bool = True) -> HttpResponse:
    """Without `ask`, the director is stopped only by later matches. Any other refusal is for the caller to show."""
    answer, is_stale = request.POST.get("confirmed", "" if ask else PLAINLY), False
    try:
        if answer:
            return _carry_out(request, question, action, answer)
    except Conflict as refusal:
        if not (isinstance(refusal, StalePreview) or _wants_a_choice(request, refusal)):
            raise
        is_stale = "confirmed" in request.POST
    return _ask(request, question, action, is_stale)


def confirm_if_redrawn(request: DeskRequest, question: Question, action: Action) -> HttpResponse:
    """For what is a matter of course, unless it changes who plays whom, where, or by what rules."""
    tournament = request.tournament
    if "confirmed" not in request.POST:
        with locked(tournament):
            if not (is_drawn(tournament) and preview(tournament, partial(action, None, "")).changes_play):
                return confirm(request, question, action, ask=False)
    return confirm(request, question, action)


def confirm_entry(request: DeskRequest, action: Action, done: str = "", then: str = "") -> HttpResponse:
    """For every way of joining the field."""
    question = Question("Fit them into the draw?", "Fit them in", done, then, "The draw has been made.", asks_why=False)
    return confirm_if_redrawn(request, question, action)


def confirm_player(
    request: DeskRequest, name: str, action: Action, then: str, done: str = "", *, leaves_the_hat: bool = False
) -> HttpResponse:
    """For adding one person to the event, who would become a second on the roster if they are here already."""
    where = where_is(request.tournament, name, or_in_the_hat=not leaves_the_hat)
    note = f"{name} is already {where}. Go on only if this is a different person."
    question = Question("Someone else of that name?", "Yes, a different person", done, then, note, asks_why=False)
    return confirm(request, question, action, ask=bool(where))


def _wants_a_choice(request: DeskRequest, refusal: Conflict) -> bool:
    return refusal.code == "affects_later_play" and request.is_director


def _reason(request: DeskRequest) -> str:
    return tidy(request.POST.get("reason", ""))[:LONGEST_REASON]


def _as_chosen(request: DeskRequest, question: Question, action: Action, answer: str) -> Callable[[], object]:
    if question.other_way and answer == OTHERWISE:
        action = question.other_way.action
    how, _, key = answer.partition("/")
    if key and how in list(Reseeding) and request.is_director:
        stage, why = get_object_or_404(request.tournament.stages, key=key), _reason(request)
        return partial(then_reseed, stage, Reseeding(how), request.actor, partial(action, None, why), why)
    return partial(action, next((later for later in question.laters if later == answer), None), _reason(request))


def _carry_out(request: DeskRequest, question: Question, action: Action, answer: str) -> HttpResponse:
    tournament, chosen = request.tournament, _as_chosen(request, question, action, answer)
    # The page sends what it showed for each of its options.
    shown = {value: seen for value, _, seen in (each.rpartition(" ") for each in request.POST.getlist("seen"))}
    outcome = as_seen(tournament, chosen, shown.get(answer, "")) if shown else chosen()
    if done := outcome if isinstance(outcome, str) else question.done:
        messages.success(request, done)
    if "confirmed" in request.POST:
        point_to_reprints(request)
        for tied in (each for each in open_drifts(tournament) if each.ties and request.is_director):
            return redirect("desk:reseed", tournament.slug, tied.table.stage.key)
    return redirect(question.then or came_from(request))


def _ask(request: DeskRequest, question: Question, action: Action, is_stale: bool) -> HttpResponse:
    def option(value: str, button: str, explanation: str = "") -> Option:
        return Option(
            value, button, explanation, preview(request.tournament, _as_chosen(request, question, action, value))
        )

    drift, is_later = question.drift, False
    try:
        options = [] if drift else [option(PLAINLY, question.button)]
        if way := question.other_way:
            options.append(option(OTHERWISE, way.button, way.explanation))
    except Conflict as refusal:
        if not (is_later := _wants_a_choice(request, refusal)):
            raise
        options = [option(later, *LATER_WORDS[later]) for later in question.laters]
    drift = drift or options[0].consequences.drift
    if drift and (drift.moves_anyone or not options):
        options = list(_seeding_options(drift, option))
    resent = [(name, each) for name, values in request.POST.lists() if name not in NOT_RESENT for each in values]
    context = {
        "question": question,
        "options": options,
        "drift": drift,
        "is_later": is_later,
        "is_stale": is_stale,
        "resent": [*resent, ("back", came_from(request))],
        "cancel": question.then or came_from(request),
        "reason": _reason(request),
        "ties": ties_to_number(question.drift.ties) if question.drift else [],
    }
    return render(request, "desk/confirm.html", context)


def _seeding_options(drift: Drift, option: Callable[[str, str, str], Option]) -> Iterator[Option]:
    is_on_offer = {
        Reseeding.KEEP: True,
        Reseeding.SWAP: bool(drift.crossings),
        Reseeding.ALL: drift.least_changed != drift.earned,
    }
    for how in filter(is_on_offer.get, Reseeding):
        # Teams cannot move into a later part that has itself been closed.
        with suppress(Conflict):
            yield option(f"{how}/{drift.table.stage.key}", *SEEDING_WORDS[how])


def point_to_reprints(request: DeskRequest) -> None:
    tournament = request.tournament
    if not (what := outdated(tournament, hall_address(request, tournament)).in_words(tournament.noun)):
        return
    if request.is_director:
        page = reverse("desk:printing:page", args=[tournament.slug])
        messages.warning(request, format_html('The paper is now out of date. <a href="{}">Reprint {}</a>.', page, what))
    else:
        messages.warning(request, f"The paper is now out of date. Ask the director to reprint {what}.")
