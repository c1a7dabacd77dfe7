from rest_framework import serializers

from players.people import LONGEST_NAME
from sevenmarks.showing.shapes.base import Items, Line, Shape
from sevenmarks.showing.shapes.notation import choice
from tournaments.limits import MOST_ENTRIES, MOST_EVENTS, MOST_PLACES
from tournaments.models import PaperSize
from tournaments.models.events import LONGEST_EVENT_NAME
from tournaments.models.seasons import MOST_POINTS


class SeasonSummarySerializer(Shape):
    id = serializers.IntegerField(read_only=True)
    name = Line(max_length=LONGEST_EVENT_NAME)
    public = serializers.BooleanField(
        source="is_public", default=True, help_text="A public season leaves out its private tournaments."
    )
    place_points = Items(
        serializers.IntegerField(min_value=0, max_value=MOST_POINTS),
        MOST_PLACES,
        help_text="For first place, second, and so on.",
    )
    attendance_points = serializers.IntegerField(min_value=0, max_value=MOST_POINTS, default=0)
    best_events = serializers.IntegerField(
        min_value=1, max_value=MOST_EVENTS, default=None, allow_null=True, help_text="How many count; null for all."
    )
    full_field = serializers.IntegerField(
        min_value=2,
        max_value=MOST_ENTRIES,
        default=None,
        allow_null=True,
        help_text="Teams that `place_points` are for.",
    )


class SeasonSerializer(SeasonSummarySerializer):
    events = Items(serializers.SlugField(max_length=80), MOST_EVENTS, default=list, help_text="Their slugs.")


class PlacingSerializer(Shape):
    place = serializers.IntegerField(min_value=1, max_value=MOST_ENTRIES, default=None, allow_null=True)
    names = Items(Line(max_length=LONGEST_NAME), 2, min_length=1)


class NewPaperEventSerializer(Shape):
    name = Line(max_length=LONGEST_EVENT_NAME)
    teams = serializers.IntegerField(
        min_value=2, max_value=MOST_ENTRIES, required=False, help_text="If not all are listed."
    )
    places = Items(PlacingSerializer(), MOST_PLACES, min_length=1)


class PaperEventSerializer(Shape):
    id = serializers.IntegerField()
    name = serializers.CharField()
    teams = serializers.IntegerField()


class SeasonRowSerializer(Shape):
    rank = serializers.IntegerField(help_text="Shared by players who are level.")
    player = serializers.IntegerField()
    name = serializers.CharField()
    hometown = serializers.CharField()
    points = serializers.IntegerField(source="total.points")
    events = serializers.IntegerField(source="total.events")
    best_place = serializers.IntegerField(source="total.best_place", allow_null=True)


class SeasonPaperSerializer(Shape):
    paper = choice(PaperSize, default=PaperSize.LETTER.value)


class ChosenSeasonSerializer(Shape):
    season = serializers.IntegerField()


class SeedSerializer(Shape):
    seed = serializers.IntegerField(allow_null=True, help_text="Null for a team with no points.")
    entry = serializers.IntegerField(source="team.number")
    name = serializers.CharField(source="team.name")
    points = serializers.IntegerField()


class SeedsSerializer(Shape):
    seeds = SeedSerializer(many=True)
    seen = serializers.CharField(help_text="From a preview, send it with the request, as `?seen=`.")
