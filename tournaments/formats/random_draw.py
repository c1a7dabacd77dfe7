"""Rounds drawn at random, all at once, with no rematch and no second bye."""

from collections.abc import Sequence
from itertools import count
from random import Random

from scoring.sides import BySide
from tournaments.formats.planning import Format, Options, PlannedMatch, PlannedRound, drawn

Pairing = tuple[int, int | None]


def rounds_for(teams: int, options: Options) -> int:
    """Fewer than asked for where the field is too small to avoid a rematch."""
    return min(options.rounds or 1, teams - 1 + teams % 2)


def plan(field: Sequence[int], options: Options, random: Random) -> list[PlannedRound]:
    """Any few rounds of an all-play-all are free of rematches, so shuffle the field and pick some."""
    circle: list[int | None] = [*random.sample(field, len(field)), *[None] * (len(field) % 2)]
    turns = random.sample(range(len(circle) - 1), rounds_for(len(field), options))
    numbers = count(1)
    rounds = []
    for number, turn in enumerate(turns, start=1):
        pairings = _pair_across(circle, turn, random)
        best_of = options.series_length(len(turns) - number)
        matches = tuple(
            PlannedMatch(next(numbers), BySide(drawn(a), drawn() if b is None else drawn(b)), best_of)
            for a, b in pairings
        )
        rounds.append(PlannedRound(f"Round {number}", matches))
    return rounds


def _pair_across(circle: list[int | None], turn: int, random: Random) -> list[Pairing]:
    """One round of the circle method, in random table order with the bye last."""
    *ring, hub = circle
    order = [hub, *ring[turn:], *ring[:turn]]
    pairings: list[Pairing] = []
    for index in range(len(order) // 2):
        present = [entry for entry in (order[index], order[-1 - index]) if entry is not None]
        random.shuffle(present)
        pairings.append((present[0], present[1] if len(present) == 2 else None))
    random.shuffle(pairings)
    return sorted(pairings, key=lambda pairing: pairing[1] is None)


def describe(teams: int, options: Options) -> str:
    rounds = rounds_for(teams, options)
    return f"play {rounds} round{'' if rounds == 1 else 's'}, drawn at random with no rematch"


def outline(teams: int, options: Options) -> list[tuple[int, int]]:
    return [(teams // 2, options.series_length(left)) for left in reversed(range(rounds_for(teams, options)))]


FORMAT = Format("random", plan, describe, outline, options=frozenset({"rounds", "best_of"}))
