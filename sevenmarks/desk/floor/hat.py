"""Typing in a draw from a real hat."""

import re

from django import forms
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse

from sevenmarks.desk.confirming import Question, confirm
from sevenmarks.web.access import DeskRequest, directing
from sevenmarks.web.forms import refusals_shown_on
from tournaments.actions.hat_draws import type_draw
from tournaments.actions.resolving import Later
from tournaments.models import Round, Tournament
from tournaments.queries.hat_draws import lines_of, why_not_typed
from tournaments.queries.teams import teams
from tournaments.refusals import Conflict

LONGEST_TYPED_DRAW = 20_000


class HatForm(forms.Form):
    lines = forms.CharField(
        label="The numbers at each table, one table on each line",
        max_length=LONGEST_TYPED_DRAW,
        error_messages={"required": "Type the draw."},
        widget=forms.Textarea(attrs={"rows": 16, "spellcheck": "false", "autofocus": True}),
    )

    def clean_lines(self) -> list[list[int]]:
        lines = [re.findall(r"[0-9]+|[^\W\d]+", line) for line in self.cleaned_data["lines"].lower().splitlines()]
        lines = [[word for word in line if word not in ("v", "vs", "and", "bye")] for line in lines]
        if odd := next((word for line in lines for word in line if not re.fullmatch("[0-9]{1,6}", word)), None):
            raise forms.ValidationError(f"“{odd[:20]}” is not a number from a card.")
        return [list(map(int, line)) for line in lines if line]


@directing
def hat(request: DeskRequest, tournament: Tournament, key: str, number: int) -> HttpResponse:
    in_round = get_object_or_404(Round, stage__tournament=tournament, stage__key=key, number=number)
    if why := why_not_typed(in_round):
        raise Conflict("cannot_be_typed", why)
    if (form := HatForm(request.POST or None)).is_valid():
        then, lines = reverse("desk:games", args=[tournament.slug, key, number]), form.cleaned_data["lines"]
        question = Question(
            "Use this draw?", "Use it", "That is now the draw.", then, asks_why=False, laters=[Later.REPLAY]
        )
        with refusals_shown_on(form, "lines"):
            return confirm(
                request, question, lambda later, _: type_draw(in_round, lines, request.actor, replay=bool(later))
            )
    present = lines_of(in_round)
    typed = tournament.changes.filter(kind="hat", before__stage=key, before__round=number).last()
    drawn = {each for line in present for each in line}
    context = {
        "form": form,
        "round": in_round,
        "at_a_table": max(map(len, present)),
        "byes": sum(len(line) == 1 for line in present),
        "teams": [team for team in teams(tournament.pk).values() if team.number in drawn],
        "earlier": "\n".join(" ".join(map(str, line)) for line in typed.before["lines"])
        if typed and typed.before
        else "",
    }
    return render(request, "desk/floor/hat.html", context)
