"""A table with one match left for each entry at most."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import takewhile
from operator import mul
from typing import NamedTuple

from scoring.credits import Credits
from scoring.ranking import LOT, RULING, Record, Result
from scoring.rules import Rules
from scoring.sides import NO_SCORE, BySide, Score

# What a win, a mark scored and a mark conceded add to each tiebreak that depends on no other entry.
WEIGHTS = {"wins": (1, 0, 0), "for": (0, 1, 0), "against": (0, 0, -1), "difference": (0, 1, -1)}
# More than any two figures can differ by.
SPAN = 1 << 24
Ending = BySide[Result]


class Unfinished(NamedTuple):
    """`won` and `total` are of its finished games, and `score` of the one in play. Only chances look at them."""

    entries: BySide[tuple[int, ...]]
    best_of: int = 1
    won: Score = NO_SCORE
    total: Score = NO_SCORE
    score: Score = NO_SCORE


@dataclass(frozen=True)
class LastRound:
    """The top `places` of `records` go on. An entry that has withdrawn is in `matches` only."""

    records: Sequence[Record]
    matches: Sequence[Unfinished]
    places: int
    tiebreaks: Sequence[str]
    rules: Rules
    credits: Credits = field(default_factory=Credits)

    @property
    def own_tiebreaks(self) -> list[str]:
        return list(takewhile(WEIGHTS.__contains__, self.tiebreaks))

    @property
    def ends_in_lots(self) -> bool:
        return set(self.tiebreaks[len(self.own_tiebreaks) :]) <= {RULING, LOT}

    def measure(self) -> Callable[[Result], int]:
        """A result as one number. An entry's add up to its place on the tiebreaks that are its own: higher is ahead."""
        names = self.own_tiebreaks[::-1]
        weights = [sum(WEIGHTS[name][part] * SPAN**at for at, name in enumerate(names)) for part in range(3)]
        return lambda result: sum(map(mul, weights, (result.won, result.scored, result.conceded)))

    def heights(self) -> dict[int, int]:
        measure = self.measure()
        return {record.entry: sum(map(measure, record.results)) for record in self.records}


def ending(winners: int, losers: int) -> Ending:
    """With side a winning."""
    return BySide(Result(True, winners, losers), Result(False, losers, winners))


def either_way(endings: Sequence[Ending]) -> list[Ending]:
    return [*endings, *(BySide(each.b, each.a) for each in endings)]
