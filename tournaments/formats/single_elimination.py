"""A seeded knockout, with an optional match for third place."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import count
from random import Random

from scoring.sides import BySide
from tournaments.formats.planning import Format, Options, PlannedMatch, PlannedRound, loser_of, seeded, winner_of
from tournaments.formats.wording import describe_series

LAST_ROUNDS = ("in the final", "from the semi-finals", "from the quarter-finals")
ROUND_NAMES = {1: "Final", 2: "Semi-finals", 4: "Quarter-finals"}


def bracket_size(teams: int) -> int:
    return 1 << (teams - 1).bit_length()


def seed_order(size: int) -> list[int]:
    """Top to bottom. Each seed is joined by the one that brings their sum to one more than the places left."""
    order = [1]
    while len(order) < size:
        places = 2 * len(order)
        order = [each for seed in order for each in (seed, places + 1 - seed)]
    return order


def plan(field: Sequence[int], options: Options, random: Random) -> list[PlannedRound]:
    """Seeds past the end of the field are nobody, which gives the top seeds their byes."""
    feeds = [seeded(seed) for seed in seed_order(bracket_size(len(field)))]
    numbers = count(1)
    rounds: list[PlannedRound] = []
    while len(feeds) > 1:
        size = len(feeds) // 2
        best_of = options.series_length(len(rounds) + 1, size.bit_length() - 1)
        matches = [
            PlannedMatch(
                next(numbers), BySide(a, b), best_of, winner_place=1 if size == 1 else None, loser_place=size + 1
            )
            for a, b in zip(feeds[::2], feeds[1::2], strict=True)
        ]
        feeds = [winner_of(match.number) for match in matches]
        if size == 1 and _plays_for_third(len(field), options):
            losers = BySide(*(loser_of(semi.number) for semi in rounds[-1].matches))
            matches.append(PlannedMatch(next(numbers), losers, best_of, "Third place", winner_place=3, loser_place=4))
        rounds.append(PlannedRound(_round_name(size, len(field)), tuple(matches)))
    return rounds


def _round_name(matches: int, teams: int) -> str:
    """A “Round of 128” for 83 teams would be mostly byes."""
    is_mostly_byes = teams - matches < matches / 2
    return ROUND_NAMES.get(matches, "First round" if is_mostly_byes else f"Round of {2 * matches}")


def _plays_for_third(teams: int, options: Options) -> bool:
    return options.third_place and teams >= 4


def describe(teams: int, options: Options) -> str:
    third = ", with a match for third place" if _plays_for_third(teams, options) else ""
    played = replace(options, best_of=options.best_of[: max(1, (teams - 1).bit_length())])
    return f"play a single-elimination bracket{describe_series(played, LAST_ROUNDS)}{third}"


def outline(teams: int, options: Options) -> list[tuple[int, int]]:
    size = bracket_size(teams)
    matches = [teams - size // 2, *(size >> depth for depth in range(2, size.bit_length()))]
    matches[-1] += _plays_for_third(teams, options)
    return [(held, options.series_length(number, len(matches) - number)) for number, held in enumerate(matches, 1)]


FORMAT = Format(
    "single",
    "Single elimination",
    "A bracket in which one loss puts a team out. The top seeds have the byes.",
    plan,
    describe,
    outline,
    guaranteed=lambda teams, options: 1,
    options=frozenset({"best_of", "third_place"}),
    is_bracket=True,
)
