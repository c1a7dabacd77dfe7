"""Each entry's results and place in a stage, read in one query."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

from django.db.models import Case, QuerySet, When

from scoring.ranking import Result
from scoring.series import GameResult, series
from scoring.sides import BySide, Score, Side
from tournaments.formats.planning import Source
from tournaments.models import OVER, Game, MatchStatus, Slot, Stage
from tournaments.queries.prepared import prepared

OTHER_SIDE: dict[str, str] = {side: side.other for side in Side}


class Appearance(NamedTuple):
    """One side of one match, which goes by its number."""

    match: int
    side: str
    entries: tuple[int, ...]
    status: str
    winner: str
    scored: int
    conceded: int
    winner_place: int | None
    loser_place: int | None
    has_begun: bool
    round_has_started: bool
    source: str
    source_number: int


@prepared
def _slots(stage_id: int) -> QuerySet[Slot, tuple[Any, ...]]:
    """Whole numbers and words only: turning every row's id and times into objects would take longer than the rest."""
    begun, started = (
        Case(When(**{name: None}, then=0), default=1) for name in ("match__called_at", "match__round__started_at")
    )
    return Slot.objects.filter(match__stage=stage_id).order_by("match__number").values_list(
        "match__number", "side", "entry", "partner", "match__status", "match__winner", "match__total_a",
        "match__total_b", "match__winner_place", "match__loser_place", begun, started, "source", "source_number",
    )  # fmt: skip


def appearances(stage: Stage) -> list[Appearance]:
    return [
        Appearance(
            number, side, (entry, partner) if partner else (entry,) if entry else (), status, winner,
            *((a, b) if side == Side.A else (b, a)), *rest,
        )
        for number, side, entry, partner, status, winner, a, b, *rest in _slots(stage.pk)
    ]  # fmt: skip


def results_by_entry(stage: Stage, slots: Sequence[Appearance]) -> dict[int, list[Result]]:
    """A bye counts once its round has started, and never in a knockout. A double forfeit is a loss for both.

    A walkover against a team that withdrew but stayed in the draw, as in an all-play-all, counts as a forfeit.
    """
    sides = {(slot.match, slot.side): slot.entries for slot in slots}
    recounted = _recounted_totals(stage)
    forfeit, bye = stage.crediting.for_forfeit(stage.rules), stage.crediting.for_bye(stage.rules)
    results = defaultdict(list)
    for slot in slots:
        scored, conceded = slot.scored, slot.conceded
        if total := recounted.get(slot.match):
            scored, conceded = total[slot.side], total[OTHER_SIDE[slot.side]]
        won, opponents = slot.winner == slot.side, sides[slot.match, OTHER_SIDE[slot.side]]
        result = None
        if slot.status == MatchStatus.DONE:
            result = Result(won, scored, conceded, opponents)
        elif slot.status == MatchStatus.VOID and slot.has_begun:
            result = Result(False, scored, conceded + forfeit[0], opponents)
        elif slot.status == MatchStatus.BYE and won and slot.round_has_started and not stage.is_knockout:
            result = Result(True, *forfeit, opponents) if opponents else bye
        if result:
            for entry in slot.entries:
                results[entry].append(result)
    return results


def _recounted_totals(stage: Stage) -> dict[int, Score]:
    """A match stores its totals as they were scored. Where the stage credits them otherwise, add its games again."""
    credits = stage.crediting
    if not (credits.capped or credits.forfeit):
        return {}
    games = Game.objects.filter(match__stage=stage, match__status__in=OVER)
    counted: dict[tuple[int, int], list[GameResult]] = defaultdict(list)
    for match, best_of, a, b, winner, counts, is_forfeit in games.values_list(
        "match__number", "match__best_of", "score_a", "score_b", "winner", "counted", "is_forfeit"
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
        place = (slot.winner == slot.side and slot.winner_place) or slot.loser_place or dropping.get(slot.match)
        places |= dict.fromkeys(slot.entries, place if slot.status in OVER else None)
    return places


def results_to_come(slots: Sequence[Appearance]) -> Counter[int]:
    """For each entry, its unfinished matches and its byes in rounds that have not started."""
    pending = (slot for slot in slots if slot.status not in OVER or not slot.round_has_started)
    return Counter(entry for slot in pending for entry in slot.entries)
