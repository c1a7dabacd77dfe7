from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from scoring.games import tally
from scoring.notation import read_hands, read_rules
from scoring.sides import Side
from sevenmarks.showing.shapes.base import Shape
from sevenmarks.showing.shapes.notation import HandsField, RulesField, ScoreSerializer, choice


class GameToScoreSerializer(Shape):
    rules = RulesField(default=dict)
    hands = HandsField()


class TallySerializer(Shape):
    awards = ScoreSerializer(many=True)
    score = ScoreSerializer()
    winner = choice(Side, allow_null=True)


class ScoreView(APIView):
    @extend_schema(operation_id="score_game", request=GameToScoreSerializer, responses=TallySerializer)
    def post(self, request: Request) -> Response:
        """Score a list of hands. Stores nothing."""
        given = GameToScoreSerializer.read(request.data)
        rules = read_rules(given["rules"])
        return Response(TallySerializer(tally(read_hands(given["hands"], rules), rules)).data)
