"""Who is sure of a place, whatever happens in the games still to come.

The answer errs on the side of silence: every rival is imagined winning all its games, even against each other.
"""

from bisect import bisect_left
from collections.abc import Sequence
from math import inf

from scoring.ranking import Record

Bound = tuple[float, ...]


def worst_ranks(records: Sequence[Record], tiebreaks: Sequence[str]) -> dict[int, int]:
    """The lowest rank at which each entry could finish."""
    best_cases = sorted(_bound(record, tiebreaks, at_best=True) for record in records)
    return {
        record.entry: len(records) - bisect_left(best_cases, _bound(record, tiebreaks, at_best=False))
        for record in records
    }


def _bound(record: Record, tiebreaks: Sequence[str], *, at_best: bool) -> Bound:
    """It stops at the first tiebreak that depends on other teams, beyond which level teams could fall either way."""
    gain = inf if record.to_play and at_best else 0
    loss = inf if record.to_play and not at_best else 0
    figures = {
        "wins": record.wins + (record.to_play if at_best else 0),
        "for": record.scored + gain,
        "against": -record.conceded - loss,
        "difference": record.scored - record.conceded + gain - loss,
    }
    bound = []
    for name in tiebreaks:
        if name not in figures:
            break
        bound.append(figures[name])
    return tuple(bound)
