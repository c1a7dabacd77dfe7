"""House rules, asked in the players' words."""

from typing import Any

from django import forms

from scoring.errors import Impossible
from scoring.notation import read_rules, write_rules
from scoring.rules import USUAL_TARGET, AllPass, BigSet, BothOut, NelloDoubles, Rules, Scoring, Special
from sevenmarks.web.editing import EditForm
from sevenmarks.web.forms import Buttons, Number, named
from tournaments.formats.wording import counted

MOST_LEAST_MARKS_OFFERED = 4


def _special(label: str) -> forms.TypedChoiceField:
    marks = [(count, counted(count, "mark")) for count in range(1, MOST_LEAST_MARKS_OFFERED + 1)]
    return forms.TypedChoiceField(
        label=f"{label}: the least bid", choices=[(0, "Not played"), *marks], coerce=int, widget=forms.RadioSelect
    )


class RulesForm(EditForm):
    scoring = Buttons(
        label="How are games scored?",
        choices=named(Scoring, "Marks, to 7", "Points, to 250"),
        error_messages={"required": "Choose marks or points."},
    )
    all_pass = Buttons(
        label="If the first three pass", choices=named(AllPass, "The shaker must bid", "The shaker may pass too")
    )
    nello = _special("Nello")
    nello_doubles = Buttons(label="Doubles in nello", choices=named(NelloDoubles, "Their own suit", "High", "Low"))
    nello_stuck_only = forms.BooleanField(label="Only a stuck shaker may bid nello", required=False)
    splash = _special("Splash")
    plunge = _special("Plunge")
    sevens = _special("Sevens")
    target = Number(label="Game is", required=False, min_value=1, help_text="Leave it empty for 7 marks or 250 points.")
    win_by = forms.TypedChoiceField(
        label="In marks, win by", choices=[(1, "1"), (2, "2"), (3, "3")], coerce=int, widget=forms.RadioSelect
    )
    big_set = Buttons(
        label="In points, when a bid of 42 or more is set, the defenders score",
        choices=named(BigSet, "The bid plus what they took", "The bid alone"),
    )
    both_out = Buttons(
        label="In points, if both sides go out on one hand",
        choices=named(BothOut, "The bidders win", "The higher total wins"),
    )

    rules: Rules

    @staticmethod
    def initial_for(rules: Rules) -> dict[str, Any]:
        least = {str(special): rules.least_marks(special) or 0 for special in Special}
        target = None if rules.target == USUAL_TARGET[rules.scoring] else rules.target
        return {**write_rules(rules), **least, "target": target}

    @property
    def finer_points(self) -> list[forms.BoundField]:
        return [field for field in self if field.name != "scoring"]

    def clean(self) -> None:
        if not self.errors:
            least = {str(special): self.cleaned_data[special] or None for special in Special}
            try:
                self.rules = read_rules({**self.cleaned_data, **least})
            except Impossible as error:
                raise forms.ValidationError(str(error).replace("“target”", "The length of a game")) from None
