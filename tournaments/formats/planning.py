"""The values that every format plans with."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from random import Random

from scoring.sides import BySide, Side

Entries = tuple[int, ...]
# Who is drawn on each side of a match. A bye has nobody on side b.
Sides = BySide[Entries]
Towns = Mapping[int, frozenset[str]]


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
    entries: Entries = ()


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
    """`best_of` counts back from the last round, and its last number serves all earlier ones.

    `best_of_first` counts on from the first round, and overrides it.
    """

    rounds: int | None = None
    best_of: tuple[int, ...] = (1,)
    third_place: bool = False
    second_final: bool = True
    towns_apart: bool = False
    group_size: int | None = None
    # How many times each pair meets in an all-play-all.
    meetings: int = 1
    any_order: bool = False

    best_of_first: tuple[int, ...] = ()
    level_games: bool = False
    # Minutes for the whole stage, in which each match is played as soon as its teams are free.
    part_clock: int | None = None
    # The first and last of the tables that it is played at.
    tables: tuple[int, int] | None = None
    # A league's first day, as in "2031-03-04", and how many days each round has.
    starts_on: str | None = None
    days_a_round: int | None = None
    # The fewest matches that win a prize.
    least_games: int | None = None

    @property
    def is_single_games(self) -> bool:
        return {*self.best_of, *self.best_of_first} == {1}

    def series_length(self, number: int | None, rounds_left: int) -> int:
        """A round with no `number` is none of the first."""
        if number and number <= len(self.best_of_first):
            return self.best_of_first[number - 1]
        return self.best_of[min(rounds_left, len(self.best_of) - 1)]


@dataclass(frozen=True)
class Meeting:
    """A stored match. One that `is_fixed` has begun, or is otherwise past moving."""

    number: int
    sides: Sides
    feeds: BySide[Feed]
    is_fixed: bool = False
    is_over: bool = False
    winner: Side | None = None

    @property
    def entries(self) -> Entries:
        return self.sides.a + self.sides.b


@dataclass(frozen=True)
class DrawnRound:
    """A round is open until it has been played out or the next has started."""

    number: int
    meetings: Sequence[Meeting] = ()
    is_started: bool = False
    is_open: bool = True
    # Those who are resting, or have gone home, for this round.
    away: frozenset[int] = frozenset()

    @property
    def movable(self) -> list[Sides]:
        return [meeting.sides for meeting in self.meetings if not meeting.is_fixed]

    @property
    def fixed(self) -> list[Sides]:
        return [meeting.sides for meeting in self.meetings if meeting.is_fixed]


@dataclass(frozen=True)
class Schedule:
    """A stage as it stands. `field` is in seeding order, and includes those who have withdrawn."""

    field: Sequence[int]
    rounds: Sequence[DrawnRound]
    withdrawn: frozenset[int] = frozenset()
    groups: Sequence[Sequence[int]] = ()
    towns: Towns | None = None
    bye_is_a_win: bool = True

    @property
    def active(self) -> list[int]:
        return [entry for entry in self.field if entry not in self.withdrawn]

    def present_in(self, in_round: DrawnRound) -> list[int]:
        return [entry for entry in self.active if entry not in in_round.away]

    @property
    def meetings(self) -> list[Meeting]:
        return [meeting for each in self.rounds for meeting in each.meetings]

    @property
    def next_match(self) -> int:
        return max((meeting.number for meeting in self.meetings), default=0) + 1


# For each round that changes or is added, by number, what takes the place of its movable matches.
Mended = dict[int, list[Sides]]


@dataclass(frozen=True)
class Format:
    """`plan` takes the field in seeding order. A bracket runs by itself; other formats go a round at a time."""

    key: str
    name: str
    summary: str
    plan: Callable[[Sequence[int], Options, Random], list[PlannedRound]]
    describe: Callable[[int, Options], str]
    # How many matches each round holds for a field of some size, byes left out, with their series length.
    outline: Callable[[int, Options], list[tuple[int, int]]]
    # The fewest matches that any entry plays.
    guaranteed: Callable[[int, Options], int]
    options: frozenset[str]
    is_bracket: bool = False
    needs_rounds: bool = False
    # Entries are single players, and it takes four to make a match.
    rotates_partners: bool = False
    # Draws a round as it starts, where pairings depend on results. `plan` then draws only the first.
    pair_next: Callable[[Schedule, int, Options, Random], list[PlannedMatch]] | None = None
    # Follows a late entry or a withdrawal. Without it, the resolver gives walkovers.
    mend: Callable[[Schedule, Options, Random], Mended] | None = None
    # For a knockout with no tree: each entry's place, or None while that is not known. It runs until all are.
    place: Callable[[Schedule], dict[int, int | None]] | None = None

    @property
    def is_knockout(self) -> bool:
        """Teams are put out and given places, where other formats rank them on results."""
        return self.is_bracket or self.place is not None

    def takes(self, option: str) -> bool:
        return option in {*self.options, "best_of", "best_of_first", "tables"} or (
            option == "level_games" and not self.is_knockout
        )

    @property
    def least_field(self) -> int:
        return 4 if self.rotates_partners else 2


def number_rounds(rounds: Sequence[Sequence[Sides]], options: Options) -> list[PlannedRound]:
    """The plan of a format whose rounds are simply drawn."""
    planned: list[PlannedRound] = []
    first = 1
    for number, drawn_sides in enumerate(rounds, start=1):
        matches = number_matches(drawn_sides, first, options.series_length(number, len(rounds) - number))
        planned.append(PlannedRound(round_name(number), tuple(matches)))
        first += len(matches)
    return planned


def number_matches(drawn_sides: Sequence[Sides], first: int, best_of: int) -> list[PlannedMatch]:
    return [
        PlannedMatch(number, BySide(drawn(*sides.a), drawn(*sides.b)), best_of)
        for number, sides in enumerate(drawn_sides, first)
    ]


def round_name(number: int) -> str:
    return f"Round {number}"


def even_outline(rounds: int, matches: int, options: Options) -> list[tuple[int, int]]:
    return [(matches, options.series_length(number, rounds - number)) for number in range(1, rounds + 1)]


def chance(seed: int, *purpose: object) -> Random:
    """A generator of its own for each use of a stored seed, so that one draw never shifts another."""
    return Random("/".join(map(str, (seed, *purpose))))
