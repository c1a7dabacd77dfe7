"""A game as the desk types it: a final score, a whole sheet, or a forfeit."""

from abc import abstractmethod
from dataclasses import replace
from typing import Any
from uuid import uuid4

from django import forms

from scoring.errors import Impossible
from scoring.notation import read_content, write_content
from scoring.notation.hands import LONGEST_PENALTY_REASON, read_hand
from scoring.reconcile import score_alike
from scoring.sheets import Content, FinalScore, HandByHand, result
from scoring.shorthand import read_lines, write_line
from scoring.sides import BySide, Side
from sevenmarks.web.forms import Buttons, Line, Number
from tournaments.actions.sheets import Offer
from tournaments.models import Game
from tournaments.queries.matches import MatchView

LONGEST_TYPED_SHEET = 10_000
HIGHEST_TYPED_SCORE = 9999
NOT_A_SCORE = {"required": "Type a score for each side.", "invalid": "A score is a whole number."}


class GameForm(forms.Form):
    """The hidden fields say what the typist was looking at, so that nobody overwrites a score they have not seen."""

    kind: str
    id = forms.UUIDField(widget=forms.HiddenInput, initial=uuid4)
    based_on = forms.UUIDField(widget=forms.HiddenInput, required=False)
    sitting = forms.IntegerField(widget=forms.HiddenInput, min_value=1)

    content: Content

    def __init__(self, match: MatchView, number: int, data: Any = None) -> None:
        self.match, self.number, self.rules = match, number, match.rules
        self.game: Game | None = next((game for game in match.games if game.number == number), None)
        self.in_force = read_content(self.game.sheet.content, self.rules) if self.game else None
        seen = {"based_on": self.game and self.game.sheet_id, "sitting": match.sitting}
        super().__init__(data, initial={**seen, **self.typed_so_far()}, auto_id=f"{self.kind}-{number}-%s")

    def typed_so_far(self) -> dict[str, object]:
        return {}

    @abstractmethod
    def read(self) -> Content: ...

    def clean(self) -> None:
        if not self.errors:
            try:
                self.content = self.read()
                result(self.content, self.rules)
            except Impossible as error:
                raise forms.ValidationError(str(error)) from None

    @property
    def offer(self) -> Offer:
        seen = self.cleaned_data
        return Offer(seen["id"], self.number, write_content(self.content), seen["based_on"], sitting=seen["sitting"])

    @property
    def side_names(self) -> list[tuple[str, str]]:
        return [(side, self.match.sides[side].name) for side in Side]


class FinalScoreForm(GameForm):
    kind = "score"
    a = Number(min_value=0, max_value=HIGHEST_TYPED_SCORE, error_messages=NOT_A_SCORE)
    b = Number(min_value=0, max_value=HIGHEST_TYPED_SCORE, error_messages=NOT_A_SCORE)
    by_clock = forms.BooleanField(label="The clock ended it", required=False)
    winner = Buttons(label="If both sides went out, who bid the last hand?", required=False)

    def __init__(self, match: MatchView, number: int, data: Any = None) -> None:
        super().__init__(match, number, data)
        for side, name in self.side_names:
            self.fields[side].label = name
        self.fields["a"].widget.attrs["autofocus"] = not (self.game or match.flags)
        self.fields["winner"].choices = self.side_names  # type: ignore[attr-defined]

    def read(self) -> Content:
        typed = self.cleaned_data
        winner = Side(typed["winner"]) if typed["winner"] else None
        final = FinalScore(BySide(typed["a"], typed["b"]), winner, typed["by_clock"])
        # Where the paper only confirms what a phone recorded, the phone's hands are kept.
        if isinstance(self.in_force, HandByHand) and result(self.in_force, self.rules).score == final.score:
            hands = replace(self.in_force, by_clock=final.by_clock)
            return hands if score_alike(hands, final, self.rules) else final
        return final


class HandsForm(GameForm):
    kind = "hands"
    lines = forms.CharField(
        label="One hand on each line",
        required=False,
        max_length=LONGEST_TYPED_SHEET,
        widget=forms.Textarea(attrs={"rows": 12, "spellcheck": "false", "data-hands": True}),
    )
    by_clock = forms.BooleanField(label="The clock ended it", required=False)

    def typed_so_far(self) -> dict[str, object]:
        if not isinstance(self.in_force, HandByHand):
            return {}
        lines = "".join(f"{write_line(hand)}\n" for hand in self.in_force.hands)
        return {"lines": lines, "by_clock": self.in_force.by_clock}

    def read(self) -> Content:
        """A line that is left as it was keeps what the shorthand cannot say, such as who bid."""
        earlier = self.in_force if isinstance(self.in_force, HandByHand) else HandByHand()
        typed = read_lines(self.cleaned_data["lines"], self.rules)
        hands = tuple(
            earlier.hands[index]
            if earlier.hands[index:] and write_line(earlier.hands[index]) == write_line(hand)
            else hand
            for index, hand in enumerate(typed)
        )
        return replace(earlier, hands=hands, by_clock=self.cleaned_data["by_clock"])


class ForfeitForm(GameForm):
    kind = "forfeit"
    by = Buttons(label="Who gives up the match?", error_messages={"required": "Choose who forfeits."})

    def __init__(self, match: MatchView, number: int, data: Any = None) -> None:
        super().__init__(match, number, data)
        self.fields["by"].choices = [*self.side_names, ("both", "Neither side came")]  # type: ignore[attr-defined]
        if match.is_series:
            self.fields["by"].label = "Who forfeits?"
            self.fields["this_game_only"] = forms.BooleanField(
                label="This game only: the match goes on", required=False
            )

    def read(self) -> Content:
        typed = self.cleaned_data
        return read_content({"forfeit": typed["by"], "this_game_only": typed.get("this_game_only")}, self.rules)


class PenaltyForm(GameForm):
    kind = "penalty"
    against = Buttons(label="Against whom?", error_messages={"required": "Choose who is penalised."})
    amount = Number(min_value=1, max_value=HIGHEST_TYPED_SCORE, error_messages={"required": "Type how many."})
    why = Line(
        label="What for?", max_length=LONGEST_PENALTY_REASON, help_text="Such as “10 minutes late”. Phones show it."
    )

    def __init__(self, match: MatchView, number: int, data: Any = None) -> None:
        super().__init__(match, number, data)
        self.fields["against"].choices = self.side_names  # type: ignore[attr-defined]
        self.fields["amount"].label = f"{self.rules.scoring.capitalize()} to the other side"

    def read(self) -> Content:
        typed, so_far = self.cleaned_data, self.in_force or HandByHand()
        if not isinstance(so_far, HandByHand) or result(so_far, self.rules).is_finished:
            raise Impossible("This game is over. Correct its score instead.")
        given = {"penalty": "director", "against": typed["against"], "amount": typed["amount"], "reason": typed["why"]}
        return replace(so_far, hands=(*so_far.hands, read_hand(given, self.rules)))


class ClearForm(GameForm):
    kind = "clear"

    def read(self) -> Content:
        return HandByHand()


GAME_FORMS = {form.kind: form for form in (FinalScoreForm, HandsForm, ForfeitForm, PenaltyForm, ClearForm)}
