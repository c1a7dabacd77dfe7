"""Players who come without a partner."""

from collections.abc import Iterable
from functools import partial

from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.exceptions import NotFound
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from players.entry_lists import UnreadableList, read_player_list
from players.people import Person
from sevenmarks.api.access import actor_of, directed_tournament, entry_in
from sevenmarks.api.door.entries import new_entry_reply
from sevenmarks.api.paging import PageQuery, listing, page_of
from sevenmarks.api.previews import ConsequencesSerializer, carry_out, previewable
from sevenmarks.api.shapes.entries import EntrySerializer, ImportedSerializer, PlayerSerializer, UploadSerializer
from sevenmarks.showing.shapes.base import Items, Shape
from tournaments.actions.singles import (
    add_single,
    draw_partners,
    import_singles,
    pair_singles,
    remove_single,
    split_team,
)
from tournaments.limits import PARTNERS
from tournaments.models import Entry, Single, Tournament
from tournaments.queries.details import details_for
from tournaments.queries.teams import singles_of
from tournaments.refusals import BadInput


class NewSingleSerializer(PlayerSerializer):
    pot = serializers.IntegerField(min_value=1, max_value=2, default=1)


class SingleSerializer(Shape):
    id = serializers.IntegerField()
    player = PlayerSerializer()
    pot = serializers.IntegerField()


class PairSerializer(Shape):
    singles = Items(serializers.IntegerField(), PARTNERS, min_length=PARTNERS)


class HatSerializer(Shape):
    pots = serializers.BooleanField(default=False, help_text="Take one partner from each pot.")


class DrawnSerializer(Shape):
    entries = serializers.ListField(child=serializers.IntegerField(), help_text="The numbers of the new teams.")
    waiting = SingleSerializer(many=True, help_text="Those left over.")


def _single_in(tournament: Tournament, pk: int) -> Single:
    single = singles_of(tournament).filter(pk=pk).first()
    if single is None:
        raise NotFound("No such player is waiting for a partner.")
    return single


def _shown(request: Request, tournament: Tournament, singles: Iterable[Single]) -> list[dict[str, object]]:
    details = details_for(actor_of(request).user, tournament)
    return [{"id": each.pk, "player": details.of(each.player), "pot": each.pot} for each in singles]


class SinglesView(APIView):
    @extend_schema(operation_id="list_singles", parameters=[PageQuery], responses=listing(SingleSerializer))
    def get(self, request: Request, slug: str) -> Response:
        tournament, page = directed_tournament(request, slug), page_of(request)
        return page.reply(SingleSerializer, _shown(request, tournament, singles_of(tournament)[page.window]))

    @extend_schema(operation_id="add_single", request=NewSingleSerializer, responses={201: SingleSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """A player who waits for a partner, and is in no draw until they have one."""
        tournament, given = directed_tournament(request, slug), NewSingleSerializer.read(request.data)
        pot = given.pop("pot")
        single = add_single(tournament, Person(**given), actor_of(request), pot=pot)
        return Response(SingleSerializer(*_shown(request, tournament, [single])).data, status.HTTP_201_CREATED)


class SingleImportView(APIView):
    parser_classes = [MultiPartParser]

    @extend_schema(operation_id="import_singles", request=UploadSerializer, responses={201: ImportedSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Put every player in a file in the hat, or none. A column headed “Pot” holds 1 or 2."""
        tournament = directed_tournament(request, slug)
        try:
            listed = read_player_list(UploadSerializer.read(request.data)["file"].read())
        except UnreadableList as error:
            raise BadInput("unreadable_list", str(error)) from None
        created = len(import_singles(tournament, listed, actor_of(request)))
        return Response({"created": created, "skipped": len(listed) - created}, status.HTTP_201_CREATED)


class SingleView(APIView):
    @extend_schema(operation_id="remove_single", responses={204: None})
    def delete(self, request: Request, slug: str, single_id: int) -> Response:
        remove_single(_single_in(directed_tournament(request, slug), single_id), actor_of(request))
        return Response(status=status.HTTP_204_NO_CONTENT)


class PairView(APIView):
    @previewable("pair_singles", PairSerializer, {201: EntrySerializer, 200: ConsequencesSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Make a team of two waiting players."""
        tournament = directed_tournament(request, slug)
        one, other = (_single_in(tournament, pk) for pk in PairSerializer.read(request.data)["singles"])
        action = partial(pair_singles, one, other, actor_of(request))
        return carry_out(request, tournament, action, partial(new_entry_reply, request, tournament))


class HatView(APIView):
    @previewable("draw_partners", HatSerializer, {201: DrawnSerializer, 200: ConsequencesSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Draw the waiting players into teams."""
        tournament = directed_tournament(request, slug)
        from_pots = HatSerializer.read(request.data)["pots"]

        def reply(entries: list[Entry]) -> Response:
            drawn = {
                "entries": [entry.number for entry in entries],
                "waiting": _shown(request, tournament, singles_of(tournament)),
            }
            return Response(DrawnSerializer(drawn).data, status.HTTP_201_CREATED)

        action = partial(draw_partners, tournament, actor_of(request), from_pots=from_pots)
        return carry_out(request, tournament, action, reply)


class SplitView(APIView):
    @extend_schema(operation_id="split_entry", request=None, responses={204: None})
    def post(self, request: Request, slug: str, number: int) -> Response:
        """Before the draw, put both partners back to waiting."""
        split_team(entry_in(directed_tournament(request, slug), number), actor_of(request))
        return Response(status=status.HTTP_204_NO_CONTENT)
