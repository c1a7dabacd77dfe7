"""Standings, as a pure function of results and an ordered list of tiebreaks."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

Figure = int | Fraction
# Below any real figure.
UNRATED = -(10**6)


class Result(NamedTuple):
    """One finished match, as one entry saw it. A bye or a forfeit has no `games`."""

    won: bool
    scored: int
    conceded: int
    opponents: tuple[int, ...] = ()
    games: int = 1
    is_level: bool = False


@dataclass(frozen=True)
class Record:
    """`ruling` is the director's word on a tie and `lot` the drawn one; in both, higher is ahead.

    `ruled_in` tells one ruling from another, `to_play` counts the results still to come, and `byes` the rounds sat out.
    """

    entry: int
    results: tuple[Result, ...] = ()
    ruling: int = 0
    lot: int = 0
    ruled_in: int = 0
    to_play: int = 0
    byes: int = 0

    @cached_property
    def wins(self) -> int:
        return sum(result.won for result in self.results)

    @property
    def losses(self) -> int:
        return len(self.results) - self.wins - self.levels

    @cached_property
    def levels(self) -> int:
        return sum(result.is_level for result in self.results)

    @cached_property
    def played(self) -> list[Result]:
        return [result for result in self.results if result.games]

    @cached_property
    def win_rate(self) -> Fraction:
        """A level match is half a win."""
        return Fraction(sum(2 * each.won + each.is_level for each in self.played), 2 * len(self.played) or 1)

    @cached_property
    def scored(self) -> int:
        return sum(result.scored for result in self.results)

    @cached_property
    def conceded(self) -> int:
        return sum(result.conceded for result in self.results)

    @property
    def opponents(self) -> list[int]:
        return [opponent for result in self.results for opponent in result.opponents]


class Ranked(NamedTuple):
    """`ahead_on` names the tiebreak that puts this entry above the next, and `figures` are the two that it compared."""

    record: Record
    ahead_on: str | None = None
    figures: tuple[Figure, Figure] = (0, 0)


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


def opponents_wins(record: Record, tie: Tie) -> Figure:
    """A bye stands for an opponent as strong as the average of those that were really met."""
    wins = sum(tie.field[opponent].wins for opponent in record.opponents if opponent in tie.field)
    met = sum(bool(result.opponents) for result in record.results)
    return Fraction(wins * (met + record.byes), met) if met and record.byes else wins


def for_a_game(record: Record, _: Tie) -> Fraction:
    return Fraction(sum(each.scored for each in record.played), sum(each.games for each in record.played) or 1)


def against_a_game(record: Record, _: Tie) -> Figure:
    """An entry that has not played has conceded nothing, and must not lead on that."""
    games = sum(each.games for each in record.played)
    return -Fraction(sum(each.conceded for each in record.played), games) if games else UNRATED


def opponents_win_rate(record: Record, tie: Tie) -> Figure:
    rates = [tie.field[met].win_rate for each in record.played for met in each.opponents if met in tie.field]
    return Fraction(sum(rates), len(rates) or 1)


def ruling(record: Record, tie: Tie) -> int:
    """A ruling lapses if a correction brings in a team that had no part in it."""
    return record.ruling if tie.has_one_ruling else 0


# Higher is ahead.
Tiebreak = Callable[[Record, Tie], Figure]
RULING, LOT = "ruling", "lot"
# No tiebreak of the director's: teams that a correction makes level after the cut stay in the order of the cut.
AS_AT_THE_CUT = "cut"
TIEBREAKS: dict[str, Tiebreak] = {
    "wins": lambda record, _: record.wins,
    "for": lambda record, _: record.scored,
    "against": lambda record, _: -record.conceded,
    "difference": lambda record, _: record.scored - record.conceded,
    "head_to_head": head_to_head,
    "opponents_wins": opponents_wins,
    "win_rate": lambda record, _: record.win_rate,
    "for_a_game": for_a_game,
    "against_a_game": against_a_game,
    "opponents_win_rate": opponents_win_rate,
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
    names, order = [*(name for name in tiebreaks if name != LOT), LOT], list[Ranked]()

    def separate(level: Sequence[Record], depth: int, ahead_on: str | None, figures: tuple[Figure, Figure]) -> None:
        """`ahead_on` and `figures` say what puts the last of these above the entry that comes after them."""
        if len(level) == 1 or depth == len(names):
            order.extend(map(Ranked, level[:-1]))
            order.append(Ranked(level[-1], ahead_on, figures))
            return
        tie, tiebreak, by_figure = Tie(level, everyone), TIEBREAKS[names[depth]], defaultdict(list)
        for record in level:
            by_figure[tiebreak(record, tie)].append(record)
        highest_first = sorted(by_figure, reverse=True)
        for figure, below in pairwise(highest_first):
            separate(by_figure[figure], depth + 1, names[depth], (figure, below))
        separate(by_figure[highest_first[-1]], depth + 1, ahead_on, figures)

    if ranked:
        separate(ranked, 0, None, (0, 0))
    return order
