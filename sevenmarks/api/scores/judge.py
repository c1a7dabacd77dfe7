"""The judge's aid and the practice hand. They store nothing, and need no account."""

from fractions import Fraction
from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from scoring.auction import judge_auction
from scoring.hands import Trump
from scoring.notation import read_rules
from scoring.odds import appraise
from scoring.rules import Special
from scoring.suits import Suits
from scoring.tiles import read_tile
from scoring.tricks import judge_play, judge_trick
from sevenmarks.showing.shapes.base import Items, Shape
from sevenmarks.showing.shapes.notation import RulesField, choice
from tournaments.limits import MOST_TO_JUDGE
from tournaments.refusals import BadInput


class TileField(serializers.CharField):
    def run_validation(self, *args: Any) -> Any:
        return read_tile(super().run_validation(*args))


def _tiles(help_text: str) -> serializers.ListField:
    return Items(TileField(), MOST_TO_JUDGE, help_text=help_text)


class Reasoned(Shape):
    reasons = serializers.ListField(child=serializers.CharField(), help_text="Sentences for a person.")


class BidsSerializer(Shape):
    rules = RulesField(default=dict)
    bids = Items(
        serializers.IntegerField(allow_null=True),
        MOST_TO_JUDGE,
        default=list,
        help_text="So far, in turn; null is a pass.",
    )


class AuctionSerializer(Reasoned):
    allowed = serializers.ListField(
        child=serializers.IntegerField(allow_null=True), help_text="The next player’s choices; empty after four."
    )


class UnderTrumps(Shape):
    trump = choice([*Trump, Special.NELLO])
    rules = RulesField(default=dict, help_text="Only `nello_doubles` matters.")


class TilesPlayedSerializer(UnderTrumps):
    tiles = _tiles("Such as `6-2`, in order of play: four, or three in nello.")


class TrickSerializer(Reasoned):
    winner = serializers.IntegerField(help_text="AcceptedBy from 0 in the order of play.")
    points = serializers.IntegerField()


class TilesHeldSerializer(UnderTrumps):
    led = TileField()
    played = TileField()
    held = _tiles("The player’s other tiles at that moment.")


class RenegeSerializer(Reasoned):
    renege = serializers.BooleanField(source="is_renege")
    could_follow = _tiles("The tiles of the suit led that were kept back.")


class PracticeHandSerializer(Shape):
    tiles = _tiles("Seven.")
    trump = choice(Trump, default=None, allow_null=True, help_text="The hand’s strongest suit, unless given.")


class ChanceField(serializers.CharField):
    def to_representation(self, value: Fraction) -> str:  # type: ignore[override]
        return f"{value.numerator}/{value.denominator}"


class RiskSerializer(Shape):
    tile = TileField()
    why = serializers.CharField()


class AppraisalSerializer(Shape):
    trump = choice(Trump)
    held = _tiles("Trumps, highest first.")
    missing = _tiles("Trumps, highest first.")
    offs = _tiles("Other tiles that can be beaten in their suit.")
    count_at_risk = serializers.IntegerField()
    risks = RiskSerializer(many=True)
    missing_in_one_hand = ChanceField(allow_null=True, help_text="That a given player has them all, as in `1/38`.")
    missing_with_an_opponent = ChanceField(allow_null=True, help_text="That either opponent has them all.")
    opens = serializers.BooleanField(help_text="Whether the beginner’s guideline says to bid.")
    advice = serializers.CharField()


def _suits(given: dict[str, Any]) -> Suits:
    rules = read_rules(given["rules"])
    return Suits(nello=rules.nello_doubles) if given["trump"] == Special.NELLO else Suits.under(Trump(given["trump"]))


class AuctionView(APIView):
    @extend_schema(operation_id="judge_auction", request=BidsSerializer, responses=AuctionSerializer)
    def post(self, request: Request) -> Response:
        """What the next player may bid. An illegal bid is refused as `illegal_bid`, with its `turn` from 0."""
        given = BidsSerializer.read(request.data)
        auction = judge_auction(given["bids"], read_rules(given["rules"]))
        if auction.fault is not None:
            raise BadInput("illegal_bid", " ".join(auction.reasons), turn=auction.fault)
        return Response(AuctionSerializer(auction).data)


class TrickView(APIView):
    @extend_schema(operation_id="judge_trick", request=TilesPlayedSerializer, responses=TrickSerializer)
    def post(self, request: Request) -> Response:
        """Who takes a trick, and what it is worth."""
        given = TilesPlayedSerializer.read(request.data)
        return Response(TrickSerializer(judge_trick(given["tiles"], _suits(given))).data)


class RenegeView(APIView):
    @extend_schema(operation_id="judge_renege", request=TilesHeldSerializer, responses=RenegeSerializer)
    def post(self, request: Request) -> Response:
        """Whether a player who could have followed suit failed to."""
        given = TilesHeldSerializer.read(request.data)
        return Response(RenegeSerializer(judge_play(given["led"], given["played"], given["held"], _suits(given))).data)


class PracticeHandView(APIView):
    @extend_schema(operation_id="appraise_hand", request=PracticeHandSerializer, responses=AppraisalSerializer)
    def post(self, request: Request) -> Response:
        """What a beginner should notice in seven tiles."""
        given = PracticeHandSerializer.read(request.data)
        return Response(AppraisalSerializer(appraise(given["tiles"], given["trump"] and Trump(given["trump"]))).data)
