from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from sevenmarks.api.shapes.plans import PresetOrStages, StageSerializer
from sevenmarks.showing.shapes.base import Line, Shape, Text
from sevenmarks.showing.shapes.notation import RulesField, choice
from sevenmarks.web.validators import clean_address, validate_time_zone, validate_year
from tournaments.formats.stages import write_stage
from tournaments.limits import MOST_TABLES
from tournaments.models import Tournament, TournamentStatus
from tournaments.models.events import LONGEST_ABOUT, LONGEST_EVENT_NAME, LONGEST_OWN_RULES, LONGEST_VENUE
from tournaments.queries.plans import planned_stages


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
    shows_prospects = serializers.BooleanField(
        required=False, help_text="Whether teams see what they need for the cut."
    )
    time_zone = serializers.CharField(required=False, validators=[validate_time_zone])
    venue = Line(max_length=LONGEST_VENUE, required=False, allow_blank=True)
    starts_at = serializers.DateTimeField(required=False, allow_null=True, validators=[validate_year])
    about = Text(max_length=LONGEST_ABOUT, required=False, allow_blank=True, help_text="Plain text.")
    own_rules = Text(max_length=LONGEST_OWN_RULES, required=False, allow_blank=True, help_text="Plain text.")


class NewTournamentSerializer(CommonSettings, PresetOrStages):
    practice = serializers.BooleanField(
        source="is_practice", required=False, help_text="It stays out of careers, seasons and the roster, for good."
    )
    seed = serializers.IntegerField(
        required=False, allow_null=True, help_text="The same seed and entries give the same draw."
    )


class SettingsSerializer(CommonSettings):
    rules = RulesField(required=False)
    put_away = serializers.BooleanField(source="is_put_away", required=False, help_text="Leave it out of the lists.")
    hall_address = serializers.CharField(max_length=190, required=False, allow_blank=True)

    def validate_hall_address(self, typed: str) -> str:
        return clean_address(typed)


class TournamentSummarySerializer(Shape):
    slug = serializers.SlugField()
    name = serializers.CharField()
    status = choice(TournamentStatus)
    practice = serializers.BooleanField(source="is_practice")


class TournamentSerializer(CommonSettings):
    slug = serializers.SlugField()
    status = choice(TournamentStatus)
    practice = serializers.BooleanField(source="is_practice")
    put_away = serializers.BooleanField(source="is_put_away")
    announcement = serializers.CharField()
    hall_address = serializers.CharField(help_text="Where phones reach the server, if the director has said.")
    revision = serializers.IntegerField(help_text="Goes up with every change.")
    stages = serializers.SerializerMethodField()

    @extend_schema_field(StageSerializer(many=True))
    def get_stages(self, tournament: Tournament) -> list[dict[str, Any]]:
        """Ranks are given as numbers, for the field as it stands."""
        return [
            write_stage(each.sized.plan) | ({"ranks": each.ranks} if each.ranks else {})
            for each in planned_stages(tournament)
        ]


class AdvanceSerializer(Shape):
    draw_lots = serializers.BooleanField(default=False, help_text="Settle any tie at the cut by lot.")
    stage = serializers.SlugField(required=False, allow_null=True, help_text="Move this stage alone.")
    anyway = serializers.BooleanField(default=False, help_text="Start a drawn round though tables are still out.")
    move_on = serializers.BooleanField(default=False, help_text="Call it at once. The scores that are out are owed.")
