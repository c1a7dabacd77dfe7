"""`?preview=true`: what a request would change, with nothing changed."""

from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar

from drf_spectacular.utils import PolymorphicProxySerializer, extend_schema
from rest_framework import serializers
from rest_framework.permissions import SAFE_METHODS, BasePermission
from rest_framework.request import Request
from rest_framework.response import Response

from sevenmarks.api.parsing import Shape
from sevenmarks.api.shapes.matches import MatchSerializer
from tournaments.actions.previews import preview
from tournaments.models import Tournament
from tournaments.refusals import BadInput

Handler = TypeVar("Handler", bound=Callable[..., Response])
_offering_previews: set[object] = set()


class PreviewQuery(Shape):
    preview = serializers.BooleanField(default=False, help_text="Change nothing, and give the consequences instead.")


class RankChangeSerializer(Shape):
    stage = serializers.CharField(source="stage.key")
    entry = serializers.IntegerField(source="after.team.number")
    before = serializers.IntegerField(source="before.rank", allow_null=True)
    after = serializers.IntegerField(source="after.rank", allow_null=True)


class CrossingSerializer(Shape):
    entry = serializers.IntegerField(source="team.number")
    before = serializers.CharField(source="was.key", allow_null=True, help_text="The stage that it went on to.")
    after = serializers.CharField(source="now.key", allow_null=True)


class MatchChangeSerializer(Shape):
    before = MatchSerializer(allow_null=True)
    after = MatchSerializer(allow_null=True)
    loses_scores = serializers.BooleanField()


class ConsequencesSerializer(Shape):
    ranks = RankChangeSerializer(many=True, help_text="Each entry whose rank or record changes.")
    qualifiers = CrossingSerializer(many=True, source="crossings", help_text="Each entry that crosses a cut.")
    matches = MatchChangeSerializer(many=True)
    outdated_cards = serializers.SerializerMethodField()

    def get_outdated_cards(self, consequences: Any) -> list[int]:
        return [team.number for team in consequences.outdated_cards]


@cache
def or_consequences(shape: type[Shape]) -> PolymorphicProxySerializer:
    name = f"{shape.__name__.removesuffix('Serializer')}OrConsequences"
    return PolymorphicProxySerializer(name, [shape, ConsequencesSerializer], resource_type_field_name=None)


def previewable(operation_id: str, request: type[Shape], responses: Any) -> Callable[[Handler], Handler]:
    """In place of `extend_schema`, for a handler that asks `wants_preview`."""

    def mark(handler: Handler) -> Handler:
        _offering_previews.add(handler)
        return extend_schema(operation_id, [PreviewQuery], request, responses)(handler)

    return mark


class PreviewIsOffered(BasePermission):
    """A request that was meant as a preview must never be carried out because its route has none."""

    def has_permission(self, request: Request, view: object) -> bool:
        handler = getattr(type(view), str(request.method).lower(), None)
        if request.method not in SAFE_METHODS and handler not in _offering_previews and wants_preview(request):
            raise BadInput("no_preview", "This route has no preview, so nothing was done.")
        return True


def wants_preview(request: Request) -> bool:
    return bool(PreviewQuery.read(request.query_params.dict())["preview"])


def consequences_of(tournament: Tournament, action: Callable[[], object]) -> Response:
    return Response(ConsequencesSerializer(preview(tournament, action)).data)


def carry_out(
    request: Request, tournament: Tournament, action: Callable[[], object], reply: Callable[[], Response]
) -> Response:
    if wants_preview(request):
        return consequences_of(tournament, action)
    action()
    return reply()
