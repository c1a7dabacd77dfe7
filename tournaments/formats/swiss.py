"""Each round is drawn as it starts, so that teams with the same record meet."""

from collections import Counter
from collections.abc import Sequence
from random import Random

from tournaments.formats.looking_ahead import cheapest_with_a_future
from tournaments.formats.matching import LAST_RESORT, Pairing, as_sides
from tournaments.formats.mending import mend_rounds
from tournaments.formats.planning import (
    Format,
    Mended,
    Options,
    PlannedMatch,
    PlannedRound,
    Schedule,
    number_matches,
    number_rounds,
)
from tournaments.formats.random_draw import guaranteed, outline, rounds_for
from tournaments.formats.wording import counted, describe_series

# Each cost outweighs any sum of the ones below it. Distance in the shuffled order, which costs 1, is the lot.
REMATCH = LAST_RESORT
WIN_OF_THE_BYE = 10**12
WIN_APART = 10**6


def plan(field: Sequence[int], options: Options, random: Random) -> list[PlannedRound]:
    """The top half of the seeding meets the bottom half, and the last seed of an odd field has the bye."""
    half = len(field) // 2
    pairings: list[Pairing] = [*zip(field[:half], field[half : 2 * half], strict=True)]
    pairings += [(team, None) for team in field[2 * half :]]
    undrawn = rounds_for(len(field), options) - 1
    return number_rounds([list(map(as_sides, pairings)), *([] for _ in range(undrawn))], options)


def pair_next(schedule: Schedule, number: int, options: Options, random: Random) -> list[PlannedMatch]:
    """A rematch happens only where every other pairing would give a team an early second bye."""
    meetings = schedule.meetings
    met = Counter(frozenset(meeting.entries) for meeting in meetings)
    wins = Counter(
        team
        for meeting in meetings
        if meeting.winner and (schedule.bye_is_a_win or len(meeting.entries) > 1)
        for team in meeting.sides[meeting.winner]
    )
    order = sorted(random.sample(schedule.active, len(schedule.active)), key=lambda team: -wins[team])
    position = {team: index for index, team in enumerate(order)}
    byes = {team: met[frozenset((team,))] for team in order}
    fewest_byes = min(byes.values(), default=0)

    def cost(one: int, other: int | None) -> int | None:
        if other is None:
            return WIN_OF_THE_BYE * wins[one] + len(order) - position[one] if byes[one] == fewest_byes else None
        apart = WIN_APART * (wins[one] - wins[other]) ** 2 + position[other] - position[one]
        return REMATCH * met.get(frozenset((one, other)), 0) + apart

    rounds_left = len(schedule.rounds) - number
    pairs = cheapest_with_a_future(order, cost, rounds_left, random)
    return number_matches(list(map(as_sides, pairs)), schedule.next_match, options.series_length(number, rounds_left))


def mend(schedule: Schedule, options: Options, random: Random) -> Mended:
    """Only a round that is already drawn needs it: the next draw takes the field as it finds it."""
    drawn = [each for each in schedule.rounds if each.is_open and (each.is_started or each.number == 1)]
    return mend_rounds(schedule, drawn, random)


def describe(teams: int, options: Options) -> str:
    rounds = counted(rounds_for(teams, options), "Swiss round")
    return f"play {rounds}, in which teams with the same record meet{describe_series(options)}"


FORMAT = Format(
    "swiss",
    "Swiss",
    "Each round is drawn after the last, and teams with the same record meet. Nobody is knocked out.",
    plan,
    describe,
    outline,
    guaranteed,
    options=frozenset({"rounds", "best_of"}),
    needs_rounds=True,
    pair_next=pair_next,
    mend=mend,
)
