"""Rules, hands and scores in the schema. `scoring.notation` does the reading, and words the refusals."""

from collections.abc import Iterable
from enum import StrEnum
from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from scoring.hands import Offence, Trump
from scoring.rules import AllPass, BigSet, BothOut, NelloDoubles, Scoring, Special
from scoring.sides import Side
from sevenmarks.showing.shapes.base import Shape


def choice(choices: Iterable[StrEnum | str], **options: Any) -> serializers.ChoiceField:
    return serializers.ChoiceField([str(each) for each in choices], **options)


def _least_marks() -> serializers.IntegerField:
    return serializers.IntegerField(required=False, allow_null=True, help_text="Its least marks; null if not played.")


class RulesSerializer(Shape):
    scoring = choice(Scoring, required=False)
    target = serializers.IntegerField(required=False, help_text="7 in marks and 250 in points, unless given.")
    win_by = serializers.IntegerField(required=False, help_text="Applies to marks.")
    all_pass = choice(AllPass, required=False)
    nello = _least_marks()
    splash = _least_marks()
    plunge = _least_marks()
    sevens = _least_marks()
    nello_doubles = choice(NelloDoubles, required=False)
    nello_stuck_only = serializers.BooleanField(required=False)
    big_set = choice(BigSet, required=False)
    both_out = choice(BothOut, required=False)


class HandSerializer(Shape):
    """A bid (`by`, `bid`, and `took` or `made`), a `penalty` `against` a side, or `passed`."""

    by = choice(Side, required=False)
    bid = serializers.IntegerField(required=False)
    took = serializers.IntegerField(required=False, help_text="What the bidders took, 0 to 42.")
    made = serializers.BooleanField(required=False)
    contract = choice(Special, required=False)
    trump = choice(Trump, required=False)
    seat = serializers.IntegerField(required=False, help_text="Who bid: 0 and 2 are side a, 1 and 3 side b.")
    penalty = choice(Offence, required=False)
    against = choice(Side, required=False)
    amount = serializers.IntegerField(required=False, help_text="Of a `director` penalty: what the other side gains.")
    reason = serializers.CharField(required=False, help_text="For a `director` penalty.")
    passed = serializers.BooleanField(required=False)


class ScoreSerializer(Shape):
    a = serializers.IntegerField()
    b = serializers.IntegerField()


@extend_schema_field(RulesSerializer)
class RulesField(serializers.JSONField):
    pass


@extend_schema_field(HandSerializer(many=True))
class HandsField(serializers.JSONField):
    pass


@extend_schema_field(ScoreSerializer)
class ScoreField(serializers.JSONField):
    pass


@extend_schema_field(serializers.BooleanField)
class FlagField(serializers.JSONField):
    pass
