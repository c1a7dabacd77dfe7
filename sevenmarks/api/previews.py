"""`?preview=true`: what a request would change, with nothing changed. `?seen=` holds the request to that."""

from collections.abc import Callable
from functools import cache, partial
from typing import Any, TypeVar

from drf_spectacular.utils import PolymorphicProxySerializer, extend_schema
from rest_framework import serializers
from rest_framework.permissions import SAFE_METHODS, BasePermission
from rest_framework.request import Request
from rest_framework.response import Response

from sevenmarks.api.access import actor_of, is_director, require_director
from sevenmarks.showing.shapes.base import Shape
from sevenmarks.showing.shapes.matches import MatchSerializer
from sevenmarks.showing.shapes.notation import choice
from tournaments.actions.previews import as_seen, preview
from tournaments.actions.reseeding import Reseeding, then_reseed
from tournaments.models import Stage, Tournament, TournamentStatus
from tournaments.queries.consequences import Consequences
from tournaments.refusals import BadInput

Handler = TypeVar("Handler", bound=Callable[..., Response])
Outcome = TypeVar("Outcome")
_offering_previews: set[object] = set()


class PreviewQuery(Shape):
    preview = serializers.BooleanField(default=False, help_text="Change nothing, and give the consequences instead.")
    seen = serializers.CharField(
        max_length=100, default=None, help_text="From a preview. 409 `stale_preview` if the consequences now differ."
    )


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


class FreeWinSerializer(Shape):
    entry = serializers.IntegerField(source="team.number")
    stage = serializers.CharField(source="match.stage.key")
    round = serializers.IntegerField(source="match.round.number")
    byes = serializers.IntegerField(help_text="How many it then has in that stage; 0 for a forfeit or a walkover.")


class PayoutChangeSerializer(Shape):
    stage = serializers.CharField(source="stage.key")
    entry = serializers.IntegerField(source="team.number")
    before_cents = serializers.IntegerField(source="before")
    after_cents = serializers.IntegerField(source="after")


class ConsequencesSerializer(Shape):
    seen = serializers.CharField(help_text="Send it with the request, as `?seen=`.")
    ranks = RankChangeSerializer(many=True, help_text="Each entry whose rank or record changes.")
    qualifiers = CrossingSerializer(many=True, source="crossings", help_text="Each entry that crosses a cut.")
    seeding_waits = serializers.SerializerMethodField(
        help_text="The cut is made, so `qualifiers` move only with `seeding`, or by a later `reseed/`."
    )
    tied_at_cut = serializers.SerializerMethodField(help_text="Entries left level across the cut, for a `ruling/`.")
    matches = MatchChangeSerializer(many=True)
    free_wins = FreeWinSerializer(many=True)
    payouts = PayoutChangeSerializer(many=True, help_text="Empty but for a director.")
    status = choice(TournamentStatus, allow_null=True, help_text="The tournament’s, if that changes.")
    outdated_cards = serializers.SerializerMethodField()

    def get_seeding_waits(self, consequences: Consequences) -> bool:
        return consequences.drift is not None

    def get_tied_at_cut(self, consequences: Consequences) -> list[int]:
        return [row.team.number for tie in (consequences.drift.ties if consequences.drift else ()) for row in tie]

    def get_outdated_cards(self, consequences: Consequences) -> list[int]:
        return [team.number for team in consequences.outdated_cards]


@cache
def or_consequences(shape: type[Shape]) -> PolymorphicProxySerializer:
    name = f"{shape.__name__.removesuffix('Serializer')}OrConsequences"
    return PolymorphicProxySerializer(name, [shape, ConsequencesSerializer], resource_type_field_name=None)


def previewable(operation_id: str, request: type[Shape] | None, responses: Any) -> Callable[[Handler], Handler]:
    """In place of `extend_schema`, for a handler that calls `carry_out`."""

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
    """Or to be held to one."""
    return any(_asked(request).values())


def _asked(request: Request) -> dict[str, Any]:
    """A hand has no query, and is spared reading one."""
    return PreviewQuery.read(request.query_params.dict()) if request.query_params else {}


def carry_out(
    request: Request, tournament: Tournament, action: Callable[[], Outcome], reply: Callable[[Outcome], Response]
) -> Response:
    asked = _asked(request)
    if asked.get("preview"):
        shown = ConsequencesSerializer(preview(tournament, action)).data
        return Response(shown if is_director(request, tournament) else {**shown, "payouts": []})
    return reply(as_seen(tournament, action, asked["seen"]) if asked.get("seen") else action())


def with_seeding(
    request: Request, stage: Stage, how: str | None, action: Callable[[], Outcome]
) -> Callable[[], Outcome]:
    """For a correction whose request also says what is to happen to a cut that has been made."""
    if how is None:
        return action
    require_director(request, stage.tournament)
    return partial(then_reseed, stage, Reseeding(how), actor_of(request), action)
