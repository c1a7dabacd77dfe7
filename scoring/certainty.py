"""Who is sure of a place, whatever happens in the games still to come.

The answer errs on the side of silence: every rival is imagined winning all its games, even against each other.
"""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from itertools import takewhile
from math import inf

from scoring.ranking import Record

# An entry's figure at worst and at best, for each tiebreak that depends on no other team.
RANGES: dict[str, Callable[[Record], tuple[float, float]]] = {
    "wins": lambda each: (each.wins, each.wins + each.to_play),
    "for": lambda each: (each.scored, inf if each.to_play else each.scored),
    "against": lambda each: (-inf if each.to_play else -each.conceded, -each.conceded),
    "difference": lambda each: (-inf, inf) if each.to_play else (each.scored - each.conceded,) * 2,
}


def worst_ranks(records: Sequence[Record], tiebreaks: Sequence[str]) -> dict[int, int]:
    """The lowest rank at which each entry could finish.

    It stops at the first tiebreak that depends on other teams, beyond which level teams could fall either way.
    """
    ranges = [list(map(RANGES[name], records)) for name in takewhile(RANGES.__contains__, tiebreaks)]
    if not ranges:
        return {record.entry: len(records) for record in records}
    worst_cases = zip(*([worst for worst, _ in each] for each in ranges), strict=True)
    best_cases = sorted(zip(*([best for _, best in each] for each in ranges), strict=True))
    return {
        record.entry: len(records) - bisect_left(best_cases, worst)
        for record, worst in zip(records, worst_cases, strict=True)
    }
