"""Repairing a drawn round after a late entry or a withdrawal, moving as few teams as it can."""

from collections.abc import Collection, Mapping, Sequence
from itertools import combinations
from random import Random

import rustworkx

from tournaments.formats.random_draw import Pairing

# Each cost outweighs any sum of the ones below it.
REMATCH = 10**9
FURTHER_BYE = 10**6
MOVED_PAIR = 10**3
# Splitting one of this many pairs is almost always enough, and keeps a large field quick.
PAIRS_TO_CONSIDER = 24


def mend_round(
    pairs: Sequence[tuple[int, int]],
    loose: Sequence[int],
    met: Collection[frozenset[int]],
    byes: Mapping[int, int],
    random: Random,
) -> list[Pairing]:
    """Pair the `loose` teams, splitting `pairs` only to avoid a repeat. `met` and `byes` describe the other rounds.

    Where so few teams are left that two would have to meet again, both get a bye.
    """
    movable = random.sample(pairs, min(len(pairs), PAIRS_TO_CONSIDER))
    teams = [*loose, *(team for pair in movable for team in pair)]
    standing = {frozenset(pair): pair for pair in movable}

    def cost(one: int, other: int | None) -> int:
        if other is None:
            return FURTHER_BYE * byes.get(one, 0) + (0 if one in loose else MOVED_PAIR)
        together = frozenset((one, other))
        return REMATCH * (together in met) + (0 if together in standing else MOVED_PAIR + random.randrange(10))

    seats: list[int | None] = [*teams, *[None] * (len(teams) % 2)]
    graph: rustworkx.PyGraph[int | None, int] = rustworkx.PyGraph()
    graph.add_nodes_from(seats)
    for first, second in combinations(range(len(seats)), 2):
        graph.add_edge(first, second, 2 * REMATCH - cost(teams[first], seats[second]))
    matching = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=lambda weight: weight)
    mended: list[Pairing] = [pair for pair in pairs if frozenset(pair) not in standing]
    for first, second in sorted(map(sorted, matching)):
        one, other = teams[first], seats[second]
        if other is None:
            mended.append((one, None))
        elif frozenset((one, other)) in met:
            mended += [(one, None), (other, None)]
        else:
            mended.append(standing.get(frozenset((one, other)), (one, other)))
    return mended
