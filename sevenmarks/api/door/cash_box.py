"""A team's own fee, other takings and expenses, and handing over prizes. Every amount is in cents."""

from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.exceptions import NotFound
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from sevenmarks.api.access import actor_of, directed_tournament, entry_in, stage_in
from sevenmarks.api.door.money import AccountsSerializer
from sevenmarks.api.paging import PageQuery, listing, page_of
from sevenmarks.showing.shapes.base import Line, Shape
from sevenmarks.showing.shapes.notation import choice
from tournaments.actions import cash_box
from tournaments.models import ItemKind, PaidBy, Tournament
from tournaments.models.money import LONGEST_NOTE, MOST_CENTS
from tournaments.queries.money import accounts


class OwnFeeSerializer(Shape):
    cents = serializers.IntegerField(
        min_value=0, max_value=MOST_CENTS, allow_null=True, help_text="Null for the usual."
    )


class NewCashItemSerializer(Shape):
    id = serializers.UUIDField(required=False, help_text="Made by the sender. Sending it again records nothing more.")
    kind = choice(ItemKind)
    cents = serializers.IntegerField(min_value=1, max_value=MOST_CENTS)
    method = choice(PaidBy)
    note = Line(max_length=LONGEST_NOTE, required=False, allow_blank=True)


class CashItemSerializer(NewCashItemSerializer):
    taken_at = serializers.DateTimeField()
    struck_out = serializers.BooleanField(source="is_struck_out")


class HandoverSerializer(Shape):
    method = choice(PaidBy)


def _books(tournament: Tournament) -> Response:
    return Response(AccountsSerializer(accounts(tournament)).data)


class OwnFeeView(APIView):
    @extend_schema(operation_id="set_own_fee", request=OwnFeeSerializer, responses=AccountsSerializer)
    def put(self, request: Request, slug: str, number: int) -> Response:
        tournament = directed_tournament(request, slug)
        cash_box.set_own_fee(
            entry_in(tournament, number), OwnFeeSerializer.read(request.data)["cents"], actor_of(request)
        )
        return _books(tournament)


class CashItemsView(APIView):
    @extend_schema(operation_id="list_cash_items", parameters=[PageQuery], responses=listing(CashItemSerializer))
    def get(self, request: Request, slug: str) -> Response:
        tournament, page = directed_tournament(request, slug), page_of(request)
        return page.reply(CashItemSerializer, list(tournament.cash_items.all()[page.window]))

    @extend_schema(operation_id="record_cash_item", request=NewCashItemSerializer, responses={201: CashItemSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """A donation, other takings or an expense. None changes the prize fund."""
        tournament, given = directed_tournament(request, slug), NewCashItemSerializer.read(request.data)
        item = cash_box.record_item(tournament, actor=actor_of(request), **given)
        return Response(CashItemSerializer(item).data, status.HTTP_201_CREATED)


class StrikeOutItemView(APIView):
    @extend_schema(operation_id="strike_out_cash_item", request=None, responses=CashItemSerializer)
    def post(self, request: Request, slug: str, item_id: UUID) -> Response:
        if (item := directed_tournament(request, slug).cash_items.filter(pk=item_id).first()) is None:
            raise NotFound("There is no such item.")
        cash_box.strike_out_item(item, actor_of(request))
        return Response(CashItemSerializer(item).data)


class HandoverView(APIView):
    @extend_schema(operation_id="hand_over_prize", request=HandoverSerializer, responses=AccountsSerializer)
    def post(self, request: Request, slug: str, key: str, number: int) -> Response:
        """Mark what is still due to this entry as handed over, or what is due back as returned."""
        tournament, method = directed_tournament(request, slug), HandoverSerializer.read(request.data)["method"]
        cash_box.hand_over(stage_in(tournament, key), entry_in(tournament, number), PaidBy(method), actor_of(request))
        return _books(tournament)

    @extend_schema(operation_id="take_back_handover", responses={200: AccountsSerializer})
    def delete(self, request: Request, slug: str, key: str, number: int) -> Response:
        tournament = directed_tournament(request, slug)
        cash_box.take_back_handover(stage_in(tournament, key), entry_in(tournament, number), actor_of(request))
        return _books(tournament)
