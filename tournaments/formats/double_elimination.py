"""A knockout in which a first loss drops a team to the losers' side, and a second puts it out."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count
from random import Random

from scoring.sides import BySide
from tournaments.formats.planning import (
    Feed,
    Format,
    Options,
    PlannedMatch,
    PlannedRound,
    Section,
    Source,
    loser_of,
    seeded,
    winner_of,
)
from tournaments.formats.single_elimination import bracket_size, seed_order
from tournaments.formats.wording import describe_series

LAST_ROUNDS = ("in the final", "from the winners’ and losers’ finals")


def plan(field: Sequence[int], options: Options, random: Random) -> list[PlannedRound]:
    """Rounds come in the order of play, so that a hall short of tables keeps both sides moving."""
    size = bracket_size(len(field))
    last_round = {Section.MAIN: size.bit_length() - 1, Section.LOSERS: 2 * (size.bit_length() - 2)}
    numbers = count(1)
    rounds: list[PlannedRound] = []

    def play(section: Section, feeds: Sequence[Feed], loser_place: int | None = None) -> tuple[list[Feed], list[Feed]]:
        """Pair `feeds` off in a new round, and give its winners and its losers."""
        number = 1 + sum(each.section is section for each in rounds)
        rounds_left = last_round[section] - number + 1
        best_of = options.series_length(number if section is Section.MAIN else None, rounds_left)
        matches = tuple(
            PlannedMatch(next(numbers), BySide(a, b), best_of, loser_place=loser_place)
            for a, b in zip(feeds[::2], feeds[1::2], strict=True)
        )
        side = "Losers’" if section is Section.LOSERS else "Winners’"
        rounds.append(PlannedRound(f"{side} final" if rounds_left == 1 else f"{side} round {number}", matches, section))
        return [winner_of(match.number) for match in matches], [loser_of(match.number) for match in matches]

    unbeaten, beaten_once = play(Section.MAIN, [seeded(seed) for seed in seed_order(size)])
    for drop in range(last_round[Section.MAIN] - 1):
        beaten_once, _ = play(Section.LOSERS, beaten_once, len(unbeaten) + len(beaten_once) // 2 + 1)
        unbeaten, dropped = play(Section.MAIN, unbeaten)
        meetings = [feed for pair in zip(_crossed(dropped, drop), beaten_once, strict=True) for feed in pair]
        beaten_once, _ = play(Section.LOSERS, meetings, len(unbeaten) + len(beaten_once) + 1)
    return [*rounds, *_finals(BySide(*unbeaten, *beaten_once), next(numbers), options)]


def _crossed(losers: list[Feed], drop: int) -> list[Feed]:
    """Each drop comes down in another order, which keeps teams that have met apart for as long as can be."""
    half = len(losers) // 2
    swapped = losers[half:] + losers[:half]
    return (losers[::-1], swapped, swapped[::-1], losers)[drop % 4]


def _finals(finalists: BySide[Feed], number: int, options: Options) -> Iterator[PlannedRound]:
    final = PlannedMatch(number, finalists, options.series_length(None, 0), winner_place=1, loser_place=2)
    yield PlannedRound("Final", (final,), Section.FINAL)
    if options.second_final:
        again = Feed(Source.AGAIN, number)
        second = replace(final, number=number + 1, feeds=BySide(again, again))
        yield PlannedRound("Second final", (second,), Section.FINAL)


def describe(teams: int, options: Options) -> str:
    words = f"play a double-elimination bracket{describe_series(options, LAST_ROUNDS)}"
    return words + ("" if options.second_final else ", with no second final")


def outline(teams: int, options: Options) -> list[tuple[int, int]]:
    """The two sides play at the same time, so each match goes in the first sitting at which its teams are known."""
    # The sitting after which each feed is known. Byes pass their team on at once, and have no loser.
    known = {seeded(seed): 0 for seed in range(1, teams + 1)}
    sittings: dict[int, list[int]] = {}
    for match in (match for each in plan(range(teams), options, Random()) for match in each.matches):
        waits = [known[feed] for feed in match.feeds if feed in known]
        if len(waits) == 2:
            known[winner_of(match.number)] = known[loser_of(match.number)] = max(waits) + 1
            sittings.setdefault(max(waits), []).append(match.best_of)
        elif waits:
            known[winner_of(match.number)] = waits[0]
    return [(len(lengths), max(lengths)) for _, lengths in sorted(sittings.items())]


FORMAT = Format(
    "double",
    "Double elimination",
    "A bracket with a losers’ side, so that it takes two losses to put a team out.",
    plan,
    describe,
    outline,
    guaranteed=lambda teams, options: 2,
    options=frozenset({"best_of", "second_final"}),
    is_bracket=True,
)
