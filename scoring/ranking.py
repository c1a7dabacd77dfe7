"""Standings, as a pure function of results and an ordered list of tiebreaks."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import zip_longest
from typing import NamedTuple


class Result(NamedTuple):
    """One finished match, as one entry saw it."""

    won: bool
    scored: int
    conceded: int
    opponents: tuple[int, ...] = ()


@dataclass(frozen=True)
class Record:
    """`ruling` is the director's word on a tie and `lot` the drawn one; in both, higher is ahead.

    `ruled_in` tells one ruling from another, and `to_play` counts the results still to come.
    """

    entry: int
    results: tuple[Result, ...] = ()
    ruling: int = 0
    lot: int = 0
    ruled_in: int = 0
    to_play: int = 0

    @cached_property
    def wins(self) -> int:
        return sum(result.won for result in self.results)

    @property
    def losses(self) -> int:
        return len(self.results) - self.wins

    @cached_property
    def scored(self) -> int:
        return sum(result.scored for result in self.results)

    @cached_property
    def conceded(self) -> int:
        return sum(result.conceded for result in self.results)

    @property
    def opponents(self) -> list[int]:
        return [opponent for result in self.results for opponent in result.opponents]


@dataclass(frozen=True)
class Ranked:
    """`ahead_on` names the tiebreak that puts this entry above the next, and `figures` are the two that it compared."""

    record: Record
    ahead_on: str | None = None
    figures: tuple[int, int] = (0, 0)


@dataclass(frozen=True)
class Tie:
    """The entries that are still level, and the records of the whole field."""

    level: Sequence[Record]
    field: Mapping[int, Record]

    @cached_property
    def entries(self) -> frozenset[int]:
        return frozenset(record.entry for record in self.level)

    @cached_property
    def have_all_met(self) -> bool:
        return all(self.entries - {record.entry} <= set(record.opponents) for record in self.level)

    @cached_property
    def has_one_ruling(self) -> bool:
        return len({record.ruled_in for record in self.level}) == 1


def head_to_head(record: Record, tie: Tie) -> int:
    """Wins over the other level teams. It says nothing unless they have all met."""
    if not tie.have_all_met:
        return 0
    return sum(result.won for result in record.results if not tie.entries.isdisjoint(result.opponents))


def opponents_wins(record: Record, tie: Tie) -> int:
    return sum(tie.field[opponent].wins for opponent in record.opponents if opponent in tie.field)


def ruling(record: Record, tie: Tie) -> int:
    """A ruling lapses if a correction brings in a team that had no part in it."""
    return record.ruling if tie.has_one_ruling else 0


# Higher is ahead.
Tiebreak = Callable[[Record, Tie], int]
RULING, LOT = "ruling", "lot"
TIEBREAKS: dict[str, Tiebreak] = {
    "wins": lambda record, _: record.wins,
    "for": lambda record, _: record.scored,
    "against": lambda record, _: -record.conceded,
    "difference": lambda record, _: record.scored - record.conceded,
    "head_to_head": head_to_head,
    "opponents_wins": opponents_wins,
    RULING: ruling,
    LOT: lambda record, _: record.lot,
}
USUAL_TIEBREAKS = ("wins", "for", "against", RULING, LOT)


def rank(
    records: Iterable[Record], tiebreaks: Sequence[str] = USUAL_TIEBREAKS, field: Iterable[Record] | None = None
) -> list[Ranked]:
    """Best first. Lots always come last, so that the order of entry never decides.

    `field` is everyone that these entries played, where that is more than the entries being ranked.
    """
    ranked = list(records)
    everyone = {record.entry: record for record in field or ranked}
    return list(_separate(Tie(ranked, everyone), [*(name for name in tiebreaks if name != LOT), LOT]))


def _separate(tie: Tie, tiebreaks: Sequence[str]) -> Iterator[Ranked]:
    if len(tie.level) < 2 or not tiebreaks:
        yield from map(Ranked, tie.level)
        return
    name, *later = tiebreaks
    figure = {record.entry: TIEBREAKS[name](record, tie) for record in tie.level}
    values = sorted(set(figure.values()), reverse=True)
    level: dict[int, list[Record]] = {value: [] for value in values}
    for record in tie.level:
        level[figure[record.entry]].append(record)
    for value, below in zip_longest(values, values[1:]):
        *above, last = _separate(Tie(level[value], tie.field), later)
        yield from above
        yield last if below is None else replace(last, ahead_on=name, figures=(value, below))
