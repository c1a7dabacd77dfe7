from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from sevenmarks.api.notation import RulesField, choice
from sevenmarks.api.parsing import Line, Shape
from sevenmarks.validators import MOST_TABLES, clean_address, validate_time_zone
from tournaments.formats import FORMATS
from tournaments.formats.presets import PRESETS
from tournaments.formats.ranks import Share
from tournaments.models import Tournament, TournamentStatus
from tournaments.models.events import LONGEST_EVENT_NAME
from tournaments.queries.plans import planned_stages

WHOLE_NUMBERS = {"type": "array", "items": {"type": "integer"}}


@extend_schema_field({"oneOf": [{"type": "integer"}, WHOLE_NUMBERS]})
class BestOfField(serializers.JSONField):
    pass


@extend_schema_field(
    {
        "oneOf": [
            {"type": "array", "items": {"type": "integer", "nullable": True}},
            {"type": "string", "enum": list(map(str, Share))},
        ]
    }
)
class RanksField(serializers.JSONField):
    pass


class StageSerializer(Shape):
    key = serializers.SlugField()
    name = serializers.CharField(required=False)
    format = choice(FORMATS)
    rounds = serializers.IntegerField(required=False)
    best_of = BestOfField(required=False, help_text="A list counts back from the final; its last serves the rest.")
    third_place = serializers.BooleanField(required=False)
    second_final = serializers.BooleanField(required=False)
    clock = serializers.IntegerField(required=False, help_text="Minutes a game.")
    ranks = RanksField(required=False, help_text="First and last, or `top` or `rest` to follow the size of the field.")
    rules = RulesField(required=False)

    def get_fields(self) -> dict[str, Any]:
        return {**super().get_fields(), "from": serializers.SlugField(required=False)}


@extend_schema_field(StageSerializer(many=True))
class StagesField(serializers.JSONField):
    pass


class CommonSettings(Shape):
    name = Line(max_length=LONGEST_EVENT_NAME)
    tables = serializers.IntegerField(
        source="table_count",
        min_value=1,
        max_value=MOST_TABLES,
        required=False,
        allow_null=True,
        help_text="Null for enough.",
    )
    public = serializers.BooleanField(source="is_public", required=False)
    needs_acceptance = serializers.BooleanField(required=False, help_text="Whether opponents accept a phone’s game.")
    uses_check_in = serializers.BooleanField(required=False, help_text="Whether only checked-in teams are drawn.")
    time_zone = serializers.CharField(required=False, validators=[validate_time_zone])


class NewTournamentSerializer(CommonSettings):
    preset = choice(PRESETS, required=False)
    stages = StagesField(required=False)
    rules = RulesField(required=False, help_text="Laid over the preset’s.")
    seed = serializers.IntegerField(
        required=False, allow_null=True, help_text="The same seed and entries give the same draw."
    )

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if ("preset" in attrs) == ("stages" in attrs):
            raise serializers.ValidationError("Give either “preset” or “stages”.")
        return attrs


class SettingsSerializer(CommonSettings):
    rules = RulesField(required=False)
    hall_address = serializers.CharField(max_length=190, required=False, allow_blank=True)

    def validate_hall_address(self, typed: str) -> str:
        return clean_address(typed)


class TournamentSummarySerializer(Shape):
    slug = serializers.SlugField()
    name = serializers.CharField()
    status = choice(TournamentStatus)


class TournamentSerializer(CommonSettings):
    slug = serializers.SlugField()
    status = choice(TournamentStatus)
    announcement = serializers.CharField()
    revision = serializers.IntegerField(help_text="Goes up with every change.")
    stages = serializers.SerializerMethodField()

    @extend_schema_field(StageSerializer(many=True))
    def get_stages(self, tournament: Tournament) -> list[dict[str, Any]]:
        planned = planned_stages(tournament)
        keys = {each.stage.pk: each.stage.key for each in planned}
        return [
            {
                "key": (stage := each.stage).key,
                "name": stage.name,
                "format": stage.format,
                **stage.options,
                **({"clock": stage.clock} if stage.clock else {}),
                **({"from": keys[stage.source_id], "ranks": each.ranks} if stage.source_id else {}),
                "rules": stage.house_rules,
            }
            for each in planned
        ]


class AdvanceSerializer(Shape):
    draw_lots = serializers.BooleanField(default=False, help_text="Settle any tie at the cut by lot.")
    stage = serializers.SlugField(required=False, allow_null=True, help_text="Move this stage alone.")
    anyway = serializers.BooleanField(default=False, help_text="Start a drawn round though tables are still out.")
