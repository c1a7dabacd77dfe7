from rest_framework import serializers

from players.people import LONGEST_NAME
from scoring.feats import Kind
from sevenmarks.api.paging import PageQuery
from sevenmarks.showing.shapes.base import Line, Shape
from sevenmarks.showing.shapes.notation import choice
from tournaments.models import TournamentStatus


class RateSerializer(Shape):
    times = serializers.IntegerField()
    of = serializers.IntegerField(help_text="The hands that it rests on.")


class MeanSerializer(Shape):
    total = serializers.IntegerField()
    of = serializers.IntegerField(help_text="The hands whose count was recorded, nello apart.")


class FiguresSerializer(Shape):
    games = serializers.IntegerField(help_text="Played at a table: no byes or forfeits.")
    games_by_hand = serializers.IntegerField(help_text="The rest were final scores, and add no hands.")
    hands = serializers.IntegerField()
    passed_out = serializers.IntegerField()
    penalties = serializers.IntegerField()
    bids_won = RateSerializer()
    made = RateSerializer()
    sets = RateSerializer(help_text="Inflicted, of the hands defended.")
    count_bidding = MeanSerializer()
    count_defending = MeanSerializer()
    by_bid = serializers.DictField(child=RateSerializer(), help_text="How often each was made.")
    by_trump = serializers.DictField(child=RateSerializer(), help_text="The same, by trumps or special contract.")


class GameFiguresSerializer(Shape):
    a = FiguresSerializer()
    b = FiguresSerializer()


class FeatSerializer(Shape):
    kind = choice(Kind, source="feat.kind")
    words = serializers.CharField(source="feat.words")
    by = serializers.CharField()
    against = serializers.CharField()
    tournament = serializers.SlugField(source="slug")
    match = serializers.UUIDField()


class StatisticsSerializer(Shape):
    figures = FiguresSerializer()
    records = FeatSerializer(source="feats", many=True)


class LeaderSerializer(Shape):
    entry = serializers.IntegerField(source="team.number")
    name = serializers.CharField(source="team.name")
    times = serializers.IntegerField(source="rate.times")
    of = serializers.IntegerField(source="rate.of")


class EventStatisticsSerializer(StatisticsSerializer):
    most_made = LeaderSerializer(many=True)
    most_sets = LeaderSerializer(many=True)


class CareerQuery(PageQuery):
    q = Line(max_length=LONGEST_NAME, default="", allow_blank=True, help_text="Any part of the name.")


class CareerSummarySerializer(Shape):
    id = serializers.IntegerField()
    name = serializers.CharField()
    hometown = serializers.CharField()


class OutingSerializer(Shape):
    tournament = serializers.SlugField(source="slug")
    name = serializers.CharField()
    status = choice(TournamentStatus)
    day = serializers.DateField(allow_null=True)
    entry = serializers.IntegerField(source="number")
    team = serializers.CharField()
    games_won = serializers.IntegerField(source="won")
    games_lost = serializers.IntegerField(source="lost")
    place = serializers.IntegerField(allow_null=True, help_text="In the whole field, once the event has finished.")
    stage_name = serializers.CharField(source="stage", help_text="The later stage that the team ended in, or blank.")
    stage_place = serializers.IntegerField(allow_null=True)


class AcquaintanceSerializer(Shape):
    id = serializers.IntegerField()
    name = serializers.CharField()
    games_won = serializers.IntegerField(source="won", help_text="By the player whose career it is.")
    games_lost = serializers.IntegerField(source="lost")


class PlayerFiguresSerializer(FiguresSerializer):
    own_bids = RateSerializer(help_text="The player’s own, of the side’s bids where the bidder was named.")
    own_made = RateSerializer()


class CareerSerializer(Shape):
    player = CareerSummarySerializer()
    games_won = serializers.IntegerField(source="won")
    games_lost = serializers.IntegerField(source="lost")
    events = OutingSerializer(many=True, help_text="Latest first.")
    partners = AcquaintanceSerializer(many=True)
    opponents = AcquaintanceSerializer(many=True)


class PlayerStatisticsSerializer(StatisticsSerializer):
    figures = PlayerFiguresSerializer()
