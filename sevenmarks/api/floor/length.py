"""A day that runs early or late."""

from functools import partial
from typing import Any

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from sevenmarks.api.access import actor_of, directed_tournament, stage_in
from sevenmarks.api.previews import carry_out, or_consequences, previewable
from sevenmarks.api.setup.tournaments import as_it_stands
from sevenmarks.api.shapes.tournaments import TournamentSerializer
from sevenmarks.showing.shapes.base import Line, Shape
from tournaments.actions.ending import end_early
from tournaments.actions.plans import add_round
from tournaments.models import Stage, Tournament
from tournaments.models.results import LONGEST_REASON


class WhichStageSerializer(Shape):
    stage = serializers.SlugField(required=False, allow_null=True, help_text="This stage alone.")


class FinishSerializer(WhichStageSerializer):
    reason = Line(max_length=LONGEST_REASON, default="", allow_blank=True)


def _stage(tournament: Tournament, given: dict[str, Any]) -> Stage | None:
    return stage_in(tournament, given["stage"]) if given.get("stage") else None


class OneMoreRoundView(APIView):
    @previewable("add_round", WhichStageSerializer, or_consequences(TournamentSerializer))
    def post(self, request: Request, slug: str) -> Response:
        """Add a round to the stage in play, also after its last round has ended. `advance` starts it."""
        tournament, given = directed_tournament(request, slug), WhichStageSerializer.read(request.data)
        action = partial(add_round, tournament, actor_of(request), stage=_stage(tournament, given))
        return carry_out(request, tournament, action, lambda _: as_it_stands(tournament))


class FinishView(APIView):
    @previewable("finish_early", FinishSerializer, or_consequences(TournamentSerializer))
    def post(self, request: Request, slug: str) -> Response:
        """End whatever is in play. Unplayed matches count for nobody, and teams still in a bracket share a place."""
        tournament, given = directed_tournament(request, slug), FinishSerializer.read(request.data)
        stage = _stage(tournament, given)
        action = partial(end_early, tournament, actor_of(request), stage=stage, reason=given["reason"])
        return carry_out(request, tournament, action, lambda _: as_it_stands(tournament))
