"""Rounds drawn at random, all at once, with no rematch and no second bye."""

from collections.abc import Sequence
from random import Random

from scoring.sides import BySide
from tournaments.formats.circle import pair_across, turns_in_circle
from tournaments.formats.matching import Pairing, as_sides
from tournaments.formats.mending import mend_rounds
from tournaments.formats.planning import (
    Format,
    Mended,
    Options,
    PlannedRound,
    Schedule,
    Sides,
    even_outline,
    number_rounds,
)
from tournaments.formats.wording import counted, describe_series


def rounds_for(teams: int, options: Options) -> int:
    """Fewer than asked for where the field is too small to avoid a rematch."""
    return min(options.rounds or 1, turns_in_circle(teams))


def plan(field: Sequence[int], options: Options, random: Random) -> list[PlannedRound]:
    """Any few rounds of an all-play-all are free of rematches, so shuffle the field and pick some."""
    circle = random.sample(field, len(field))
    turns = random.sample(range(turns_in_circle(len(field))), rounds_for(len(field), options))
    return number_rounds([_shuffled(pair_across(circle, turn), random) for turn in turns], options)


def _shuffled(pairings: list[Pairing], random: Random) -> list[Sides]:
    """In random table order with the bye last, and either team on side a."""
    matches = [as_sides(pairing) for pairing in random.sample(pairings, len(pairings))]
    matches = [BySide(sides.b, sides.a) if sides.b and random.getrandbits(1) else sides for sides in matches]
    return sorted(matches, key=lambda sides: not sides.b)


def mend(schedule: Schedule, options: Options, random: Random) -> Mended:
    return mend_rounds(schedule, [each for each in schedule.rounds if each.is_open], random)


def describe(teams: int, options: Options) -> str:
    apart = " and teams from one town kept apart" if options.towns_apart else ""
    rounds = counted(rounds_for(teams, options), "round")
    return f"play {rounds}, drawn at random with no rematch{apart}{describe_series(options)}"


def outline(teams: int, options: Options) -> list[tuple[int, int]]:
    return even_outline(rounds_for(teams, options), teams // 2, options)


def guaranteed(teams: int, options: Options) -> int:
    return rounds_for(teams, options) - teams % 2


FORMAT = Format(
    "random",
    "Random draw",
    "Every round is drawn at the start, so that cards can show the whole day. Nobody meets twice.",
    plan,
    describe,
    outline,
    guaranteed,
    options=frozenset({"rounds", "best_of", "towns_apart", "part_clock", "any_order", "starts_on", "days_a_round"}),
    needs_rounds=True,
    mend=mend,
)
