"""One stage, asked in plain words. On screen it is a part of the day."""

from collections.abc import Sequence
from typing import Any

from django import forms

from scoring.notation.fields import Json
from scoring.notation.ranking import HIGHEST_CREDIT
from scoring.ranking import LOT, RULING, TIEBREAKS
from scoring.rules import Rules
from scoring.sheets import bye_score
from scoring.sides import Side
from scoring.wording import name_tiebreak
from sevenmarks.web.editing import EditForm
from sevenmarks.web.forms import Buttons, Line, Number
from tournaments.formats import FORMATS
from tournaments.formats.ranks import MOST_PORTIONS, Share
from tournaments.formats.stages import (
    LARGEST_GROUP,
    LONGEST_CLOCK,
    LONGEST_PART_CLOCK,
    LONGEST_SERIES,
    LONGEST_STAGE_NAME,
    MOST_DAYS_A_ROUND,
    MOST_ROUNDS,
)
from tournaments.limits import MOST_ENTRIES, MOST_TABLES

BY_RANK, BY_GROUP, BY_SHARE, LOSERS = "ranks", "groups", "share", "losers"
BY_RESULTS = [name for name in TIEBREAKS if name not in (RULING, LOT)]
LAST_ROUNDS = ("The final, or last round", "The round before it", "The one before that")
SERIES = [(games, "One game" if games == 1 else f"Best of {games}") for games in range(1, LONGEST_SERIES + 1, 2)]
PLAIN_OPTIONS = (
    "rounds",
    "group_size",
    "meetings",
    "any_order",
    "towns_apart",
    "third_place",
    "second_final",
    "days_a_round",
    "starts_on",
    "least_games",
)
WHO_FIELDS = ("who", "first", "last", "share", "shares")
FIXED_ONCE_DRAWN = ("format", "source", *WHO_FIELDS, "group_size", "meetings", "any_order", "towns_apart")
FIRST_ROUNDS = ("The first round", "The second", "The third")


def _tick(label: str, help_text: str = "") -> forms.BooleanField:
    return forms.BooleanField(label=label, help_text=help_text, required=False)


def _number(label: str, least: int, most: int, help_text: str = "") -> Number:
    return Number(label=label, min_value=least, max_value=most, help_text=help_text, required=False)


def _check_odd(games: int) -> None:
    if games % 2 == 0:
        raise forms.ValidationError("Type an odd number, such as 3.")


