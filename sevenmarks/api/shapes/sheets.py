from rest_framework import serializers

from scoring.reconcile import Verdict
from sevenmarks.api.paging import PageQuery
from sevenmarks.showing.shapes.base import Line, Shape
from sevenmarks.showing.shapes.matches import ContentSerializer, MatchSerializer
from sevenmarks.showing.shapes.notation import choice
from tournaments.actions.reseeding import Reseeding
from tournaments.actions.resolving import Later
from tournaments.models import FlagKind, MatchStatus
from tournaments.models.results import LONGEST_DEVICE, LONGEST_REASON, Intent

LARGEST_SMALL_NUMBER = 32767


def seeding_field() -> serializers.ChoiceField:
    help_text = "After the cut: what `reseed/` would be told, in the same step. Matches that it changes are replayed."
    return choice(Reseeding, default=None, allow_null=True, help_text=help_text)


class MatchQuery(PageQuery):
    status = choice(MatchStatus, required=False)
    stage = serializers.SlugField(required=False)
    round = serializers.IntegerField(required=False, min_value=1, max_value=LARGEST_SMALL_NUMBER)


class SheetSerializer(ContentSerializer):
    id = serializers.UUIDField(help_text="Made by the sender. Sending it again changes nothing.")
    based_on = serializers.UUIDField(default=None, allow_null=True, help_text="The sheet that this one was made from.")
    confirmed = serializers.BooleanField(default=False, help_text="The opponents accepted the game on this phone.")
    reason = Line(max_length=LONGEST_REASON, default="", allow_blank=True)
    later = choice(Later, default=None, allow_null=True, help_text="What to do with later matches that have begun.")
    seeding = seeding_field()
    device = Line(
        max_length=LONGEST_DEVICE, default="", allow_blank=True, help_text="Tells two phones with one key apart."
    )
    sitting = serializers.IntegerField(
        default=None,
        allow_null=True,
        min_value=1,
        max_value=LARGEST_SMALL_NUMBER,
        help_text="The match’s, as last seen.",
    )
    intent = choice(Intent, default="", allow_blank=True, help_text="With `version`, it is carried out once at most.")
    version = serializers.IntegerField(
        default=None, allow_null=True, min_value=0, help_text="The match’s, as last seen."
    )


class VerdictSerializer(Shape):
    id = serializers.UUIDField()
    verdict = choice(Verdict)
    match = MatchSerializer()


class NewFlagSerializer(Shape):
    id = serializers.UUIDField(help_text="Made by the sender. Sending it again changes nothing.")
    kind = choice([FlagKind.JUDGE, FlagKind.OBJECTION])
    game = serializers.IntegerField(default=None, allow_null=True, min_value=1, max_value=LARGEST_SMALL_NUMBER)
    device = Line(max_length=LONGEST_DEVICE, default="", allow_blank=True)


class RaisedSerializer(Shape):
    id = serializers.UUIDField()
    match = MatchSerializer()
