from typing import Any

from rest_framework import serializers

from scoring.notation import read_content
from scoring.notation.sheets import Ending, Forfeiter
from scoring.reconcile import first_difference
from scoring.sheets import result
from scoring.sides import Side
from sevenmarks.showing.shapes.base import Shape
from sevenmarks.showing.shapes.notation import FlagField, HandsField, ScoreField, choice
from tournaments.models import AcceptedBy, Flag, FlagKind, Game, MatchStatus
from tournaments.queries.matches import MatchView, SideView


class SideSerializer(Shape):
    entries = serializers.ListField(child=serializers.IntegerField(), help_text="Empty while unknown or absent.")
    name = serializers.CharField(help_text="With the number and first names, where two entries have one name.")
    players = serializers.ListField(child=serializers.CharField())

    def to_representation(self, instance: SideView) -> dict[str, Any]:
        entries = [team.number for team in instance.teams] if instance.is_here else []
        return {"entries": entries, "name": instance.name, "players": list(instance.players)}


class ClockSerializer(Shape):
    ends_at = serializers.DateTimeField()
    paused_with_seconds_left = serializers.IntegerField(allow_null=True)


class ContentSerializer(Shape):
    """Exactly one of `hands`, `score` and `forfeit`."""

    hands = HandsField(required=False, allow_null=True, help_text="Every hand so far.")
    score = ScoreField(required=False, allow_null=True, help_text="A final score from paper.")
    forfeit = choice(Forfeiter, required=False, allow_null=True, help_text="Who gives up the match. Directors only.")
    this_game_only = FlagField(
        required=False, allow_null=True, help_text="With `forfeit`: one game of a series is given up, and no more."
    )
    winner = choice(Side, required=False, allow_null=True, help_text="Where both sides reached the target.")
    ended = choice(Ending, required=False, allow_null=True, help_text="Lets a game finish short of the target.")
    first_shaker = serializers.IntegerField(required=False, allow_null=True, help_text="The seat that shook first.")
    second_shaker = serializers.IntegerField(required=False, allow_null=True, help_text="The seat on its left.")


class UndoStepSerializer(Shape):
    before = ContentSerializer()
    hands = serializers.IntegerField(allow_null=True, help_text="How many it left; null for a final score.")
    by_desk = serializers.BooleanField()


class GameSerializer(Shape):
    number = serializers.IntegerField()
    sheet = serializers.UUIDField(help_text="The sheet in force.")
    content = ContentSerializer(help_text="That sheet as it was sent.")
    hands = HandsField(help_text="Empty for a final score or a forfeit.")
    score = ScoreField()
    winner = choice(Side, allow_null=True)
    level = serializers.BooleanField(help_text="The clock ended it with no winner.")
    counts = serializers.BooleanField(help_text="It is accepted, and not behind a deciding or a missing game.")
    checked = serializers.BooleanField(help_text="Whether it has been compared with its paper.")
    counted_by = choice(AcceptedBy, allow_null=True, help_text="On whose word it was accepted.")
    entered_by = choice(Side, allow_null=True, help_text="The side whose phone sent the sheet in force.")
    steps = UndoStepSerializer(many=True, help_text="Changes other than adding a hand, while phones may undo them.")
    undone = ContentSerializer(allow_null=True, help_text="What the sheet in force undid, if it was an undo.")

    def to_representation(self, instance: Game) -> dict[str, Any]:
        is_open = instance.accepted_by in ("", AcceptedBy.UNASKED)
        return {
            "number": instance.number,
            "sheet": str(instance.sheet_id),
            "content": instance.sheet.content,
            "hands": instance.sheet.content.get("hands", []),
            "score": {"a": instance.score_a, "b": instance.score_b},
            "winner": instance.winner or None,
            "level": instance.is_level,
            "counts": instance.counts,
            "checked": instance.is_checked,
            "counted_by": instance.accepted_by or None,
            "entered_by": instance.sheet.side or None,
            "steps": instance.steps if is_open else [],
            "undone": instance.undone if is_open else None,
        }


class FlagSerializer(Shape):
    id = serializers.UUIDField()
    kind = choice(FlagKind)
    game = serializers.IntegerField(allow_null=True)
    entry = serializers.IntegerField(allow_null=True, help_text="The team whose phone raised it.")
    sheet = serializers.UUIDField(allow_null=True, help_text="The sheet that says otherwise.")
    content = ContentSerializer(allow_null=True)
    first_difference = serializers.IntegerField(allow_null=True, help_text="The first hand that scores differently.")


def _flag(flag: Flag, match: MatchView) -> dict[str, Any]:
    game = next((game for game in match.games if game.number == flag.game_number), None)
    differs_at = None
    if game and flag.sheet:
        rules = match.rules
        differs_at = first_difference(
            *(result(read_content(each.content, rules), rules) for each in (game.sheet, flag.sheet))
        )
    return {
        "id": flag.pk,
        "kind": flag.kind,
        "game": flag.game_number,
        "entry": flag.entry.number if flag.entry else None,
        "sheet": flag.sheet_id,
        "content": flag.sheet.content if flag.sheet else None,
        "first_difference": differs_at,
    }


class FlagsField(serializers.ListSerializer[Any]):
    def get_attribute(self, instance: MatchView) -> list[dict[str, Any]]:
        return [_flag(flag, instance) for flag in instance.flags]


class MatchSerializer(Shape):
    id = serializers.UUIDField()
    name = serializers.CharField(help_text="“Round 3”, or “Championship · Final”.")
    stage = serializers.CharField(source="stage.key")
    round = serializers.IntegerField(source="round.number")
    number = serializers.IntegerField(help_text="Unique in its stage.")
    table = serializers.CharField(allow_null=True, help_text="Only a plan until the match is called.")
    status = choice(MatchStatus)
    score_owed = serializers.BooleanField(source="is_owed", help_text="The hall has moved on, and it has no result.")
    due_on = serializers.DateField(source="round.due_on", allow_null=True, help_text="The last day of its round.")
    best_of = serializers.IntegerField()
    a = SideSerializer(source="sides.a")
    b = SideSerializer(source="sides.b")
    winner = choice(Side, allow_null=True)
    games = GameSerializer(many=True)
    flags = FlagsField(child=FlagSerializer(), help_text="Disputes, judge calls and held sheets that are still open.")
    called_at = serializers.DateTimeField(allow_null=True)
    sitting = serializers.IntegerField(help_text="Goes up when other teams are put in the match.")
    version = serializers.IntegerField(help_text="Goes up whenever the match changes.")
