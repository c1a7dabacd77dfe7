"""The values that every format plans with."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from random import Random

from scoring.sides import BySide


class Source(StrEnum):
    DRAW = "draw"
    SEED = "seed"
    WINNER = "winner"
    LOSER = "loser"
    # The same side of an earlier match, if side b won it: the second final of double elimination.
    AGAIN = "again"


class Section(StrEnum):
    """The part of a bracket that a round belongs to."""

    MAIN = ""
    LOSERS = "losers"
    FINAL = "final"


@dataclass(frozen=True)
class Feed:
    """What fills one side of a match: drawn entries (none for a bye), a seed, or the number of an earlier match."""

    source: Source
    number: int = 0
    entries: tuple[int, ...] = ()


def drawn(*entries: int) -> Feed:
    return Feed(Source.DRAW, entries=entries)


def seeded(seed: int) -> Feed:
    return Feed(Source.SEED, seed)


def winner_of(match: int) -> Feed:
    return Feed(Source.WINNER, match)


def loser_of(match: int) -> Feed:
    return Feed(Source.LOSER, match)


@dataclass(frozen=True)
class PlannedMatch:
    """A match is fed only by lower numbers in its stage. A place is for a team that goes no further."""

    number: int
    feeds: BySide[Feed]
    best_of: int = 1
    title: str = ""
    winner_place: int | None = None
    loser_place: int | None = None


@dataclass(frozen=True)
class PlannedRound:
    name: str
    matches: tuple[PlannedMatch, ...]
    section: Section = Section.MAIN


@dataclass(frozen=True)
class Options:
    """`best_of` counts back from the last round, and its last number serves all earlier ones."""

    rounds: int | None = None
    best_of: tuple[int, ...] = (1,)
    third_place: bool = False
    second_final: bool = True

    def series_length(self, rounds_left: int) -> int:
        return self.best_of[min(rounds_left, len(self.best_of) - 1)]


@dataclass(frozen=True)
class Format:
    """`plan` takes the field in seeding order. A bracket runs by itself; other formats go a round at a time."""

    key: str
    plan: Callable[[Sequence[int], Options, Random], list[PlannedRound]]
    describe: Callable[[int, Options], str]
    # How many matches each round holds for a field of some size, byes left out, with their series length.
    outline: Callable[[int, Options], list[tuple[int, int]]]
    options: frozenset[str]
    is_bracket: bool = False


def chance(seed: int, *purpose: object) -> Random:
    """A generator of its own for each use of a stored seed, so that one draw never shifts another."""
    return Random("/".join(map(str, (seed, *purpose))))
