"""A season's points: so many for a place, so many for coming, and perhaps only a player's best events."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple


@dataclass(frozen=True)
class PointsTable:
    """`places` starts with first. Teams that share a place each get its points."""

    places: Sequence[int]
    attendance: int = 0
    best: int | None = None


class Total(NamedTuple):
    points: int
    events: int
    best_place: int | None


def totals(finishes: Iterable[tuple[int, int | None]], table: PointsTable) -> dict[int, Total]:
    """From a (player, place) for each event that each player came to."""
    places = defaultdict(list)
    for player, place in finishes:
        places[player].append(place)
    worth: dict[int | None, int] = dict(enumerate(table.places, start=1))

    def total(own: list[int | None]) -> Total:
        counted = sorted([worth.get(place, 0) for place in own], reverse=True)[: table.best]
        return Total(sum(counted) + table.attendance * len(counted), len(own), min(filter(None, own), default=None))

    return {player: total(own) for player, own in places.items()}


def shared_ranks(in_order: Iterable[int]) -> Iterator[int]:
    """Equal figures share a rank, and the next is passed over: 1, 2, 2, 4."""
    ranks: dict[int, int] = {}
    return (ranks.setdefault(figure, position) for position, figure in enumerate(in_order, start=1))
