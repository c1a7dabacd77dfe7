from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework.exceptions import NotFound
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from players.models import Player
from sevenmarks.api.access import entry_in, readable_match, readable_tournament
from sevenmarks.api.paging import Page, listing
from sevenmarks.api.shapes.statistics import (
    CareerQuery,
    CareerSerializer,
    CareerSummarySerializer,
    EventStatisticsSerializer,
    GameFiguresSerializer,
    PlayerStatisticsSerializer,
    StatisticsSerializer,
)
from tournaments.queries.careers import career, career_statistics, now_known_as, public_players
from tournaments.queries.matches import match_view
from tournaments.queries.statistics import event_statistics, game_figures, team_statistics


class EventStatisticsView(APIView):
    @extend_schema(operation_id="get_statistics", responses=EventStatisticsSerializer)
    def get(self, request: Request, slug: str) -> Response:
        """From the games that count so far."""
        return Response(EventStatisticsSerializer(event_statistics(readable_tournament(request, slug))).data)


class TeamStatisticsView(APIView):
    @extend_schema(operation_id="get_team_statistics", responses=StatisticsSerializer)
    def get(self, request: Request, slug: str, number: int) -> Response:
        entry = entry_in(readable_tournament(request, slug), number)
        return Response(StatisticsSerializer(team_statistics(entry)).data)


class GameStatisticsView(APIView):
    @extend_schema(operation_id="get_game_statistics", responses=GameFiguresSerializer)
    def get(self, request: Request, match_id: UUID, number: int) -> Response:
        """From the sheet in force, whether or not the game is over."""
        match = match_view(readable_match(request, match_id).pk)
        game = next((game for game in match.games if game.number == number), None) if match else None
        if match is None or game is None:
            raise NotFound(f"Game {number} of this match has no score.")
        return Response(GameFiguresSerializer(game_figures(game, match.rules)).data)


class CareersView(APIView):
    @extend_schema(operation_id="list_careers", parameters=[CareerQuery], responses=listing(CareerSummarySerializer))
    def get(self, request: Request) -> Response:
        """Everyone who has played in a public tournament and is not shown by initials, by name."""
        wanted = CareerQuery.read(request.query_params)
        page = Page(request, wanted["page"])
        return page.reply(CareerSummarySerializer, list(public_players(wanted["q"])[page.window]))


class CareerView(APIView):
    @extend_schema(operation_id="get_career", responses=CareerSerializer)
    def get(self, request: Request, player_id: int) -> Response:
        """Private and practice tournaments are left out, whoever asks."""
        return Response(CareerSerializer(career(_public_player(player_id))).data)


class CareerStatisticsView(APIView):
    @extend_schema(operation_id="get_career_statistics", responses=PlayerStatisticsSerializer)
    def get(self, request: Request, player_id: int) -> Response:
        return Response(PlayerStatisticsSerializer(career_statistics(_public_player(player_id))).data)


def _public_player(player_id: int) -> Player:
    player = public_players().filter(pk=now_known_as(player_id)).first()
    if player is None:
        raise NotFound("There is no such player.")
    return player
