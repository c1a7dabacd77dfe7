"""The floor, the clock, the lunch pause, announcements and the tables themselves."""

from functools import partial
from uuid import UUID

from django.utils import timezone
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.exceptions import NotFound
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from sevenmarks.api.access import actor_of, directed_match, directed_tournament, helped_tournament
from sevenmarks.api.previews import carry_out, or_consequences, previewable
from sevenmarks.api.scores.matches import match_reply
from sevenmarks.showing.shapes.base import Line, Shape
from sevenmarks.showing.shapes.matches import ClockSerializer, MatchSerializer
from sevenmarks.showing.shapes.notation import choice
from sevenmarks.web.validators import validate_year
from tournaments.actions.breaks import pause_calling, plan_break, remove_break
from tournaments.actions.moving import close_table, move_match
from tournaments.actions.pace import MOST_EXTRA_MINUTES, add_time, announce, pause_clocks
from tournaments.limits import MOST_TABLES
from tournaments.models import Tournament
from tournaments.models.events import LONGEST_ANNOUNCEMENT, LONGEST_BREAK_NAME
from tournaments.queries.attention import Concern, Item, attention
from tournaments.queries.clocks import round_clock
from tournaments.queries.floor import floor
from tournaments.queries.forecast import forecast
from tournaments.queries.steps import next_steps


class PauseSerializer(Shape):
    paused = serializers.BooleanField()


class ExtraTimeSerializer(Shape):
    minutes = serializers.IntegerField(
        min_value=-MOST_EXTRA_MINUTES, max_value=MOST_EXTRA_MINUTES, help_text="Below zero takes time back."
    )


class AnnouncementSerializer(Shape):
    text = Line(max_length=LONGEST_ANNOUNCEMENT, allow_blank=True, help_text="Blank takes it down.")


class MoveSerializer(Shape):
    table = serializers.IntegerField(min_value=1, max_value=MOST_TABLES)


class TileSerializer(Shape):
    table = serializers.CharField(source="table.number")
    closed = serializers.BooleanField(source="table.is_closed")
    match = MatchSerializer(allow_null=True, help_text="In play there, or the last to end there in this round.")
    clock = ClockSerializer(allow_null=True)
    late = serializers.BooleanField(source="is_late")


class AttentionSerializer(Shape):
    concern = choice(Concern)
    words = serializers.CharField()
    matches = serializers.SerializerMethodField()
    stage = serializers.CharField(source="stage.key", allow_null=True)

    def get_matches(self, item: Item) -> list[UUID]:
        return [match.id for match in item.matches]


class BreakSerializer(Shape):
    id = serializers.IntegerField(read_only=True)
    name = Line(max_length=LONGEST_BREAK_NAME)
    starts_at = serializers.DateTimeField(validators=[validate_year])
    ends_at = serializers.DateTimeField(validators=[validate_year])


class FloorSerializer(Shape):
    tables = TileSerializer(many=True)
    queued = MatchSerializer(many=True, help_text="Waiting for a table, or for a team that is still playing.")
    owed = MatchSerializer(many=True, help_text="The hall has moved on from these, and their scores are not in.")
    attention = AttentionSerializer(many=True, help_text="Most urgent first.")
    next_steps = serializers.ListField(child=serializers.CharField(), help_text="What `advance` would do, in words.")
    clock = ClockSerializer(allow_null=True, help_text="The clock that most tables share.")
    breaks = BreakSerializer(many=True, help_text="Those to come, and any under way.")
    calling_paused = serializers.BooleanField()
    announcement = serializers.CharField()
    expected_finish = serializers.DateTimeField(allow_null=True, help_text="Null for a league.")


def floor_reply(tournament: Tournament) -> Response:
    tournament.refresh_from_db()
    now = timezone.now()
    hall, outlook = floor(tournament, now), forecast(tournament, now)
    facts = {
        "tables": hall.tiles,
        "queued": hall.queued,
        "owed": hall.owed,
        "breaks": outlook.breaks,
        "attention": attention(tournament, hall),
        "next_steps": [step.label for step in next_steps(tournament)],
        "clock": round_clock(tournament),
        "calling_paused": tournament.is_calling_paused,
        "announcement": tournament.announcement,
        "expected_finish": None if outlook.is_open_ended else outlook.ends_at(now),
    }
    return Response(FloorSerializer(facts).data)