class PartForm(EditForm):
    """Its prefix is the stage's key. Answers that the chosen format has no use for are ignored."""

    name = Line(label="Its name", max_length=LONGEST_STAGE_NAME, error_messages={"required": "Type a name."})
    format = Buttons(
        label="How is it played?",
        choices=[(key, form.name) for key, form in FORMATS.items()],
        error_messages={"required": "Choose how it is played."},
    )
    who = Buttons(
        label="Who plays in it?",
        choices=[
            (BY_RANK, "Certain ranks"),
            (BY_GROUP, "Certain places in each group"),
            (Share.TOP.value, "The top 4, 8, 16 and so on, up to half the field"),
            (BY_SHARE, "An equal share of the field"),
            (Share.REST.value, "Everyone else"),
            (LOSERS, "Those who lose their first match"),
        ],
        error_messages={"required": "Choose who plays in it."},
    )
    first = _number("From", 1, MOST_ENTRIES)
    last = _number("down to", 1, MOST_ENTRIES)
    share = _number("Share number", 1, MOST_PORTIONS)
    shares = _number("out of", 1, MOST_PORTIONS)
    first_table = _number("From table", 1, MOST_TABLES)
    last_table = _number("to table", 1, MOST_TABLES)
    part_clock = _number(
        "Or minutes on one clock for all its games",
        1,
        LONGEST_PART_CLOCK,
        "Each match is then played as soon as its teams are free.",
    )
    level_games = _tick("A game that is level when time is called is neither won nor lost")
    rounds = _number("Rounds", 1, MOST_ROUNDS)
    group_size = _number("Teams in a group", 2, LARGEST_GROUP, "Leave it empty for everyone together.")
    meetings = forms.TypedChoiceField(
        label="Each pair meets",
        choices=[(1, "Once"), (2, "Twice"), (3, "3 times"), (4, "4 times")],
        coerce=int,
        widget=forms.RadioSelect,
    )
    any_order = _tick("A league: teams play in any order, at their own time")
    days_a_round = _number("In a league, days for each round", 1, MOST_DAYS_A_ROUND, "7 for a match a week.")
    starts_on = forms.CharField(
        label="Its first day",
        max_length=10,
        required=False,
        empty_value=None,
        help_text="Leave it empty for the day that you start it.",
        widget=forms.DateInput(attrs={"type": "date"}),
    )
    least_games = _number("The fewest games that win a prize", 1, MOST_ROUNDS)
    towns_apart = _tick("Keep teams from one town apart")
    third_place = _tick("Play a match for third place")
    second_final = _tick("Play a second final if the unbeaten team loses the first")
    best_of = forms.TypedChoiceField(label="A match is", choices=SERIES, coerce=int, widget=forms.RadioSelect)
    clock = _number("Minutes on the clock for a game", 1, LONGEST_CLOCK, "Leave it empty for no clock.")
    ruling = _tick("The director may rule on a tie before lots are drawn")
    capped = _tick("Cap each game’s score at the target")
    bye_is_nothing = _tick("A bye counts for nothing")
    bye_for = _number("A bye counts as a win of", 0, HIGHEST_CREDIT)
    bye_against = _number("to", 0, HIGHEST_CREDIT)
    forfeit_for = _number("A forfeit counts as a win of", 0, HIGHEST_CREDIT)
    forfeit_against = _number("to", 0, HIGHEST_CREDIT)

    def __init__(
        self, data: Any, key: str, initial: Json, rules: Rules, earlier: Sequence["PartForm"], *, is_drawn: bool
    ) -> None:
        super().__init__(data, prefix=key, initial=initial)
        self.key, self.rules, self.is_drawn, self.is_first = key, rules, is_drawn, not earlier
        for name in BY_RESULTS:
            label = name_tiebreak(name, rules)
            self.fields[f"rank_{name}"] = _number(label[0].upper() + label[1:], 1, len(BY_RESULTS))
        # A plan that came through the API may set more of the last rounds than are usually asked about.
        self.rounds_back = range(max(len(LAST_ROUNDS), sum(name.startswith("best_of_") for name in initial)))
        for back in self.rounds_back:
            label = LAST_ROUNDS[min(back, len(LAST_ROUNDS) - 1)]
            self.fields[f"best_of_{back}"] = _number(label, 1, LONGEST_SERIES)
            self.fields[f"best_of_{back}"].validators.append(_check_odd)
        self.rounds_on = range(max(len(FIRST_ROUNDS), sum(name.startswith("first_round_") for name in initial)))
        for index in self.rounds_on:
            label = FIRST_ROUNDS[index] if index < len(FIRST_ROUNDS) else f"Round {index + 1}"
            self.fields[f"first_round_{index}"] = _number(label, 1, LONGEST_SERIES)
            self.fields[f"first_round_{index}"].validators.append(_check_odd)
        self._offer_sources(earlier)
        for name in FIXED_ONCE_DRAWN if is_drawn else ():
            if name in self.fields:
                self.fields[name].disabled = True

    def _offer_sources(self, earlier: Sequence["PartForm"]) -> None:
        """Most days have only one part that another could follow, and then nobody is asked."""
        if not earlier:
            for name in WHO_FIELDS:
                del self.fields[name]
            return
        sources = [each for each in earlier if each.is_first or not each.is_knockout or each.can_have_losers]
        self.fields["source"] = Buttons(label="It follows", choices=[(each.key, each.title) for each in sources])
        if len(sources) == 1:
            self.fields["source"].disabled, self.initial["source"] = True, sources[0].key
        self.has_choice_of_source = len(sources) > 1

    @property
    def title(self) -> str:
        return str(self["name"].value() or "This part")

    @property
    def is_knockout(self) -> bool:
        form = FORMATS.get(self["format"].value())
        return bool(form and form.is_knockout)

    @property
    def can_have_losers(self) -> bool:
        return bool(self["format"].value() == "single" and (self.is_first or self["who"].value() != LOSERS))

    @property
    def first_rounds(self) -> list[forms.BoundField]:
        return [self[f"first_round_{index}"] for index in self.rounds_on]

    @property
    def has_own_tables(self) -> bool:
        return bool(self["first_table"].value() or self["last_table"].value())

    @property
    def options(self) -> list[tuple[forms.BoundField, str]]:
        """Each with the formats that use it."""
        return [
            (self[name], " ".join(key for key in FORMATS if name in FORMATS[key].options)) for name in PLAIN_OPTIONS
        ]

    @property
    def last_rounds(self) -> list[forms.BoundField]:
        return [self[f"best_of_{back}"] for back in self.rounds_back]

    @property
    def has_other_lengths(self) -> bool:
        return any(field.value() for field in (*self.first_rounds, *self.last_rounds))

    @property
    def tiebreaks(self) -> list[forms.BoundField]:
        return [self[f"rank_{name}"] for name in BY_RESULTS]

    @property
    def usual_bye(self) -> str:
        return "{} to {}".format(*bye_score(Side.A, self.rules))

    @property
    def has_ranking_errors(self) -> bool:
        return any(name.startswith(("rank_", "bye_", "forfeit_")) for name in self.errors)

    def clean(self) -> None:
        if self.errors:
            return
        typed, form = self.cleaned_data, FORMATS[self.cleaned_data["format"]]
        if form.needs_rounds and not typed["rounds"]:
            self.add_error("rounds", "Type the number of rounds.")
        if typed.get("who") in (BY_RANK, BY_GROUP):
            self._check_span(least=int(typed["who"] == BY_RANK))
        if typed.get("who") == BY_SHARE and not 1 <= (typed["share"] or 0) <= (typed["shares"] or 0):
            self.add_error("share", "Type which share, and out of how many: 2 out of 3 is the middle third.")
        if self.has_own_tables and not 1 <= (typed["first_table"] or 0) <= (typed["last_table"] or 0):
            self.add_error("first_table", "Type its lowest table and its highest, or neither.")
        if not form.is_knockout:
            self._check_ranking()

    def _check_span(self, least: int) -> None:
        first, last = self.cleaned_data["first"], self.cleaned_data["last"]
        if not first:
            self.add_error("first", "Type the highest that plays.")
        elif last and last < first + least:
            self.add_error("last", f"Type {first + least} or more, or nothing for all the rest.")

    def _check_ranking(self) -> None:
        turns = {name: turn for name in BY_RESULTS if (turn := self.cleaned_data[f"rank_{name}"])}
        if not turns or len(set(turns.values())) < len(turns):
            self.add_error("rank_wins", "Number at least one, and use no number twice.")
        for what in ("bye", "forfeit"):
            if (self.cleaned_data[f"{what}_for"] is None) != (self.cleaned_data[f"{what}_against"] is None):
                self.add_error(f"{what}_for", "Type both scores, or neither.")
