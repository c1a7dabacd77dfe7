"""Teaching the OpenAPI generator our refusals and our phones' keys."""

from typing import Any

from drf_spectacular.extensions import OpenApiAuthenticationExtension
from drf_spectacular.openapi import AutoSchema
from rest_framework import serializers

from sevenmarks.api.parsing import Shape


class RefusalSerializer(Shape):
    code = serializers.CharField(help_text="A stable word for programs.")
    detail = serializers.CharField(help_text="A sentence for a person.")


class SchemaWithRefusals(AutoSchema):
    def get_operation(self, *args: Any, **kwargs: Any) -> dict[str, Any] | None:
        operation = super().get_operation(*args, **kwargs)
        if operation:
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
