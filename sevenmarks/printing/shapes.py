"""An order and a choice of paper, as the desk and the API both send them."""

from typing import Any

from rest_framework import serializers

from scoring.rules import Scoring
from sevenmarks.printing.documents import KINDS
from sevenmarks.printing.orders import Layout
from sevenmarks.showing.shapes.base import Items, Line, Shape
from sevenmarks.showing.shapes.notation import choice
from tournaments.formats.stages import LONGEST_SERIES
from tournaments.limits import MOST_ENTRIES, MOST_TABLES
from tournaments.models import PaperSize
from tournaments.models.events import LONGEST_EVENT_NAME

MOST_COPIES = 1000
LAST_ROUND = 10_000


def _whole_number(most: int, help_text: str) -> serializers.IntegerField:
    errors: dict[str, Any] = dict.fromkeys(
        ("invalid", "min_value", "max_value"), f"Give a whole number from 1 to {most:,}."
    )
    return serializers.IntegerField(
        min_value=1, max_value=most, required=False, allow_null=True, help_text=help_text, error_messages=errors
    )


class OrderSerializer(Shape):
    """Each kind reads the options that concern it, and ignores the rest."""

    kind = choice(KINDS)
    stage = serializers.SlugField(required=False, help_text="By default, the one being played.")
    round = _whole_number(LAST_ROUND, "By default, the first with a match still to play.")
    table = _whole_number(MOST_TABLES, "Only this table’s score sheet or number.")
    matches = Items(serializers.UUIDField(), MOST_TABLES, required=False)
    teams = Items(
        serializers.IntegerField(error_messages={"invalid": "Give a team’s number."}),
        MOST_ENTRIES,
        required=False,
    )
    count = _whole_number(
        MOST_COPIES, "Blank sheets, numbered cards, tables, prize places, or a blank bracket’s teams."
    )
    per_page = serializers.ChoiceField([1, 2], required=False, help_text="By default, the tournament’s.")
    layout = choice(Layout, required=False)
    remaining = serializers.BooleanField(required=False, help_text="Leave out a bracket’s rounds that are over.")
    paper = choice(PaperSize, source="paper_size", required=False, help_text="By default, the tournament’s.")
    title = Line(max_length=LONGEST_EVENT_NAME, required=False, help_text="Heads a document with no tournament.")
    scoring = choice(Scoring, required=False)
    best_of = serializers.ChoiceField(list(range(1, LONGEST_SERIES + 1, 2)), required=False)
    format = choice(["single", "double"], required=False)
    third_place = serializers.BooleanField(required=False)
    wifi_name = serializers.CharField(max_length=32, required=False, trim_whitespace=False)
    wifi_password = serializers.CharField(max_length=63, required=False, allow_blank=True, trim_whitespace=False)

    def validate_layout(self, layout: str) -> Layout:
        return Layout(layout)

    def validate_scoring(self, scoring: str) -> Scoring:
        return Scoring(scoring)


class StationerySerializer(Shape):
    paper = choice(PaperSize, required=False)
    per_page = serializers.ChoiceField([1, 2], required=False, help_text="Score sheets on a page.")
    has_logo = serializers.BooleanField(read_only=True)
