from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from players.people import LONGEST_NAME, LONGEST_PHONE, LONGEST_TEAM_NAME, NewTeam, Person
from players.roster import DETAILS
from sevenmarks.showing.shapes.base import Items, Line, Shape
from sevenmarks.web.addresses import team_link
from sevenmarks.web.validators import HIGHEST_SEED
from tournaments.limits import PARTNERS
from tournaments.models import Entry


class PlayerSerializer(Shape):
    """`phone` and `email` are shown only to a director."""

    name = Line(max_length=LONGEST_NAME)
    hometown = Line(max_length=LONGEST_NAME, required=False, allow_blank=True)
    phone = Line(max_length=LONGEST_PHONE, required=False, allow_blank=True)
    email = serializers.EmailField(max_length=254, required=False, allow_blank=True)


class NewEntrySerializer(Shape):
    players = Items(PlayerSerializer(), PARTNERS, min_length=1)
    name = Line(max_length=LONGEST_TEAM_NAME, required=False, allow_blank=True, allow_null=True)
    seed = serializers.IntegerField(min_value=1, max_value=HIGHEST_SEED, required=False, allow_null=True)

    @classmethod
    def read_team(cls, data: object) -> NewTeam:
        given = cls.read(data)
        return NewTeam(
            tuple(Person(**player) for player in given["players"]), given.get("name") or "", given.get("seed")
        )


class EntrySerializer(Shape):
    """`key`, `code` and `link` are shown only to a director, for whom the context has an `address` and `details`."""

    number = serializers.IntegerField()
    name = serializers.CharField()
    players = serializers.SerializerMethodField()
    seed = serializers.IntegerField(allow_null=True)
    withdrawn = serializers.BooleanField(source="withdrawn_in")
    disqualified = serializers.BooleanField(source="is_disqualified")
    checked_in_at = serializers.DateTimeField(allow_null=True)
    fixed_table = serializers.IntegerField(allow_null=True)
    key = serializers.CharField(required=False)
    code = serializers.CharField(required=False)
    link = serializers.URLField(required=False)

    @extend_schema_field(PlayerSerializer(many=True))
    def get_players(self, entry: Entry) -> list[dict[str, str]]:
        players = [member.player for member in entry.members.all()]
        if details := self.context["details"]:
            return [{name: getattr(details.of(player), name) for name in DETAILS} for player in players]
        return [{"name": player.name, "hometown": player.hometown} for player in players]

    def to_representation(self, instance: Entry) -> dict[str, Any]:
        data = {**super().to_representation(instance), "withdrawn": instance.withdrawn_in is not None}
        if address := self.context["address"]:
            return {**data, "link": team_link(address, instance.key)}
        return {name: value for name, value in data.items() if name not in ("key", "code")}


class UploadSerializer(Shape):
    file = serializers.FileField(allow_empty_file=True, max_length=1000)


class ImportedSerializer(Shape):
    created = serializers.IntegerField()
    skipped = serializers.IntegerField(help_text="Teams that were already entered.")
