"""Teaching the OpenAPI generator our refusals, our phones' keys, and who may ask."""

from typing import Any

from drf_spectacular.extensions import OpenApiAuthenticationExtension
from drf_spectacular.openapi import AutoSchema
from rest_framework import serializers

from sevenmarks.showing.shapes.base import Shape

TOKEN: list[dict[str, list[str]]] = [{"tokenAuth": []}]
KEYS: list[dict[str, list[str]]] = [{"teamKey": []}, {"matchKey": []}]
# The operations that need no account. A private tournament is read only by its own desk and teams.
FOR_ANYONE = """
    schema_retrieve score_game judge_auction judge_trick judge_renege appraise_hand list_presets try_plan
    list_tournaments get_tournament get_plan list_entries get_entry list_matches get_match get_standings get_statistics
    get_team_statistics get_game_statistics list_careers get_career get_career_statistics list_seasons get_season
    get_season_standings get_sign_up_page sign_up get_sign_up cancel_sign_up
"""
WHO_MAY_ASK = {
    **{name: [{}, *TOKEN, *KEYS] for name in FOR_ANYONE.split()},
    "get_phone": KEYS,
    "send_sheet": TOKEN + KEYS,
    "raise_flag": TOKEN + KEYS,
}


class RefusalSerializer(Shape):
    """Some refusals add other facts too."""

    code = serializers.CharField(help_text="A stable word for programs.")
    detail = serializers.CharField(help_text="A sentence for a person.")
    matches = serializers.ListField(child=serializers.UUIDField(), required=False, help_text="Those in the way.")
    entries = serializers.ListField(child=serializers.IntegerField(), required=False, help_text="Those concerned.")


class SchemaWithRefusals(AutoSchema):
    def get_operation(self, *args: Any, **kwargs: Any) -> dict[str, Any] | None:
        operation = super().get_operation(*args, **kwargs)
        if operation:
            operation["security"] = WHO_MAY_ASK.get(operation["operationId"], TOKEN)
            refusal = self.resolve_serializer(RefusalSerializer(), "response").ref
            operation["responses"]["4XX"] = {
                "description": "Refused, and nothing was changed.",
                "content": {"application/json": {"schema": refusal}},
            }
        return operation


def _key_scheme(description: str) -> dict[str, str]:
    return {"type": "apiKey", "in": "header", "name": "Authorization", "description": description}


class TeamKeyScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = "sevenmarks.api.authentication.TeamKeyAuthentication"
    name = "teamKey"

    def get_security_definition(self, auto_schema: AutoSchema) -> dict[str, str]:
        return _key_scheme("`Team`, a space, and the key on the team’s card.")


class MatchKeyScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = "sevenmarks.api.authentication.MatchKeyAuthentication"
    name = "matchKey"

    def get_security_definition(self, auto_schema: AutoSchema) -> dict[str, str]:
        return _key_scheme("`Match`, a space, and the key on the match’s score sheet.")
