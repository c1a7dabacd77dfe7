"""Closing qualifying. Ties, who is staying and how many go through are one form, and any button saves them all."""

from collections.abc import Sequence
from hashlib import blake2b

from django import forms
from django.contrib import messages
from django.http import HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render

from scoring.errors import Impossible
from sevenmarks.desk.tie_forms import rulings_in, ties_to_number
from sevenmarks.web.access import DeskRequest, directing
from sevenmarks.web.editing import EditForm
from sevenmarks.web.forms import Number, Ticks, errors_of
from tournaments.actions.acting import locked
from tournaments.actions.advancing import advance
from tournaments.actions.plans import change_cut
from tournaments.actions.rulings import rule_on_tie, set_leaving
from tournaments.limits import MOST_ENTRIES
from tournaments.models import Tournament
from tournaments.queries.attention import flagged_matches
from tournaments.queries.cuts import field_for, ties_at_cut
from tournaments.queries.standings import Cut, Row, Standings, standings
from tournaments.queries.steps import Step, StepKind, next_steps
from tournaments.refusals import BadInput, Conflict, Refusal

CHANGED = "The standings changed while this page was open, so nothing was saved. Look at them again."


class CutForm(EditForm):
    def __init__(self, data: QueryDict | None, table: Standings, step: Step) -> None:
        super().__init__(data)
        due = [cut for cut in table.cuts if cut.stage in step.feeds]
        lower = (row for cut in due if cut.first > 1 for row in table.rows[cut.first - 1 : cut.last])
        self.may_leave = sorted((row for row in lower if not row.team.is_withdrawn), key=lambda row: row.team.number)
        self.fields["staying"] = Ticks(
            coerce=int,
            required=False,
            choices=[(row.team.number, f"{row.team.number_tag} {row.team.name}") for row in self.may_leave],
            initial=[row.team.number for row in self.may_leave if not row.is_leaving],
        )
        self.cuts = [cut for cut in due if cut.first == 1 or cut is not table.cuts[-1]]
        for cut in self.cuts:
            label = f"{table.stage.entrant_noun.capitalize()}s in the {cut.stage.lower_name}"
            self.fields[f"size-{cut.stage.key}"] = Number(
                label=label, min_value=2, max_value=MOST_ENTRIES, initial=cut.size, required=False
            )

    @property
    def sizes(self) -> list[forms.BoundField]:
        return [self[f"size-{cut.stage.key}"] for cut in self.cuts]

    @property
    def resized(self) -> list[tuple[Cut, int]]:
        typed = ((cut, self.cleaned_data[f"size-{cut.stage.key}"]) for cut in self.cuts)
        return [(cut, size) for cut, size in typed if size and size != cut.size]

    def leaving(self, rows: Sequence[Row]) -> list[int]:
        staying = self.cleaned_data["staying"]
        return [
            row.team.number
            for row in rows
            if (row.team.number not in staying if row in self.may_leave else row.is_leaving)
        ]


@directing
def cut(request: DeskRequest, tournament: Tournament, key: str) -> HttpResponse:
    stage, complaint = get_object_or_404(tournament.stages, key=key), ""
    step = next((each for each in next_steps(tournament, stage) if each.kind is StepKind.CUT), None)
    # Pressed again, a button that seeds one part must not seed the others.
    if step is None or request.POST.get("only") not in (None, *(fed.key for fed in step.feeds)):
        return redirect("desk:floor", tournament.slug)
    if request.method == "POST":
        try:
            with locked(tournament):
                return _save(request, step)
        except (Refusal, Impossible) as refusal:
            complaint = getattr(refusal, "reason", str(refusal))
            stage.refresh_from_db()
    table = standings(stage, as_closed=True)
    context = {
        "step": step,
        "table": table,
        "form": CutForm(request.POST or None, table, step),
        "seen": _seen(table),
        "complaint": complaint,
        "flagged": [match for match in flagged_matches(tournament) if match.stage == stage],
        "ties": ties_to_number(_open_ties(table), request.POST.dict(), at_cut_of=table),
        "fields": [(fed, len(field_for(fed, table))) for fed in step.feeds],
    }
    return render(request, "desk/floor/cut.html", context)


def _seen(table: Standings) -> str:
    order = [(row.rank, row.team.number, row.team.is_withdrawn) for row in table.rows]
    return blake2b(repr((order, [(cut.first, cut.last) for cut in table.cuts])).encode(), digest_size=12).hexdigest()


def _open_ties(table: Standings) -> list[list[Row]]:
    return [] if table.stage.closed_at else ties_at_cut(table)


def _save(request: DeskRequest, step: Step) -> HttpResponse:
    tournament, stage, typed = request.tournament, step.stage, request.POST
    table = standings(stage, as_closed=True)
    if typed.get("seen") != _seen(table):
        raise Conflict("stale_preview", CHANGED)
    if not (form := CutForm(typed, table, step)).is_valid():
        raise BadInput("invalid", errors_of(form))
    set_leaving(stage, form.leaving(table.rows), request.actor)
    for order, reason in rulings_in(typed.dict()):
        rule_on_tie(stage, order, request.actor, reason=reason)
    for resized, size in form.resized:
        change_cut(resized.stage, size, request.actor)
    shown, left = (_numbers(_open_ties(each)) for each in (table, standings(stage, as_closed=True)))
    if "save" in typed:
        messages.success(request, "Saved. Nothing is seeded yet.")
    elif not left <= shown:
        messages.warning(request, "Saved, but nothing is seeded yet: the cut now falls inside a tie.")
    else:
        only = next((fed for fed in step.feeds if fed.key == typed.get("only")), stage)
        advance(tournament, request.actor, stage=only, draw_lots=True, expected=step.token)
        return redirect("desk:floor", tournament.slug)
    return redirect(request.path)


def _numbers(ties: Sequence[Sequence[Row]]) -> set[int]:
    return {row.team.number for tie in ties for row in tie}
