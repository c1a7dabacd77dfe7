"""Reading what a request sends."""

from collections.abc import Mapping
from typing import IO, Any

from rest_framework import serializers
from rest_framework.exceptions import ParseError
from rest_framework.parsers import JSONParser

from players.names import tidy


class ObjectParser(JSONParser):
    def parse(
        self, stream: IO[Any], media_type: str | None = None, parser_context: Mapping[str, Any] | None = None
    ) -> dict[str, Any]:
        try:
            data = super().parse(stream, media_type, parser_context)
        except RecursionError:
            raise ParseError("The JSON is nested too deeply.") from None
        if not isinstance(data, dict):
            raise ParseError("The body must be a JSON object.")
        return data


class Shape(serializers.Serializer[Any]):
    """The shape of a request or a reply. Actions do the saving."""

    @classmethod
    def read(cls, data: object, *, partial: bool = False) -> dict[str, Any]:
        shape = cls(data=data, partial=partial)
        shape.is_valid(raise_exception=True)
        return dict(shape.validated_data)


class Line(serializers.CharField):
    """One tidy line of a person's text."""

    def to_internal_value(self, data: Any) -> str:
        line = tidy(super().to_internal_value(data))
        if not line and not self.allow_blank:
            self.fail("blank")
        return line
