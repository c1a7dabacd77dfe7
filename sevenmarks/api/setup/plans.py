"""The plan of an event: reading it back, changing it, and using it again."""

from functools import partial

from drf_spectacular.utils import extend_schema
from rest_framework import status
from rest_framework.exceptions import NotFound
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from players.models import User
from sevenmarks.api.access import actor_of, directed_tournament, own_club, readable_tournament, stage_in
from sevenmarks.api.paging import PageQuery, listing, page_of
from sevenmarks.api.previews import carry_out, or_consequences, previewable
from sevenmarks.api.shapes.plans import (
    CopySerializer,
    CutSizeSerializer,
    NewPlanSerializer,
    NewPresetSerializer,
    PlanSerializer,
    PresetSerializer,
    TrialSerializer,
    plans_from,
)
from sevenmarks.api.shapes.tournaments import TournamentSerializer
from tournaments.actions.plans import change_cut, change_plan
from tournaments.actions.reusing import copy_tournament, remove_preset, save_preset
from tournaments.formats.sizing import check_size, size_stages
from tournaments.formats.stages import read_stages
from tournaments.models import Tournament
from tournaments.queries.access import home_club
from tournaments.queries.outlook import outlook
from tournaments.queries.plans import planned_stages
from tournaments.queries.presets import presets_for, saved_preset


def _plan_reply(tournament: Tournament) -> Response:
    sized = [each.sized for each in planned_stages(tournament)]
    return Response(PlanSerializer(outlook(sized, tournament.table_count)).data)


class PlanView(APIView):
    @extend_schema(operation_id="get_plan", responses=PlanSerializer)
    def get(self, request: Request, slug: str) -> Response:
        """The stages as they can be sent back, and what they come to for the teams entered so far."""
        return _plan_reply(readable_tournament(request, slug))

    @previewable("change_plan", NewPlanSerializer, or_consequences(PlanSerializer))
    def put(self, request: Request, slug: str) -> Response:
        """Stages are matched by key. A drawn one can change its name, clock, ranking, rounds and series lengths."""
        tournament = directed_tournament(request, slug)
        given = NewPlanSerializer.read(request.data)
        plans = read_stages(given["stages"], tournament.stages.all()[0].rules)
        change = partial(change_plan, tournament, plans, actor_of(request), called_too=given["called_too"])
        return carry_out(request, tournament, change, lambda _: _plan_reply(tournament))


class CutSizeView(APIView):
    @extend_schema(operation_id="change_cut", request=CutSizeSerializer, responses=PlanSerializer)
    def post(self, request: Request, slug: str, key: str) -> Response:
        """Change how many go on to this stage. Those fed from further down move along."""
        tournament = directed_tournament(request, slug)
        change_cut(stage_in(tournament, key), CutSizeSerializer.read(request.data)["size"], actor_of(request))
        return _plan_reply(tournament)


class TrialView(APIView):
    @extend_schema(operation_id="try_plan", request=TrialSerializer, responses=PlanSerializer)
    def post(self, request: Request) -> Response:
        """Read a plan back for some number of entries. It stores nothing."""
        given = TrialSerializer.read(request.data)
        sized = size_stages(plans_from(given, own_club(request)), given["entries"])
        for stage in sized:
            check_size(stage)
        return Response(PlanSerializer(outlook(sized, given["tables"])).data)


class CopyView(APIView):
    @extend_schema(operation_id="copy_tournament", request=CopySerializer, responses={201: TournamentSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """A new tournament with the same plan and settings, with its teams or without."""
        original, given = directed_tournament(request, slug), CopySerializer.read(request.data)
        copy = copy_tournament(
            original, own_club(request), given["name"], actor_of(request), with_teams=given["with_entries"]
        )
        return Response(TournamentSerializer(copy).data, status.HTTP_201_CREATED)


class SavePresetView(APIView):
    @extend_schema(operation_id="save_preset", request=NewPresetSerializer, responses={201: PresetSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Save this plan and its rules for the organiser's club, in place of any preset of that name."""
        tournament, club = directed_tournament(request, slug), own_club(request)
        saved = save_preset(tournament, club, NewPresetSerializer.read(request.data)["name"])
        return Response(PresetSerializer((saved.key, presets_for(club)[saved.key])).data, status.HTTP_201_CREATED)


class PresetsView(APIView):
    @extend_schema(operation_id="list_presets", parameters=[PageQuery], responses=listing(PresetSerializer))
    def get(self, request: Request) -> Response:
        """The built-in presets, after those of the organiser's club."""
        page, club = page_of(request), home_club(request.user) if isinstance(request.user, User) else None
        return page.reply(PresetSerializer, list(presets_for(club).items())[page.window])


class PresetView(APIView):
    @extend_schema(operation_id="remove_preset", responses={204: None})
    def delete(self, request: Request, key: str) -> Response:
        saved = saved_preset(own_club(request), key)
        if saved is None:
            raise NotFound("Your club has no such preset of its own.")
        remove_preset(saved)
        return Response(status=status.HTTP_204_NO_CONTENT)
