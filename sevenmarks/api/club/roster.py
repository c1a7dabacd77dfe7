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
from sevenmarks.showing.shapes.base import Items, Line, Shape
from tournaments.actions.erasing import erase_contact_details
from tournaments.actions.merging import merge_players, undo_merge
from tournaments.actions.roster import correct_player, settle_differences, show_by_initials, tell_apart
from tournaments.limits import MOST_UNDECIDED
from tournaments.queries.details import differences_waiting
from tournaments.queries.roster import likely_duplicates, roster_of


class RosterQuery(PageQuery):
    q = Line(max_length=LONGEST_NAME, default="", allow_blank=True, help_text="Each word begins a word of the name.")


class RosterPlayerSerializer(PlayerSerializer):
    id = serializers.IntegerField()
    name = Line(source="full_name", max_length=LONGEST_NAME)
    by_initials = serializers.BooleanField(source="is_shown_by_initials")
    events = serializers.IntegerField(help_text="How many tournaments they have entered.")


class LikelyPairSerializer(Shape):
    one = RosterPlayerSerializer()
    other = RosterPlayerSerializer()


class OtherPlayerSerializer(Shape):
    other = serializers.IntegerField(help_text="The other player’s id.")


class InitialsSerializer(Shape):
    by_initials = serializers.BooleanField()


class DifferenceSerializer(Shape):
    id = serializers.IntegerField(source="given.pk")
    player = serializers.IntegerField(source="given.player_id")
    tournament = serializers.CharField(source="given.tournament.slug")
    given = PlayerSerializer()


class SettlingSerializer(Shape):
    ids = Items(serializers.IntegerField(min_value=1, max_value=2**62), MOST_UNDECIDED)
    accept = serializers.BooleanField(help_text="Whether they replace the roster’s.")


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
        """This player is kept, and takes over the other's teams and results."""
        merge_players(_player(request, player_id), _other(request), actor_of(request))
        return _reply(request, player_id)

    @extend_schema(operation_id="undo_merge", responses={200: RosterPlayerSerializer})
    def delete(self, request: Request, player_id: int) -> Response:
        """With the id of the player who was merged away, who has their own teams and results again."""
        gone = Player.with_merged.filter(club=own_club(request), pk=player_id).first()
        if gone:
            undo_merge(gone, actor_of(request))
        return _reply(request, player_id)


class InitialsView(APIView):
    @extend_schema(operation_id="show_by_initials", request=InitialsSerializer, responses=RosterPlayerSerializer)
    def put(self, request: Request, player_id: int) -> Response:
        """In every event. It also leaves them off the public careers."""
        player = _player(request, player_id)
        show_by_initials(player, actor_of(request), wanted=InitialsSerializer.read(request.data)["by_initials"])
        return _reply(request, player_id)


class DifferencesView(APIView):
    @extend_schema(operation_id="list_differences", parameters=[PageQuery], responses=listing(DifferenceSerializer))
    def get(self, request: Request) -> Response:
        """Details that events were given for returning players, and that are not the roster's."""
        page = page_of(request)
        return page.reply(DifferenceSerializer, differences_waiting(own_club(request).pk)[page.window])

    @extend_schema(operation_id="settle_differences", request=SettlingSerializer, responses={204: None})
    def post(self, request: Request) -> Response:
        club, given = own_club(request), SettlingSerializer.read(request.data)
        settle_differences(club.pk, given["ids"], actor_of(request), accept=given["accept"])
        return Response(status=status.HTTP_204_NO_CONTENT)


class TellApartView(APIView):
    @extend_schema(operation_id="tell_players_apart", request=OtherPlayerSerializer, responses={204: None})
    def post(self, request: Request, player_id: int) -> Response:
        """They are two people, and are no longer listed as likely duplicates."""
        tell_apart(_player(request, player_id), _other(request))
        return Response(status=status.HTTP_204_NO_CONTENT)
