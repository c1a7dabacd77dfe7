"""What a director decides on the floor: alternates, split prizes, and draws from a hat."""

from functools import partial
from typing import Any

from rest_framework import serializers
from rest_framework.exceptions import NotFound
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from sevenmarks.api.access import actor_of, directed_tournament, entry_in, stage_in
from sevenmarks.api.floor.corrections import Reasoned
from sevenmarks.api.previews import carry_out, or_consequences, previewable
from sevenmarks.api.setup.tournaments import as_it_stands
from sevenmarks.api.shapes.tournaments import TournamentSerializer
from sevenmarks.showing.shapes.base import Items, Shape
from tournaments.actions.alternates import bring_in_alternate
from tournaments.actions.hat_draws import type_draw
from tournaments.actions.splits import split_prizes
from tournaments.limits import MOST_ENTRIES


def _number(**options: Any) -> serializers.IntegerField:
    return serializers.IntegerField(min_value=1, max_value=MOST_ENTRIES, **options)


class AlternateSerializer(Reasoned):
    out = _number(help_text="It has not played in this bracket. It takes any place that the alternate had.")
    gone_home = serializers.BooleanField(default=False, help_text="Withdraw `out` as well.")
    replay = serializers.BooleanField(default=False, help_text="Replay later matches that began with other teams.")

    def get_fields(self) -> dict[str, Any]:
        """Python keeps the word “in” for itself."""
        alternate = _number(default=None, allow_null=True, help_text="By default the best that was left out.")
        return {**super().get_fields(), "in": alternate}


class SplitPrizesSerializer(Reasoned):
    split = serializers.BooleanField(default=True, help_text="False takes it back.")


class HatDrawSerializer(Shape):
    lines = Items(Items(_number(), 4, min_length=1), MOST_ENTRIES, help_text="The entries at each table, or a bye’s.")
    replay = serializers.BooleanField(default=False, help_text="Replay later matches that began with other teams.")


class AlternateView(APIView):
    @previewable("bring_in_alternate", AlternateSerializer, or_consequences(TournamentSerializer))
    def post(self, request: Request, slug: str, key: str) -> Response:
        """Give a team's place in a bracket to another. The same the other way round undoes it."""
        tournament, given = directed_tournament(request, slug), AlternateSerializer.read(request.data)
        out, number = entry_in(tournament, given.pop("out")), given.pop("in")
        given["alternate"] = entry_in(tournament, number) if number else None
        action = partial(bring_in_alternate, stage_in(tournament, key), out, actor_of(request), **given)
        return carry_out(request, tournament, action, lambda _: as_it_stands(tournament))


class SplitPrizesView(APIView):
    @previewable("split_prizes", SplitPrizesSerializer, or_consequences(TournamentSerializer))
    def post(self, request: Request, slug: str, key: str) -> Response:
        """Those who can still win a knockout share its top prizes evenly, and play on."""
        tournament, given = directed_tournament(request, slug), SplitPrizesSerializer.read(request.data)
        stage = stage_in(tournament, key)
        action = partial(split_prizes, stage, actor_of(request), wanted=given["split"], reason=given["reason"])
        return carry_out(request, tournament, action, lambda _: as_it_stands(tournament))


class HatDrawView(APIView):
    @previewable("type_draw", HatDrawSerializer, or_consequences(TournamentSerializer))
    def put(self, request: Request, slug: str, key: str, number: int) -> Response:
        """Replace the draw of a round that has no score."""
        tournament, given = directed_tournament(request, slug), HatDrawSerializer.read(request.data)
        if (in_round := stage_in(tournament, key).rounds.filter(number=number).first()) is None:
            raise NotFound(f"There is no round {number}.")
        action = partial(type_draw, in_round, actor=actor_of(request), **given)
        return carry_out(request, tournament, action, lambda _: as_it_stands(tournament))
