"""The cheapest way to pair a field off, by maximum-weight matching."""

from collections.abc import Callable, Iterator, Sequence

import rustworkx

from scoring.sides import BySide
from tournaments.formats.planning import Sides

Pairing = tuple[int, int | None]
# The cost of two teams meeting, or of a bye. None forbids it.
Cost = Callable[[int, int | None], int | None]

# A cost of this much or more is a last resort, such as a rematch, taken only once every pairing has been weighed.
LAST_RESORT = 10**15
WINDOW = 40


def cheapest_pairs(order: Sequence[int], cost: Cost, window: int = WINDOW) -> list[Pairing]:
    """Pairs come in the given order, with the bye of an odd field last.

    Weighing every pair of 1,500 teams takes too long, so teams look only at their neighbours unless that fails.
    """
    while True:
        costs = dict(_costs(order, cost, window))
        chosen = _match(len(order) + len(order) % 2, costs)
        is_good = 2 * len(chosen) >= len(order) and all(costs[pair] < LAST_RESORT for pair in chosen)
        if is_good or window >= len(order):
            chosen.sort(key=lambda pair: (pair[1] == len(order), pair))
            return [(order[one], order[other] if other < len(order) else None) for one, other in chosen]
        window *= 4


def as_sides(pairing: Pairing) -> Sides:
    one, other = pairing
    return BySide((one,), () if other is None else (other,))


def _costs(order: Sequence[int], cost: Cost, window: int) -> Iterator[tuple[tuple[int, int], int]]:
    for index, team in enumerate(order):
        for near in range(index + 1, min(index + 1 + window, len(order))):
            if (price := cost(team, order[near])) is not None:
                yield (index, near), price
        if len(order) % 2 and (price := cost(team, None)) is not None:
            yield (index, len(order)), price


def _match(places: int, costs: dict[tuple[int, int], int]) -> list[tuple[int, int]]:
    ceiling = max(costs.values(), default=0) + 1
    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    graph.add_nodes_from(range(places))
    graph.add_edges_from([(*pair, ceiling - price) for pair, price in costs.items()])
    matching = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return [(min(pair), max(pair)) for pair in matching]
