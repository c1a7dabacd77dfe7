"""Teams that arrive, leave, come back, change a player or cannot move about."""

from functools import partial

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from players.people import Person
from sevenmarks.api.access import actor_of, directed_tournament, entry_in, helped_tournament
from sevenmarks.api.door.entries import entry_reply
from sevenmarks.api.previews import carry_out, or_consequences, previewable
from sevenmarks.api.shapes.entries import EntrySerializer, PlayerSerializer
from sevenmarks.showing.shapes.base import Line, Shape
from sevenmarks.showing.shapes.notation import choice
from tournaments.actions.absences import reinstate, withdraw
from tournaments.actions.arrivals import check_in, substitute
from tournaments.actions.attendance import give_up_seat, set_presence
from tournaments.actions.moving import fix_table
from tournaments.limits import MOST_ENTRIES, MOST_TABLES
from tournaments.models.results import LONGEST_REASON
from tournaments.models.stages import Presence


class WithdrawalSerializer(Shape):
    reason = Line(max_length=LONGEST_REASON, default="", allow_blank=True)
    disqualify = serializers.BooleanField(default=False, help_text="It also loses any place in a bracket.")


class ReinstatementSerializer(Shape):
    replay = serializers.BooleanField(default=False, help_text="Replay later matches that began after its walkover.")


class CheckInSerializer(Shape):
    present = serializers.BooleanField(default=True)


class SubstituteSerializer(Shape):
    position = serializers.IntegerField(min_value=0, max_value=1, help_text="In `players`, of the one who leaves.")
    player = PlayerSerializer()


class FixedTableSerializer(Shape):
    table = serializers.IntegerField(min_value=1, max_value=MOST_TABLES, allow_null=True)


class PresenceSerializer(Shape):
    presence = choice(Presence)
    seat_to = serializers.IntegerField(
        min_value=1, max_value=MOST_ENTRIES, required=False, help_text="Who sits out, and takes their seat in mid-game."
    )


class PresenceView(APIView):
    @previewable("set_presence", PresenceSerializer, or_consequences(EntrySerializer))
    def post(self, request: Request, slug: str, number: int) -> Response:
        """It takes effect from the next round, and the record stands."""
        tournament, given = directed_tournament(request, slug), PresenceSerializer.read(request.data)
        entry, presence, actor = entry_in(tournament, number), Presence(given["presence"]), actor_of(request)
        action = partial(set_presence, tournament, {entry.pk: presence}, actor)
        if "seat_to" in given:
            action = partial(give_up_seat, entry, entry_in(tournament, given["seat_to"]), presence, actor)
        return carry_out(request, tournament, action, lambda _: entry_reply(request, tournament, number))


class WithdrawView(APIView):
    @previewable("withdraw_entry", WithdrawalSerializer, or_consequences(EntrySerializer))
    def post(self, request: Request, slug: str, number: int) -> Response:
        """Its finished games stand, a match under way is forfeited, and nobody is left waiting for it."""
        tournament, given = directed_tournament(request, slug), WithdrawalSerializer.read(request.data)
        action = partial(withdraw, entry_in(tournament, number), actor_of(request), **given)
        return carry_out(request, tournament, action, lambda _: entry_reply(request, tournament, number))


class ReinstateView(APIView):
    @previewable("reinstate_entry", ReinstatementSerializer, or_consequences(EntrySerializer))
    def post(self, request: Request, slug: str, number: int) -> Response:
        tournament, given = directed_tournament(request, slug), ReinstatementSerializer.read(request.data)
        action = partial(reinstate, entry_in(tournament, number), actor_of(request), **given)
        return carry_out(request, tournament, action, lambda _: entry_reply(request, tournament, number))


class CheckInView(APIView):
    @previewable("check_in", CheckInSerializer, or_consequences(EntrySerializer))
    def post(self, request: Request, slug: str, number: int) -> Response:
        """Where a tournament uses check-in, only teams that have checked in are drawn."""
        tournament = helped_tournament(request, slug)
        given = CheckInSerializer.read(request.data)
        action = partial(check_in, entry_in(tournament, number), actor_of(request), **given)
        return carry_out(request, tournament, action, lambda _: entry_reply(request, tournament, number))


class SubstituteView(APIView):
    @extend_schema(operation_id="substitute", request=SubstituteSerializer, responses=EntrySerializer)
    def post(self, request: Request, slug: str, number: int) -> Response:
        """Another person plays from now on. Finished matches stay with whoever played them."""
        tournament, given = directed_tournament(request, slug), SubstituteSerializer.read(request.data)
        substitute(entry_in(tournament, number), given["position"], Person(**given["player"]), actor_of(request))
        return entry_reply(request, tournament, number)


class FixedTableView(APIView):
    @previewable("fix_table", FixedTableSerializer, or_consequences(EntrySerializer))
    def post(self, request: Request, slug: str, number: int) -> Response:
        """Keep a team at one table all day. Null lets it move again."""
        tournament, given = directed_tournament(request, slug), FixedTableSerializer.read(request.data)
        action = partial(fix_table, entry_in(tournament, number), given["table"], actor_of(request))
        return carry_out(request, tournament, action, lambda _: entry_reply(request, tournament, number))
