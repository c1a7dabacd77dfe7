"""The door, for directors and volunteers."""

from functools import partial

from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from players.people import LONGEST_NAME, NewTeam, Person
from sevenmarks.api.access import actor_of, entry_in, helped_tournament
from sevenmarks.api.previews import ConsequencesSerializer, carry_out, or_consequences, previewable
from sevenmarks.api.shapes.entries import NewEntrySerializer, PlayerSerializer
from sevenmarks.showing.shapes.base import Items, Line, Shape
from sevenmarks.showing.shapes.notation import choice
from sevenmarks.web.addresses import hall_address, team_link
from tournaments.actions.door import arrive, enter_at_door
from tournaments.limits import MOST_ENTRIES, PARTNERS
from tournaments.models import Entry, PaidBy, Tournament
from tournaments.queries.door import suggestions
from tournaments.queries.money import owed_by, paid_by, purse_of


class DoorPlayerSerializer(PlayerSerializer):
    roster_id = serializers.IntegerField(required=False, help_text="Which player of that name, from the suggestions.")
    new = serializers.BooleanField(source="is_new", required=False, help_text="Nobody of that name on the roster.")


class ArrivalSerializer(Shape):
    paid_by = choice(PaidBy, default=None, allow_null=True, help_text="Records whatever is owed as paid this way.")

    def validate_paid_by(self, method: str | None) -> PaidBy | None:
        return PaidBy(method) if method else None


class DoorEntrySerializer(ArrivalSerializer, NewEntrySerializer):
    players = Items(DoorPlayerSerializer(), PARTNERS, min_length=1)
    card = serializers.IntegerField(
        min_value=1, max_value=MOST_ENTRIES, default=None, allow_null=True, help_text="By default, the lowest left."
    )
    are_different = serializers.BooleanField(
        default=False,
        help_text="Answers a 409 `already_entered`, `namesake`, `which_player`, `same_name` or `not_a_name`.",
    )


class SlipSerializer(Shape):
    number = serializers.IntegerField()
    name = serializers.CharField()
    code = serializers.CharField()
    link = serializers.URLField()
    paid_cents = serializers.IntegerField()
    owed_cents = serializers.IntegerField()


class SuggestionQuery(Shape):
    q = Line(max_length=LONGEST_NAME, default="", allow_blank=True, help_text="Part of a name, or a team’s number.")


class PartnerSerializer(Shape):
    id = serializers.IntegerField()
    name = serializers.CharField()
    hometown = serializers.CharField()


class ReturningSerializer(PartnerSerializer):
    last_event = serializers.CharField()
    last_partner = PartnerSerializer(allow_null=True)


class EnteredSerializer(Shape):
    number = serializers.IntegerField()
    name = serializers.CharField()
    players = serializers.ListField(child=serializers.CharField())
    checked_in = serializers.BooleanField(source="is_here")


class SuggestionsSerializer(Shape):
    entries = EnteredSerializer(many=True)
    players = ReturningSerializer(many=True)
    sign_ups = serializers.ListField(
        child=serializers.ListField(child=serializers.CharField()), help_text="The names on each that is unanswered."
    )


def _slip(request: Request, tournament: Tournament, entry: Entry) -> dict[str, object]:
    return {
        "number": entry.number,
        "name": entry.name,
        "code": entry.code,
        "link": team_link(hall_address(request, tournament), entry.key),
        "paid_cents": paid_by(entry),
        "owed_cents": owed_by(entry, purse_of(tournament)),
    }


class DoorView(APIView):
    @previewable("enter_at_door", DoorEntrySerializer, {201: SlipSerializer, 200: ConsequencesSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Enter a team, check it in and record its fee. After the draw, only a director can."""
        tournament, given = helped_tournament(request, slug), DoorEntrySerializer.read(request.data)
        players = tuple(Person(**player) for player in given.pop("players"))
        team = NewTeam(players, given.pop("name", "") or "", given.pop("seed", None))
        action = partial(enter_at_door, tournament, team, actor_of(request), **given)
        return carry_out(
            request,
            tournament,
            action,
            lambda entry: Response(_slip(request, tournament, entry), status.HTTP_201_CREATED),
        )


class ArrivalView(APIView):
    @previewable("arrive", ArrivalSerializer, or_consequences(SlipSerializer))
    def post(self, request: Request, slug: str, number: int) -> Response:
        """Check in a team that was entered ahead, and record its fee."""
        tournament = helped_tournament(request, slug)
        entry = entry_in(tournament, number)
        action = partial(arrive, entry, actor_of(request), **ArrivalSerializer.read(request.data))
        return carry_out(request, tournament, action, lambda _: Response(_slip(request, tournament, entry)))


class SuggestionsView(APIView):
    @extend_schema(operation_id="suggest_at_door", parameters=[SuggestionQuery], responses=SuggestionsSerializer)
    def get(self, request: Request, slug: str) -> Response:
        found = suggestions(helped_tournament(request, slug), SuggestionQuery.read(request.query_params)["q"])
        return Response(SuggestionsSerializer(found).data)
