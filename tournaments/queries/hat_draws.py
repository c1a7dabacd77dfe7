"""A round's draw as lines of numbers, the way that it is typed from a hat."""

from collections import defaultdict
from uuid import UUID

from django.db.models import F

from tournaments.formats.resolver import Presence
from tournaments.models import Round, Slot
from tournaments.queries.steps_back import with_play


def lines_of(in_round: Round) -> list[list[int]]:
    """By table, or down the bracket. Where players have paired off for a bracket, the first stands for both."""
    stage = in_round.stage
    order = [F("match__table__number").asc(nulls_last=True)] * (not stage.is_bracket)
    slots = Slot.objects.filter(match__round=in_round, match__title="", presence=Presence.HERE)
    lines: dict[UUID, list[int]] = defaultdict(list)
    for match, entry, partner in slots.order_by(*order, "match__number", "side").values_list(
        "match", "entry__number", "partner__number"
    ):
        lines[match] += [entry, partner] if partner and not stage.is_bracket else [entry]
    return list(lines.values())


def why_not_typed(in_round: Round) -> str:
    stage, slots = in_round.stage, Slot.objects.filter(match__round=in_round)
    if stage.closed_at or stage.ended_at:
        return f"{stage.name} is over."
    if slots.filter(presence=Presence.UNKNOWN).exists() or sum(map(len, lines_of(in_round))) < 3:
        return f"Who plays in {in_round.name.lower()} is not known yet, or leaves nothing to draw."
    if stage.format == "round_robin" and in_round.number > 1:
        return "Where all play all, the first round’s draw settles the rest."
    is_throughout = in_round.number == 1 and not stage.is_knockout
    if with_play(stage.matches.all() if is_throughout else in_round.matches.all()).exists():
        return f"There is a score already, so the draw of {in_round.name.lower()} stands. Teams can still be swapped."
    return ""
