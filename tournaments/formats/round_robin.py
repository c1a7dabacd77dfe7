"""All play all, as one field or in groups. In a league, the matches may be played in any order."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain, combinations, count, zip_longest
from random import Random

from scoring.sides import BySide
from tournaments.formats.circle import pair_across, turns_in_circle
from tournaments.formats.groups import split_into_groups
from tournaments.formats.matching import as_sides, cheapest_pairs
from tournaments.formats.mending import teams_of
from tournaments.formats.planning import (
    DrawnRound,
    Format,
    Mended,
    Options,
    PlannedRound,
    Schedule,
    Sides,
    number_rounds,
)
from tournaments.formats.wording import counted, describe_series

TIMES = {1: "", 2: " twice", 3: " three times", 4: " four times"}
# Each cost outweighs any sum of the ones below it. A moved pair costs 1.
IDLE_PAIR = 10**9
MATCH_BEHIND = 10**3


def plan(field: Sequence[int], options: Options, random: Random) -> list[PlannedRound]:
    by_group = [list(_rounds_of(group, options)) for group in split_into_groups(field, options)]
    rounds = [chain(*filter(None, at_once)) for at_once in zip_longest(*by_group)]
    return number_rounds([sorted(matches, key=lambda sides: not sides.b) for matches in rounds], options)


def _rounds_of(group: Sequence[int], options: Options) -> Iterator[list[Sides]]:
    for meeting in range(options.meetings):
        for turn in range(turns_in_circle(len(group))):
            matches = map(as_sides, pair_across(group, turn))
            yield [BySide(sides.b, sides.a) if sides.b and meeting % 2 else sides for sides in matches]


def mend(schedule: Schedule, options: Options, random: Random) -> Mended:
    """A late team takes the place of the byes, even past ones, and rounds are added if that is not enough.

    A withdrawal moves nothing: the team's opponents have walkovers, and it can come back.
    """
    drawn = teams_of(meeting.sides for meeting in schedule.meetings)
    groups = ([team for team in group if team in drawn or team not in schedule.withdrawn] for group in schedule.groups)
    grown = [group for group in groups if not drawn.issuperset(group)]
    if not grown:
        return {}
    redrawn = {team for group in grown for team in group}
    mended: Mended = defaultdict(list)
    for each in schedule.rounds:
        mended[each.number] = [sides for sides in each.movable if redrawn.isdisjoint(sides.a + sides.b)]
    for group in grown:
        for number, matches in enumerate(_complete(group, schedule.rounds, options), start=1):
            mended[number] += matches
    return dict(mended)


def _complete(group: Sequence[int], rounds: Sequence[DrawnRound], options: Options) -> Iterator[list[Sides]]:
    """Round by round, the matches and byes that a group still owes."""
    owed = Counter({frozenset(pair): options.meetings for pair in combinations(group, 2)})
    owed.update({frozenset((team,)): options.meetings * (len(group) % 2) for team in group})
    owed -= Counter(frozenset(sides.a + sides.b) for each in rounds for sides in each.fixed)
    for each in chain(rounds, map(DrawnRound, count(len(rounds) + 1))):
        if not owed:
            return
        busy = teams_of(each.fixed)
        matches = _fill_round([team for team in group if team not in busy], owed, each.movable)
        owed -= Counter(frozenset(sides.a + sides.b) for sides in matches)
        yield matches


def _fill_round(free: Sequence[int], owed: Counter[frozenset[int]], drawn: Sequence[Sides]) -> list[Sides]:
    """As many matches as will fit, first for the teams that have most left to play."""
    left = Counter(team for pair in owed.elements() if len(pair) == 2 for team in pair)
    most = max(left.values(), default=0)
    standing = {frozenset(sides.a + sides.b) for sides in drawn}

    def cost(one: int, other: int | None) -> int:
        if other is None:
            return MATCH_BEHIND * most
        if (pair := frozenset((one, other))) not in owed:
            return IDLE_PAIR
        return MATCH_BEHIND * (2 * most - left[one] - left[other]) + (pair not in standing)

    pairs = [pair for pair in cheapest_pairs(free, cost, window=len(free)) if pair[1] is not None]
    matches = [as_sides(pair) for pair in pairs if frozenset(pair) in owed]
    playing = teams_of(matches)
    return matches + [as_sides((team, None)) for team in free if team not in playing and frozenset((team,)) in owed]


def _sizes(teams: int, options: Options) -> list[int]:
    return sorted(map(len, split_into_groups(range(teams), options)))


def describe(teams: int, options: Options) -> str:
    sizes = _sizes(teams, options)
    words = f"all play each other{TIMES[options.meetings]}"
    if len(sizes) > 1:
        words += f" within {counted(len(sizes), 'group')} of {' or '.join(map(str, sorted(set(sizes))))}"
    return words + describe_series(options) + (", in any order and at their own time" if options.any_order else "")


def outline(teams: int, options: Options) -> list[tuple[int, int]]:
    sizes = Counter(_sizes(teams, options))
    lengths = {size: turns_in_circle(size) * options.meetings for size in sizes}
    rounds = max(lengths.values())
    held = (sum(size // 2 * sizes[size] for size in sizes if index < lengths[size]) for index in range(rounds))
    return [(matches, options.series_length(number, rounds - number)) for number, matches in enumerate(held, start=1)]


FORMAT = Format(
    "round_robin",
    "All play all",
    "Every team meets every other, or every other in its group.",
    plan,
    describe,
    outline,
    guaranteed=lambda teams, options: (_sizes(teams, options)[0] - 1) * options.meetings,
    options=frozenset({"best_of", "group_size", "meetings", "any_order", "starts_on", "days_a_round", "part_clock"}),
    mend=mend,
)
