"""Players enter alone, change partner every round and are ranked alone."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import cycle, islice
from random import Random

from scoring.sides import BySide
from tournaments.formats.circle import turns_in_circle
from tournaments.formats.mending import teams_of
from tournaments.formats.mixing import Seating, mix
from tournaments.formats.planning import (
    DrawnRound,
    Format,
    Mended,
    Options,
    PlannedRound,
    Schedule,
    Sides,
    even_outline,
    number_rounds,
)
from tournaments.formats.strangers import strangers
from tournaments.formats.whist import STARTERS, perfect_rotation
from tournaments.formats.wording import counted, describe_series

# Where no number of rounds is given: a full rotation if it is no longer than this, and otherwise the usual.
LONGEST_FULL_ROTATION = 9
USUAL_ROUNDS = 7
# With few players it matters who sits out together, so several orders of sitting out are tried.
FEW_PLAYERS, ORDERS_TRIED = 7, 6
# So many players can play so many rounds with hardly two of them sharing a table twice.
ROOM_FOR_STRANGERS, ROUNDS_AS_STRANGERS = 20, 5


def rounds_for(players: int, options: Options) -> int:
    full = turns_in_circle(players)
    usual = full if full <= LONGEST_FULL_ROTATION else USUAL_ROUNDS
    # Those in which everyone sits out equally often.
    even = [rounds for rounds in range(3, LONGEST_FULL_ROTATION + 1) if rounds * (players % 4) % (players or 1) == 0]
    return options.rounds or min(even, key=lambda rounds: abs(rounds - usual), default=usual)


def plan(field: Sequence[int], options: Options, random: Random) -> list[PlannedRound]:
    return number_rounds(_rotate(field, rounds_for(len(field), options), [], random), options)


def _rotate(field: Sequence[int], rounds: int, played: Sequence[Sides], random: Random) -> list[list[Sides]]:
    players = random.sample(field, len(field))
    if len(players) >= ROOM_FOR_STRANGERS and not played and rounds < turns_in_circle(len(players)):
        return _as_strangers(players, rounds, random)
    if len(players) in STARTERS and not played:
        seatings = list(islice(cycle(perfect_rotation(players)), rounds))
        # Part of a perfect rotation repeats no partner, but a few rounds can often do without repeated opponents too.
        if 2 * rounds <= len(players):
            _, seatings = mix(seatings, played, random)
    else:
        tries = ORDERS_TRIED if len(players) <= FEW_PLAYERS else 1
        searches = (mix(list(_share_sit_outs(players, rounds, played, random)), played, random) for _ in range(tries))
        _, seatings = min(searches, key=lambda found: found[0])
    return [_at_tables(seating, random) for seating in seatings]


def _as_strangers(players: Sequence[int], rounds: int, random: Random) -> list[list[Sides]]:
    """The first rounds are seated on their own, since an evening often ends with them."""
    first = min(rounds, ROUNDS_AS_STRANGERS)
    tables = [_at_tables(seating, random) for seating in strangers(players, first, random)]
    played = [sides for each in tables for sides in each]
    return tables + (_rotate(players, rounds - first, played, random) if rounds > first else [])


def _share_sit_outs(players: Sequence[int], rounds: int, played: Sequence[Sides], random: Random) -> Iterator[Seating]:
    """Nobody sits out again until everyone has, and not twice running where that can be helped."""
    sat_out = Counter(sides.a[0] for sides in played if len(sides.a + sides.b) == 1)
    resting: list[int] = []
    for _ in range(rounds):
        shuffled = random.sample(players, len(players))
        resting = sorted(shuffled, key=lambda player: (sat_out[player], player in resting))[: len(players) % 4]
        sat_out.update(resting)
        yield [player for player in shuffled if player not in resting] + resting


def _at_tables(seating: Seating, random: Random) -> list[Sides]:
    seats = len(seating) // 4 * 4
    tables = [BySide(tuple(seating[at : at + 2]), tuple(seating[at + 2 : at + 4])) for at in range(0, seats, 4)]
    return [*random.sample(tables, len(tables)), *(BySide((player,), ()) for player in seating[seats:])]


def mend(schedule: Schedule, options: Options, random: Random) -> Mended:
    """The round in play keeps its full tables, and the rounds still to start are seated afresh."""
    started = [each for each in schedule.rounds if each.is_started]
    mended = {each.number: _regroup(each, schedule, random) for each in started if each.is_open}
    to_come = [each for each in schedule.rounds if not each.is_started]
    if any(teams_of(each.movable) != set(schedule.present_in(each)) for each in to_come):
        played = [sides for each in started for sides in each.fixed + mended.get(each.number, each.movable)]
        rotation = _rotate(schedule.present_in(to_come[0]), len(to_come), played, random)
        mended |= {each.number: tables for each, tables in zip(to_come, rotation, strict=True)}
    return mended


def _regroup(in_play: DrawnRound, schedule: Schedule, random: Random) -> list[Sides]:
    """Those without a table make one up if there are four. Whoever was to sit out is the first left over."""
    full = [sides for sides in in_play.movable if sides.b and schedule.withdrawn.isdisjoint(sides.a + sides.b)]
    placed = teams_of([*full, *in_play.fixed])
    sat_out = Counter(meeting.entries for each in schedule.rounds[: in_play.number - 1] for meeting in each.meetings)
    loose = [player for player in schedule.present_in(in_play) if player not in placed]
    loose.sort(key=lambda player: (-sat_out[player,], BySide((player,), ()) in in_play.movable))
    return full + _at_tables(loose, random)


def describe(players: int, options: Options) -> str:
    rounds = rounds_for(players, options)
    words = f"play {counted(rounds, 'round')} with a new partner each round{describe_series(options)}"
    if players in STARTERS and rounds == turns_in_circle(players):
        words += ", partnering everyone once and opposing everyone twice"
    return words + (f", with {players % 4} sitting out in turn" if players % 4 else "")


def guaranteed(players: int, options: Options) -> int:
    return rounds_for(players, options) * (players // 4 * 4) // players


FORMAT = Format(
    "rotating",
    "Rotating partners",
    "Players enter alone and change partner every round. Leave the rounds empty to suit the field.",
    plan,
    describe,
    outline=lambda players, options: even_outline(rounds_for(players, options), players // 4, options),
    guaranteed=guaranteed,
    options=frozenset({"rounds", "best_of", "least_games"}),
    rotates_partners=True,
    mend=mend,
)
