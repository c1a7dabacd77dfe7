"""Anything with consequences shows them first: the same form is then sent again, with the director's choice."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.html import format_html

from players.names import tidy
from sevenmarks.addresses import hall_address
from sevenmarks.desk.access import DeskRequest
from sevenmarks.printing.outdated import outdated
from tournaments.actions.previews import preview
from tournaments.actions.resolving import Later
from tournaments.formats.wording import counted
from tournaments.models.results import LONGEST_REASON
from tournaments.queries.consequences import Consequences
from tournaments.refusals import Conflict

# Given the choice for later matches, and the reason.
Action = Callable[[Later | None, str], object]
PLAINLY = "yes"
NOT_RESENT = ("csrfmiddlewaretoken", "confirmed", "reason")


@dataclass(frozen=True)
class Option:
    value: str
    button: str
    explanation: str
    consequences: Consequences


LATER_WORDS = {
    Later.KEEP: ("Keep later matches as they are", "Those who sat down stay there, and their scores stand."),
    Later.REPLAY: (
        "Replay with the right teams",
        "The right teams are called. Any scores there are set aside, and come back if you undo this.",
    ),
}


@dataclass(frozen=True)
class Question:
    """`done` is the message afterwards, on the page `then`. Cancelling goes there too."""

    title: str
    button: str
    done: str
    then: str
    note: str = ""
    asks_why: bool = True
    laters: Sequence[Later] = tuple(Later)


def confirm(request: DeskRequest, question: Question, action: Action, *, ask: bool = True) -> HttpResponse:
    """Without `ask`, the director is stopped only by later matches. Any other refusal is for the caller to show."""
    answer = request.POST.get("confirmed", "" if ask else PLAINLY)
    reason = tidy(request.POST.get("reason", ""))[:LONGEST_REASON]
    try:
        if answer:
            action(next((later for later in question.laters if later == answer), None), reason)
            messages.success(request, question.done)
            if "confirmed" in request.POST and request.is_director:
                _point_to_reprints(request)
            return redirect(question.then)
        options = [Option(PLAINLY, question.button, "", preview(request.tournament, partial(action, None, "")))]
    except Conflict as refusal:
        if refusal.code != "affects_later_play" or not request.is_director:
            raise
        options = [
            Option(later, *LATER_WORDS[later], preview(request.tournament, partial(action, later, "")))
            for later in question.laters
        ]
    resent = [(name, each) for name, values in request.POST.lists() if name not in NOT_RESENT for each in values]
    context = {"question": question, "options": options, "resent": resent, "reason": reason}
    return render(request, "desk/confirm.html", context)


def _point_to_reprints(request: DeskRequest) -> None:
    tournament = request.tournament
    stale = outdated(tournament, hall_address(request, tournament))
    kinds = ((stale.cards, f"{tournament.noun} card"), (stale.sheets, "score sheet"))
    if what := " and ".join(counted(len(pieces), kind) for pieces, kind in kinds if pieces):
        page = reverse("printing:page", args=[tournament.slug])
        messages.warning(request, format_html('The paper is now out of date. <a href="{}">Reprint {}</a>.', page, what))
