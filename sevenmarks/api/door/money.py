"""The fee, payments and payouts, for directors only. Every amount is in cents."""

from decimal import Decimal
from typing import Any
from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.exceptions import NotFound
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from scoring.money import Share, percent
from sevenmarks.api.access import actor_of, directed_tournament, entry_in
from sevenmarks.api.paging import PageQuery, listing, page_of
from sevenmarks.showing.shapes.base import Items, Line, Named, Shape
from sevenmarks.showing.shapes.notation import choice
from tournaments.actions.money import record_payment, set_terms, strike_out
from tournaments.formats.stages import MOST_STAGES
from tournaments.limits import MOST_PRIZES
from tournaments.models import PaidBy
from tournaments.models.money import LONGEST_NOTE, MOST_CENTS
from tournaments.queries.money import Accounts, Terms, accounts, payments_of, terms_of


def _cents(**options: Any) -> serializers.IntegerField:
    return serializers.IntegerField(min_value=0, max_value=MOST_CENTS, **options)


class ShareSerializer(Shape):
    """One of the two. Neither is a share of nothing."""

    cents = _cents(required=False)
    percent = serializers.DecimalField(
        5, 2, min_value=Decimal(0), max_value=Decimal(100), coerce_to_string=False, required=False
    )

    def to_internal_value(self, data: Any) -> Share:
        given = super().to_internal_value(data)
        if len(given) > 1:
            raise serializers.ValidationError({"percent": ["Give cents or percent, not both."]})
        return Share(given.get("cents", 0), int(given.get("percent", 0) * 100))

    def to_representation(self, instance: Share) -> dict[str, Any]:
        return {"percent": percent(instance.basis_points)} if instance.basis_points else {"cents": instance.cents}


class TermsSerializer(Shape):
    fee_cents = _cents(default=0)
    host_share = ShareSerializer(default=Share)
    added_cents = _cents(default=0, help_text="Prize money from a sponsor.")
    prizes = Named(
        Items(ShareSerializer(), MOST_PRIZES),
        MOST_STAGES,
        default=dict,
        help_text="Under each stage’s key, from first place down. Percentages share what the prizes in cents leave.",
    )


class NewPaymentSerializer(Shape):
    id = serializers.UUIDField(required=False, help_text="Made by the sender. Sending it again records nothing more.")
    method = choice(PaidBy)
    cents = serializers.IntegerField(
        min_value=-MOST_CENTS,
        max_value=MOST_CENTS,
        required=False,
        help_text="By default, what the team owes. A refund is negative.",
    )
    note = Line(max_length=LONGEST_NOTE, required=False, allow_blank=True)

    def validate_cents(self, cents: int) -> int:
        if not cents:
            raise serializers.ValidationError("A payment cannot be of nothing.")
        return cents


class PaymentSerializer(NewPaymentSerializer):
    entry = serializers.IntegerField(source="entry.number")
    taken_by = serializers.CharField(allow_null=True)
    taken_at = serializers.DateTimeField()
    struck_out = serializers.BooleanField(source="is_struck_out")


class TakingsSerializer(Shape):
    name = serializers.CharField()
    received_cents = serializers.IntegerField(source="received")
    refunded_cents = serializers.IntegerField(source="refunded")
    net_cents = serializers.IntegerField(source="net")


class TeamAccountSerializer(Shape):
    entry = serializers.IntegerField(source="team.number")
    paid_cents = serializers.IntegerField(source="paid")
    owed_cents = serializers.IntegerField(source="owed")
    overpaid_cents = serializers.IntegerField(source="overpaid", help_text="A gift, and not in the prize fund.")
    own_fee_cents = serializers.IntegerField(source="own_fee", allow_null=True)


class PayoutSerializer(Shape):
    stage = serializers.CharField(source="stage.key")
    place = serializers.IntegerField()
    entry = serializers.IntegerField(source="team.number", allow_null=True, help_text="Null until it is settled.")
    shared_by = serializers.IntegerField()
    cents = serializers.IntegerField()


