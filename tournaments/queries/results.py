"""Each entry's results and place in a stage, read in one query."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple
from uuid import UUID

from scoring.ranking import Result
from scoring.sheets import bye_score
from scoring.sides import BySide, Side
from tournaments.models import OVER, MatchStatus, Slot, Stage


class Appearance(NamedTuple):
    """One side of one match."""

    match: UUID
    side: str
    entry: int | None
    partner: int | None
    status: str
    winner: str
    total_a: int
    total_b: int
    winner_place: int | None
    loser_place: int | None
    called_at: datetime | None
    round_started_at: datetime | None

    @property
    def entries(self) -> tuple[int, ...]:
        return tuple(entry for entry in (self.entry, self.partner) if entry is not None)


def appearances(stage: Stage) -> list[Appearance]:
    slots = Slot.objects.filter(match__stage=stage).order_by("match__number")
    rows = slots.values_list(
        "match", "side", "entry", "partner", "match__status", "match__winner", "match__total_a", "match__total_b",
        "match__winner_place", "match__loser_place", "match__called_at", "match__round__started_at",
    )  # fmt: skip
    return [Appearance(*row) for row in rows]


def results_by_entry(stage: Stage, slots: Sequence[Appearance]) -> dict[int, list[Result]]:
    """A bye counts once its round has started, and never in a bracket. A double forfeit is a loss for both."""
    sides = {(slot.match, slot.side): slot.entries for slot in slots}
    results = defaultdict(list)
    for slot in slots:
        side, total = Side(slot.side), BySide(slot.total_a, slot.total_b)
        won, opponents = slot.winner == side, sides[slot.match, side.other]
        if slot.status == MatchStatus.DONE:
            result = Result(won, total[side], total[side.other], opponents)
        elif slot.status == MatchStatus.VOID and slot.called_at:
            result = Result(False, total[side], total[side.other] + stage.rules.target, opponents)
        elif slot.status == MatchStatus.BYE and won and slot.round_started_at and not stage.is_bracket:
            bye = bye_score(Side.A, stage.rules)
            result = Result(True, bye.a, bye.b)
        else:
            continue
        for entry in slot.entries:
            results[entry].append(result)
    return results


def places_by_entry(slots: Sequence[Appearance]) -> dict[int, int | None]:
    """A team's place comes from the last match that it reached."""
    places: dict[int, int | None] = {}
    for slot in slots:
        place = slot.winner_place if slot.winner == slot.side else slot.loser_place
        places |= dict.fromkeys(slot.entries, place if slot.status in OVER else None)
    return places


def results_to_come(slots: Sequence[Appearance]) -> Counter[int]:
    """For each entry, its unfinished matches and its byes in rounds that have not started."""
    pending = (slot for slot in slots if slot.status not in OVER or not slot.round_started_at)
    return Counter(entry for slot in pending for entry in slot.entries)
