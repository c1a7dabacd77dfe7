"""Standings, as a pure function of results and an ordered list of tiebreaks."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import groupby


@dataclass(frozen=True)
class Result:
    """One finished match, as one entry saw it."""

    won: bool
    scored: int
    conceded: int
    opponents: tuple[int, ...] = ()


@dataclass(frozen=True)
class Record:
    """`ruling` is the director's word on a tie and `lot` the drawn one; in both, higher is ahead."""

    entry: int
    results: tuple[Result, ...] = ()
    ruling: int = 0
    lot: int = 0

    @property
    def wins(self) -> int:
        return sum(result.won for result in self.results)

    @property
    def losses(self) -> int:
        return len(self.results) - self.wins

    @property
    def scored(self) -> int:
        return sum(result.scored for result in self.results)

    @property
    def conceded(self) -> int:
        return sum(result.conceded for result in self.results)


@dataclass(frozen=True)
class Ranked:
    """`ahead_on` names the tiebreak that puts this entry above the next; the last entry has none."""

    record: Record
    ahead_on: str | None = None


# Each is given an entry's record and the group that it is still tied with. Higher is ahead.
Tiebreak = Callable[[Record, Sequence[Record]], int | Fraction]
LOT = "lot"
TIEBREAKS: dict[str, Tiebreak] = {
    "wins": lambda record, _: record.wins,
    "for": lambda record, _: record.scored,
    "against": lambda record, _: -record.conceded,
    "ruling": lambda record, _: record.ruling,
    LOT: lambda record, _: record.lot,
}
USUAL_TIEBREAKS = ("wins", "for", "against", "ruling", LOT)


def rank(records: Iterable[Record], tiebreaks: Sequence[str] = USUAL_TIEBREAKS) -> list[Ranked]:
    """Best first. Lots always come last, so that the order of entry never decides."""
    return list(_separate(list(records), [*(name for name in tiebreaks if name != LOT), LOT]))


def _separate(tied: list[Record], tiebreaks: Sequence[str]) -> Iterator[Ranked]:
    if len(tied) < 2 or not tiebreaks:
        yield from map(Ranked, tied)
        return
    name, *later = tiebreaks
    figure = {record.entry: TIEBREAKS[name](record, tied) for record in tied}
    ordered = sorted(tied, key=lambda record: figure[record.entry], reverse=True)
    lowest = figure[ordered[-1].entry]
    for value, level in groupby(ordered, key=lambda record: figure[record.entry]):
        *above, last = _separate(list(level), later)
        yield from above
        yield last if value == lowest else replace(last, ahead_on=name)