class FloorView(APIView):
    @extend_schema(operation_id="get_floor", responses=FloorSerializer)
    def get(self, request: Request, slug: str) -> Response:
        """Every table at this moment, and what wants the director."""
        return floor_reply(helped_tournament(request, slug))


class ClockView(APIView):
    @extend_schema(operation_id="pause_clocks", request=PauseSerializer, responses=FloorSerializer)
    def post(self, request: Request, slug: str) -> Response:
        """Pause or restart every clock."""
        tournament = directed_tournament(request, slug)
        pause_clocks(tournament, actor_of(request), **PauseSerializer.read(request.data))
        return floor_reply(tournament)


class ExtraTimeView(APIView):
    @extend_schema(operation_id="add_time", request=ExtraTimeSerializer, responses=FloorSerializer)
    def post(self, request: Request, slug: str) -> Response:
        """Give every table in play more time."""
        tournament = directed_tournament(request, slug)
        add_time(tournament, ExtraTimeSerializer.read(request.data)["minutes"], actor_of(request))
        return floor_reply(tournament)


class MatchExtraTimeView(APIView):
    @extend_schema(operation_id="add_match_time", request=ExtraTimeSerializer, responses=MatchSerializer)
    def post(self, request: Request, match_id: UUID) -> Response:
        match = directed_match(request, match_id)
        add_time(match.tournament, ExtraTimeSerializer.read(request.data)["minutes"], actor_of(request), match=match)
        return match_reply(match)


class CallingView(APIView):
    @extend_schema(operation_id="pause_calling", request=PauseSerializer, responses=FloorSerializer)
    def post(self, request: Request, slug: str) -> Response:
        """While calling is paused, matches at their tables play on and no other is called."""
        tournament = directed_tournament(request, slug)
        pause_calling(tournament, actor_of(request), **PauseSerializer.read(request.data))
        return floor_reply(tournament)


class BreaksView(APIView):
    @extend_schema(operation_id="plan_break", request=BreakSerializer, responses=FloorSerializer)
    def post(self, request: Request, slug: str) -> Response:
        """No match is called during it. One of over three hours stops the clocks too."""
        tournament = directed_tournament(request, slug)
        plan_break(tournament, actor=actor_of(request), **BreakSerializer.read(request.data))
        return floor_reply(tournament)


class BreakView(APIView):
    @extend_schema(operation_id="remove_break", responses=FloorSerializer)
    def delete(self, request: Request, slug: str, break_id: int) -> Response:
        tournament = directed_tournament(request, slug)
        remove_break(tournament, break_id, actor_of(request))
        return floor_reply(tournament)


class AnnounceView(APIView):
    @extend_schema(operation_id="announce", request=AnnouncementSerializer, responses=FloorSerializer)
    def post(self, request: Request, slug: str) -> Response:
        """Show a line on the projector, the public pages and every phone."""
        tournament = directed_tournament(request, slug)
        announce(tournament, AnnouncementSerializer.read(request.data)["text"], actor_of(request))
        return floor_reply(tournament)


class ClosedSerializer(Shape):
    closed = serializers.BooleanField()


class TableView(APIView):
    @previewable("close_table", ClosedSerializer, or_consequences(FloorSerializer))
    def patch(self, request: Request, slug: str, number: int) -> Response:
        """Take a table out of use, or put it back. A match in play there moves to a free table."""
        tournament = directed_tournament(request, slug)
        if not 1 <= number <= MOST_TABLES:
            raise NotFound(f"There is no table {number}.")
        action = partial(close_table, tournament, number, actor_of(request), **ClosedSerializer.read(request.data))
        return carry_out(request, tournament, action, lambda _: floor_reply(tournament))


class MoveView(APIView):
    @previewable("move_match", MoveSerializer, or_consequences(MatchSerializer))
    def post(self, request: Request, match_id: UUID) -> Response:
        """A match that already has that table gets this one's in exchange."""
        match = directed_match(request, match_id)
        action = partial(move_match, match, MoveSerializer.read(request.data)["table"], actor_of(request))
        return carry_out(request, match.tournament, action, lambda _: match_reply(match))
