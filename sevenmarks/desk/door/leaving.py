"""A team that gives its place to an alternate, or that should never have been entered."""

from django import forms
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from sevenmarks.desk.confirming import Question, confirm, confirm_entry
from sevenmarks.web.access import DeskRequest, directing
from sevenmarks.web.forms import Number, read_form
from tournaments.actions.alternates import bring_in_alternate
from tournaments.actions.removing import enter_again, remove_entry
from tournaments.actions.resolving import Later
from tournaments.limits import MOST_ENTRIES
from tournaments.models import Tournament
from tournaments.refusals import BadInput


class AlternateForm(forms.Form):
    stage = forms.SlugField()
    alternate = Number(min_value=1, max_value=MOST_ENTRIES, error_messages={"required": "Type the alternate’s number."})
    gone_home = forms.BooleanField(required=False)


@require_POST
@directing
def alternate(request: DeskRequest, tournament: Tournament, number: int) -> HttpResponse:
    out, given = get_object_or_404(tournament.entries, number=number), read_form(AlternateForm, request)
    stage = get_object_or_404(tournament.stages, key=given["stage"])
    if (comer := tournament.entries.filter(number=given["alternate"]).first()) is None:
        raise BadInput("no_such_team", f"There is no {tournament.noun} {given['alternate']}.")
    question = Question(
        title=f"Bring in {comer.shown_name} for {out.shown_name}?",
        button="Bring them in",
        done=f"{comer.shown_name} are in {stage.lower_name}.",
        then=reverse("desk:team", args=[tournament.slug, comer.number]),
        note=f"{out.shown_name} {'are withdrawn' if given['gone_home'] else 'stand down'}, and can be brought back.",
        laters=[Later.REPLAY],
    )

    def action(later: Later | None, why: str) -> None:
        chosen = {"gone_home": given["gone_home"], "replay": bool(later)}
        bring_in_alternate(stage, out, request.actor, alternate=comer, reason=why, **chosen)

    return confirm(request, question, action)


@require_POST
@directing
def remove(request: DeskRequest, tournament: Tournament, number: int) -> HttpResponse:
    then = reverse("desk:teams", args=[tournament.slug])
    if (entry := tournament.entries.filter(number=number).first()) is None:
        return redirect(then)
    note = "For an entry that was a mistake. Its card stops working. You can enter it again from the history."
    question = Question(f"Remove {entry.shown_name}?", "Remove them", f"Removed {entry.shown_name}.", then, note)
    return confirm(request, question, lambda _, why: remove_entry(entry, request.actor, why))


@require_POST
@directing
def again(request: DeskRequest, tournament: Tournament, number: int) -> HttpResponse:
    """`number` is the revision that removed them."""

    def action(*_: object) -> str:
        entry = enter_again(tournament, number, request.actor)
        return f"{entry.shown_name} are entered again, as number {entry.number}. They need a new card."

    return confirm_entry(request, action)