class HandedSerializer(Shape):
    stage = serializers.CharField(source="stage_key")
    entry = serializers.IntegerField(source="entry.number")
    cents = serializers.IntegerField(help_text="Negative where money came back.")
    method = choice(PaidBy)


class CashBoxSerializer(Shape):
    """`total_cents` is `raised_cents` and `prizes_due_cents`, and what is left over of the fund."""

    total_cents = serializers.IntegerField(source="in_the_box")
    by_method = serializers.SerializerMethodField()
    raised_cents = serializers.IntegerField(source="raised", help_text="The host’s, after expenses.")
    prizes_due_cents = serializers.IntegerField(source="prizes_due")
    handed_over = HandedSerializer(many=True, source="handovers")

    def get_by_method(self, books: Accounts) -> dict[str, int]:
        return dict(books.box)


class AccountsSerializer(Shape):
    box = CashBoxSerializer(source="*")
    gifts_cents = serializers.IntegerField(source="gifts", help_text="Of `total`, what was paid above the fee.")
    total = TakingsSerializer()
    by_method = TakingsSerializer(many=True)
    by_taker = TakingsSerializer(many=True)
    owed_cents = serializers.IntegerField(source="owed")
    host_cents = serializers.IntegerField(source="host")
    fund_cents = serializers.IntegerField(source="fund")
    prizes_cents = serializers.IntegerField(source="prizes")
    left_over_cents = serializers.IntegerField(
        source="left_over", help_text="Negative where the prizes come to more than the fund."
    )
    payouts = PayoutSerializer(many=True)
    entries = TeamAccountSerializer(many=True, source="teams")


class AccountsView(APIView):
    @extend_schema(operation_id="get_accounts", responses=AccountsSerializer)
    def get(self, request: Request, slug: str) -> Response:
        return Response(AccountsSerializer(accounts(directed_tournament(request, slug))).data)


class TermsView(APIView):
    @extend_schema(operation_id="get_terms", responses=TermsSerializer)
    def get(self, request: Request, slug: str) -> Response:
        return Response(TermsSerializer(terms_of(directed_tournament(request, slug))).data)

    @extend_schema(operation_id="set_terms", request=TermsSerializer, responses=TermsSerializer)
    def put(self, request: Request, slug: str) -> Response:
        """Set the fee, the host's share and the prizes together."""
        tournament = directed_tournament(request, slug)
        set_terms(tournament, Terms(**TermsSerializer.read(request.data)), actor_of(request))
        return Response(TermsSerializer(terms_of(tournament)).data)


class PaymentsView(APIView):
    @extend_schema(operation_id="list_payments", parameters=[PageQuery], responses=listing(PaymentSerializer))
    def get(self, request: Request, slug: str) -> Response:
        tournament, page = directed_tournament(request, slug), page_of(request)
        return page.reply(PaymentSerializer, list(payments_of(tournament)[page.window]))


class PayView(APIView):
    @extend_schema(operation_id="record_payment", request=NewPaymentSerializer, responses={201: PaymentSerializer})
    def post(self, request: Request, slug: str, number: int) -> Response:
        entry, given = entry_in(directed_tournament(request, slug), number), NewPaymentSerializer.read(request.data)
        payment = record_payment(entry, PaidBy(given.pop("method")), actor_of(request), **given)
        return Response(PaymentSerializer(payment).data, status.HTTP_201_CREATED)


class StrikeOutView(APIView):
    @extend_schema(operation_id="strike_out_payment", request=None, responses=PaymentSerializer)
    def post(self, request: Request, slug: str, payment_id: UUID) -> Response:
        """For a payment recorded by mistake. It stays in the list, and counts for nothing."""
        payment = payments_of(directed_tournament(request, slug)).filter(pk=payment_id).first()
        if payment is None:
            raise NotFound("There is no such payment.")
        strike_out(payment, actor_of(request))
        return Response(PaymentSerializer(payment).data)
