"""The roster of the organiser's own club."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.exceptions import NotFound
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from players.models import Player
from players.people import LONGEST_NAME, Person
from sevenmarks.api.access import actor_of, own_club
from sevenmarks.api.paging import PageQuery, listing, page_of
from sevenmarks.api.shapes.entries import PlayerSerializer
from sevenmarks.showing.shapes.base import Line, Shape
from tournaments.actions.roster import correct_player, erase_contact_details, merge_players, tell_apart
from tournaments.queries.roster import likely_duplicates, roster_of


class RosterQuery(PageQuery):
    q = Line(max_length=LONGEST_NAME, default="", allow_blank=True, help_text="Each word begins a word of the name.")


class RosterPlayerSerializer(PlayerSerializer):
    id = serializers.IntegerField()
    events = serializers.IntegerField(help_text="How many tournaments they have entered.")


class LikelyPairSerializer(Shape):
    one = RosterPlayerSerializer()
    other = RosterPlayerSerializer()


class OtherPlayerSerializer(Shape):
    other = serializers.IntegerField(help_text="The other player’s id.")


def _player(request: Request, pk: int) -> Player:
    player = roster_of(own_club(request).pk).filter(pk=pk).first()
    if player is None:
        raise NotFound("There is no such player on your club’s roster.")
    return player


def _reply(request: Request, pk: int) -> Response:
    return Response(RosterPlayerSerializer(_player(request, pk)).data)


def _other(request: Request) -> Player:
    return _player(request, OtherPlayerSerializer.read(request.data)["other"])


class RosterView(APIView):
    @extend_schema(operation_id="list_roster", parameters=[RosterQuery], responses=listing(RosterPlayerSerializer))
    def get(self, request: Request) -> Response:
        players = roster_of(own_club(request).pk, RosterQuery.read(request.query_params)["q"])
        page = page_of(request)
        return page.reply(RosterPlayerSerializer, list(players[page.window]))


class DuplicatesView(APIView):
    @extend_schema(
        operation_id="list_likely_duplicates", parameters=[PageQuery], responses=listing(LikelyPairSerializer)
    )
    def get(self, request: Request) -> Response:
        """The newest 200 pairs with like names who never played in one event."""
        page = page_of(request)
        return page.reply(LikelyPairSerializer, likely_duplicates(own_club(request).pk)[page.window])


class RosterPlayerView(APIView):
    @extend_schema(operation_id="get_roster_player", responses=RosterPlayerSerializer)
    def get(self, request: Request, player_id: int) -> Response:
        return _reply(request, player_id)

    @extend_schema(operation_id="correct_player", request=PlayerSerializer, responses=RosterPlayerSerializer)
    def put(self, request: Request, player_id: int) -> Response:
        correct_player(_player(request, player_id), Person(**PlayerSerializer.read(request.data)), actor_of(request))
        return _reply(request, player_id)


class EraseView(APIView):
    @extend_schema(operation_id="erase_contact_details", request=None, responses=RosterPlayerSerializer)
    def post(self, request: Request, player_id: int) -> Response:
        erase_contact_details(_player(request, player_id))
        return _reply(request, player_id)


class MergeView(APIView):
    @extend_schema(operation_id="merge_players", request=OtherPlayerSerializer, responses=RosterPlayerSerializer)
    def post(self, request: Request, player_id: int) -> Response:
        """This player is kept, and takes over the other's teams and results. It cannot be undone."""
        merge_players(_player(request, player_id), _other(request), actor_of(request))
        return _reply(request, player_id)


class TellApartView(APIView):
    @extend_schema(operation_id="tell_players_apart", request=OtherPlayerSerializer, responses={204: None})
    def post(self, request: Request, player_id: int) -> Response:
        """They are two people, and are no longer listed as likely duplicates."""
        tell_apart(_player(request, player_id), _other(request))
        return Response(status=status.HTTP_204_NO_CONTENT)
