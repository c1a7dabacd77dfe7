from functools import partial

from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.exceptions import PermissionDenied
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from players.models import User
from scoring.notation import read_rules
from sevenmarks.api.access import actor_of, directed_tournament, organiser, own_club, readable_tournament, stage_in
from sevenmarks.api.paging import Page, PageQuery, listing
from sevenmarks.api.previews import carry_out, or_consequences, previewable
from sevenmarks.api.shapes.plans import plans_from
from sevenmarks.api.shapes.tournaments import (
    AdvanceSerializer,
    NewTournamentSerializer,
    SettingsSerializer,
    TournamentSerializer,
    TournamentSummarySerializer,
)
from sevenmarks.backups.events import keep_before_deleting
from tournaments.actions.advancing import advance, make_draw
from tournaments.actions.events import NewTournament, change_settings, create_tournament
from tournaments.actions.flags import accept_games
from tournaments.actions.removing import delete_event
from tournaments.models import Tournament
from tournaments.queries.access import keeps_roster, public_tournaments, tournaments_of


class ListQuery(PageQuery):
    put_away = serializers.BooleanField(default=False, help_text="List those that were put away instead.")


def as_it_stands(tournament: Tournament) -> Response:
    tournament.refresh_from_db()
    return Response(TournamentSerializer(tournament).data)


class TournamentsView(APIView):
    @extend_schema(
        operation_id="list_tournaments", parameters=[ListQuery], responses=listing(TournamentSummarySerializer)
    )
    def get(self, request: Request) -> Response:
        """An organiser's own tournaments, or the public ones for anyone else; newest first."""
        wanted = ListQuery.read(request.query_params.dict())
        page = Page(request, wanted["page"])
        found = tournaments_of(request.user) if isinstance(request.user, User) else public_tournaments()
        return page.reply(TournamentSummarySerializer, list(found.filter(is_put_away=wanted["put_away"])[page.window]))

    @extend_schema(
        operation_id="create_tournament", request=NewTournamentSerializer, responses={201: TournamentSerializer}
    )
    def post(self, request: Request) -> Response:
        """Create a tournament from a preset, or from a list of stages."""
        club, given = own_club(request), NewTournamentSerializer.read(request.data)
        stages = plans_from(given, club)
        tournament = create_tournament(club, NewTournament(stages=stages, **given), actor_of(request))
        return Response(TournamentSerializer(tournament).data, status.HTTP_201_CREATED)


class TournamentView(APIView):
    @extend_schema(operation_id="get_tournament", responses=TournamentSerializer)
    def get(self, request: Request, slug: str) -> Response:
        return Response(TournamentSerializer(readable_tournament(request, slug)).data)

    @previewable("change_tournament", SettingsSerializer, or_consequences(TournamentSerializer))
    def patch(self, request: Request, slug: str) -> Response:
        """Change settings. New rules apply to the matches that have not begun."""
        tournament = directed_tournament(request, slug)
        given = SettingsSerializer.read(request.data, partial=True)
        rules = read_rules(given["rules"], over=tournament.stages.all()[0].agreed_rules) if "rules" in given else None
        action = partial(change_settings, tournament, given, actor_of(request), rules)
        return carry_out(request, tournament, action, lambda _: as_it_stands(tournament))

    @extend_schema(operation_id="delete_tournament", responses={204: None})
    def delete(self, request: Request, slug: str) -> Response:
        """409 once it has a score, or while it holds money. Its file is kept with the server's backups."""
        tournament = directed_tournament(request, slug)
        if not keeps_roster(organiser(request), tournament):
            raise PermissionDenied("Only a director of the whole club can delete an event.")
        delete_event(tournament, keep_before_deleting)
        return Response(status=status.HTTP_204_NO_CONTENT)


class DrawView(APIView):
    @extend_schema(operation_id="make_draw", request=None, responses=TournamentSerializer)
    def post(self, request: Request, slug: str) -> Response:
        """Make the draw without starting play, so that cards can be printed first."""
        tournament = directed_tournament(request, slug)
        make_draw(tournament, actor_of(request))
        return as_it_stands(tournament)


class AdvanceView(APIView):
    @extend_schema(operation_id="advance", request=AdvanceSerializer, responses=TournamentSerializer)
    def post(self, request: Request, slug: str) -> Response:
        """Make the draw and start play, start the next round, or close a stage and seed those it feeds."""
        tournament = directed_tournament(request, slug)
        given = AdvanceSerializer.read(request.data)
        key = given.pop("stage", None)
        advance(tournament, actor_of(request), stage=stage_in(tournament, key) if key else None, **given)
        return as_it_stands(tournament)


class AcceptView(APIView):
    @extend_schema(operation_id="accept_games", request=None, responses=TournamentSerializer)
    def post(self, request: Request, slug: str) -> Response:
        """Count every finished game that awaits its opponents and that nobody disputes."""
        tournament = directed_tournament(request, slug)
        accept_games(tournament, actor_of(request))
        return as_it_stands(tournament)
