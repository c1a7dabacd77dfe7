from datetime import timedelta
from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from players.models import Club
from scoring.notation import read_rules
from scoring.notation.ranking import NOTHING
from scoring.ranking import TIEBREAKS
from sevenmarks.showing.shapes.base import Line, Shape
from sevenmarks.showing.shapes.notation import RulesField, choice
from tournaments.formats import FORMATS
from tournaments.formats.presets import PRESETS, Preset
from tournaments.formats.ranks import Share
from tournaments.formats.stages import StagePlan, read_stages, write_stage
from tournaments.limits import MOST_ENTRIES, MOST_TABLES
from tournaments.models.events import LONGEST_EVENT_NAME
from tournaments.models.plans import LONGEST_PRESET_NAME
from tournaments.queries.outlook import Outlook
from tournaments.queries.presets import presets_for
from tournaments.refusals import BadInput

WHOLE_NUMBERS = {"type": "array", "items": {"type": "integer"}}
SPAN = {"type": "array", "items": {"type": "integer", "nullable": True}}
PER_GROUP_OR_SHARE = {
    "type": "object",
    "properties": {"per_group": SPAN, "share": WHOLE_NUMBERS, "of": {"type": "integer"}},
}


@extend_schema_field({"oneOf": [{"type": "integer"}, WHOLE_NUMBERS]})
class BestOfField(serializers.JSONField):
    pass


@extend_schema_field({"oneOf": [SPAN, PER_GROUP_OR_SHARE, {"type": "string", "enum": list(map(str, Share))}]})
class RanksField(serializers.JSONField):
    pass


@extend_schema_field({"oneOf": [WHOLE_NUMBERS, {"type": "string", "enum": [NOTHING]}]})
class ByeField(serializers.JSONField):
    pass


class StageSerializer(Shape):
    key = serializers.SlugField()
    name = serializers.CharField(required=False)
    format = choice(FORMATS)
    rounds = serializers.IntegerField(required=False)
    best_of = BestOfField(required=False, help_text="A list counts back from the final; its last serves the rest.")
    best_of_first = BestOfField(required=False, help_text="A list counts from the first round, over `best_of`.")
    level_games = serializers.BooleanField(required=False, help_text="A game ended by the clock can be level.")
    part_clock = serializers.IntegerField(required=False, help_text="Minutes for the whole stage.")
    tables = serializers.ListField(child=serializers.IntegerField(), required=False, help_text="Its first and last.")
    losers_of = serializers.ListField(
        child=serializers.IntegerField(), required=False, help_text="[1] takes those who lose their first match."
    )
    third_place = serializers.BooleanField(required=False)
    second_final = serializers.BooleanField(required=False)
    towns_apart = serializers.BooleanField(required=False, help_text="For a random draw.")
    group_size = serializers.IntegerField(required=False, help_text="Splits a round robin into groups.")
    meetings = serializers.IntegerField(required=False, help_text="How many times each pair meets in a round robin.")
    any_order = serializers.BooleanField(required=False, help_text="A league: all matches are ready, with no table.")
    starts_on = serializers.DateField(required=False, help_text="By default, the day that it is started.")
    days_a_round = serializers.IntegerField(required=False, help_text="Gives each match a `due_on`.")
    least_games = serializers.IntegerField(required=False, help_text="The fewest that win a prize in a mixer.")
    clock = serializers.IntegerField(required=False, help_text="Minutes a game.")
    ranks = RanksField(
        required=False, help_text="First and last, overall, in each group or of equal shares; or `top` or `rest`."
    )
    tiebreaks = serializers.ListField(child=choice(TIEBREAKS), required=False)
    capped = serializers.BooleanField(required=False, help_text="Count no game’s score above the target.")
    bye = ByeField(required=False, help_text="What a bye counts as, such as [7, 4].")
    forfeit = serializers.ListField(child=serializers.IntegerField(), required=False, help_text="Such as [7, 0].")
    rules = RulesField(required=False)

    def get_fields(self) -> dict[str, Any]:
        return {**super().get_fields(), "from": serializers.SlugField(required=False)}


@extend_schema_field(StageSerializer(many=True))
class StagesField(serializers.JSONField):
    pass


class PresetOrStages(Shape):
    preset = serializers.CharField(required=False, help_text=f"A club’s own, or one of: {', '.join(PRESETS)}.")
    stages = StagesField(required=False)
    rules = RulesField(required=False, help_text="Laid over the preset’s.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if ("preset" in attrs) == ("stages" in attrs):
            raise serializers.ValidationError("Give either “preset” or “stages”.")
        return attrs


def plans_from(given: dict[str, Any], club: Club) -> list[StagePlan]:
    """Takes the fields of `PresetOrStages` out of what was given."""
    rules = given.pop("rules", {})
    if "stages" in given:
        return read_stages(given.pop("stages"), read_rules(rules))
    presets = presets_for(club)
    preset = presets.get(given.pop("preset"))
    if preset is None:
        raise BadInput("invalid", f"“preset” must be one of: {', '.join(presets)}.")
    return read_stages(preset.stages, read_rules(rules, over=read_rules(preset.rules)))


class TrialSerializer(PresetOrStages):
    entries = serializers.IntegerField(min_value=0, max_value=MOST_ENTRIES)
    tables = serializers.IntegerField(min_value=1, max_value=MOST_TABLES, default=None, allow_null=True)


class NewPlanSerializer(Shape):
    stages = StagesField(help_text="Rules that a stage leaves out are those of the first stage now.")
    called_too = serializers.BooleanField(
        default=False, help_text="A new `best_of` also reaches called matches that are still in their first game."
    )


class PlanSerializer(Shape):
    stages = StagesField()
    sentences = serializers.ListField(child=serializers.CharField(), help_text="One for each stage.")
    guaranteed = serializers.IntegerField(help_text="The fewest matches that any entry plays.")
    tables_needed = serializers.IntegerField(help_text="For no match to wait.")
    minutes = serializers.IntegerField(allow_null=True, help_text="A rough length for the day; null for a league.")

    def to_representation(self, instance: Outlook) -> dict[str, Any]:
        return {
            "stages": [write_stage(stage.plan) for stage in instance.stages],
            "sentences": [stage.sentence for stage in instance.stages],
            "guaranteed": instance.guaranteed,
            "tables_needed": instance.tables_needed,
            "minutes": None if instance.length is None else instance.length // timedelta(minutes=1),
        }


class CutSizeSerializer(Shape):
    size = serializers.IntegerField(min_value=2, max_value=MOST_ENTRIES)


class CopySerializer(Shape):
    name = Line(max_length=LONGEST_EVENT_NAME)
    with_entries = serializers.BooleanField(default=False, help_text="Bring the entries that have not withdrawn.")


class NewPresetSerializer(Shape):
    name = Line(max_length=LONGEST_PRESET_NAME)


class PresetSerializer(Shape):
    key = serializers.CharField()
    name = serializers.CharField()
    summary = serializers.CharField()
    rules = RulesField()
    stages = StagesField()

    def to_representation(self, instance: tuple[str, Preset]) -> dict[str, Any]:
        key, preset = instance
        return {"key": key, **vars(preset)}
