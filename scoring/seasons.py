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
    full_field: int | None = None

    def worth(self, place: int | None, teams: int) -> int:
        """With a `full_field`, in proportion to the teams that played. A half is rounded up."""
        points = self.places[place - 1] if place and place <= len(self.places) else 0
        return (2 * points * teams + self.full_field) // (2 * self.full_field) if self.full_field else points


class Total(NamedTuple):
    points: int
    events: int
    best_place: int | None


def totals(finishes: Iterable[tuple[int, int | None, int]], table: PointsTable) -> dict[int, Total]:
    """From a (player, place, teams in the event) for each event that each player came to."""
    outings = defaultdict(list)
    for player, place, teams in finishes:
        outings[player].append((place, teams))

    def total(own: list[tuple[int | None, int]]) -> Total:
        counted = sorted([table.worth(*each) for each in own], reverse=True)[: table.best]
        best_place = min((place for place, _ in own if place), default=None)
        return Total(sum(counted) + table.attendance * len(counted), len(own), best_place)

    return {player: total(own) for player, own in outings.items()}


def shared_ranks(in_order: Iterable[int]) -> Iterator[int]:
    """Equal figures share a rank, and the next is passed over: 1, 2, 2, 4."""
    ranks: dict[int, int] = {}
    return (ranks.setdefault(figure, position) for position, figure in enumerate(in_order, start=1))
