"""Each entry's results and place in a stage, read in one query."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple
from uuid import UUID

from scoring.ranking import Result
from scoring.series import GameResult, series
from scoring.sides import BySide, Score, Side
from tournaments.formats.planning import Source
from tournaments.models import OVER, Game, MatchStatus, Slot, Stage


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
    number: int
    source: str
    source_number: int

    @property
    def entries(self) -> tuple[int, ...]:
        return tuple(entry for entry in (self.entry, self.partner) if entry is not None)


def appearances(stage: Stage) -> list[Appearance]:
    slots = Slot.objects.filter(match__stage=stage).order_by("match__number")
    rows = slots.values_list(
        "match", "side", "entry", "partner", "match__status", "match__winner", "match__total_a", "match__total_b",
        "match__winner_place", "match__loser_place", "match__called_at", "match__round__started_at",
        "match__number", "source", "source_number",
    )  # fmt: skip
    return [Appearance(*row) for row in rows]


def results_by_entry(stage: Stage, slots: Sequence[Appearance]) -> dict[int, list[Result]]:
    """A bye counts once its round has started, and never in a knockout. A double forfeit is a loss for both.

    A walkover against a team that withdrew but stayed in the draw, as in an all-play-all, counts as a forfeit.
    """
    sides = {(slot.match, slot.side): slot.entries for slot in slots}
    recounted = _recounted_totals(stage)
    forfeit, bye = stage.crediting.for_forfeit(stage.rules), stage.crediting.for_bye(stage.rules)
    results = defaultdict(list)
    for slot in slots:
        side, total = Side(slot.side), recounted.get(slot.match) or BySide(slot.total_a, slot.total_b)
        won, opponents = slot.winner == side, sides[slot.match, side.other]
        result = None
        if slot.status == MatchStatus.DONE:
            result = Result(won, total[side], total[side.other], opponents)
        elif slot.status == MatchStatus.VOID and slot.called_at:
            result = Result(False, total[side], total[side.other] + forfeit[0], opponents)
        elif slot.status == MatchStatus.BYE and won and slot.round_started_at and not stage.is_knockout:
            result = Result(True, *forfeit, opponents) if opponents else bye
        if result:
            for entry in slot.entries:
                results[entry].append(result)
    return results


def _recounted_totals(stage: Stage) -> dict[UUID, Score]:
    """A match stores its totals as they were scored. Where the stage credits them otherwise, add its games again."""
    credits = stage.crediting
    if not (credits.capped or credits.forfeit):
        return {}
    games = Game.objects.filter(match__stage=stage, match__status__in=OVER)
    counted: dict[tuple[UUID, int], list[GameResult]] = defaultdict(list)
    for match, best_of, a, b, winner, counts, is_forfeit in games.values_list(
        "match", "match__best_of", "score_a", "score_b", "winner", "counted", "is_forfeit"
    ):
        game = GameResult(BySide(a, b), Side(winner) if winner else None, bool(counts), is_forfeit)
        counted[match, best_of].append(credits.count(game, stage.rules))
    return {match: series(played, best_of).total for (match, best_of), played in counted.items()}


def places_by_entry(slots: Sequence[Appearance]) -> dict[int, int | None]:
    """A team's place comes from the last match that it reached.

    One that was not sent on, after a double forfeit or where later play was let stand, is placed as if it lost next.
    """
    dropping = {slot.source_number: slot.loser_place for slot in slots if slot.source == Source.LOSER}
    places: dict[int, int | None] = {}
    for slot in slots:
        place = (slot.winner == slot.side and slot.winner_place) or slot.loser_place or dropping.get(slot.number)
        places |= dict.fromkeys(slot.entries, place if slot.status in OVER else None)
    return places


def results_to_come(slots: Sequence[Appearance]) -> Counter[int]:
    """For each entry, its unfinished matches and its byes in rounds that have not started."""
    pending = (slot for slot in slots if slot.status not in OVER or not slot.round_started_at)
    return Counter(entry for slot in pending for entry in slot.entries)
