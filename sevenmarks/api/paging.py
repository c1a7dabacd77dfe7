"""Lists leave as {"results", "next"}."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from drf_spectacular.utils import extend_schema_serializer, inline_serializer
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param

from sevenmarks.showing.shapes.base import Shape

PAGE_SIZE = 500


class PageQuery(Shape):
    page = serializers.IntegerField(min_value=1, max_value=10_000, default=1, help_text=f"Of {PAGE_SIZE} items each.")


@dataclass(frozen=True)
class Page:
    request: Request
    number: int

    @property
    def window(self) -> slice:
        """One more than a page, which tells whether there is a next without counting."""
        return slice((self.number - 1) * PAGE_SIZE, self.number * PAGE_SIZE + 1)

    def reply(self, shape: type[Shape], items: Sequence[object], **context: object) -> Response:
        following = replace_query_param(self.request.build_absolute_uri(), "page", self.number + 1)
        results = shape(items[:PAGE_SIZE], many=True, context=context).data
        return Response({"results": results, "next": following if len(items) > PAGE_SIZE else None})


def page_of(request: Request) -> Page:
    return Page(request, PageQuery.read(request.query_params)["page"])


@cache
def listing(shape: type[Shape]) -> type[object]:
    """The shape of a list, for the schema."""
    fields = {"results": shape(many=True), "next": serializers.URLField(allow_null=True)}
    listed = type(inline_serializer(f"{shape.__name__.removesuffix('Serializer')}List", fields))
    extend_schema_serializer(many=False)(listed)
    return listed
