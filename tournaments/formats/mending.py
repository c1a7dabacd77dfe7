"""Repairing drawn rounds after a late entry or a withdrawal, moving as few teams as it can."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from random import Random

from tournaments.formats.apart import are_neighbours
from tournaments.formats.matching import LAST_RESORT, Pairing, as_sides, cheapest_pairs
from tournaments.formats.planning import DrawnRound, Mended, Schedule, Sides, Towns

# Each cost outweighs any sum of the ones below it.
REMATCH = LAST_RESORT
FURTHER_BYE = 10**12
SAME_TOWN = 10**8
MOVED_PAIR = 10**4
# Splitting one of this many pairs is almost always enough, and keeps a large field quick.
PAIRS_TO_CONSIDER = 18


def mend_rounds(schedule: Schedule, rounds: Iterable[DrawnRound], random: Random) -> Mended:
    """Pair the teams left without an opponent in each of `rounds`."""
    drawn = {each.number: [meeting.sides for meeting in each.meetings] for each in schedule.rounds}
    mended = {}
    for each in rounds:
        active = set(present := schedule.present_in(each))
        elsewhere = [sides.a + sides.b for number, held in drawn.items() if number != each.number for sides in held]
        pairs = [(*sides.a, *sides.b) for sides in each.movable if len(active.intersection(sides.a + sides.b)) == 2]
        placed = {*(team for pair in pairs for team in pair), *teams_of(each.fixed)}
        pairings = mend_round(
            [(one, other) for one, other in pairs],
            loose=[team for team in present if team not in placed],
            met=set(map(frozenset, elsewhere)),
            byes=Counter(teams[0] for teams in elsewhere if len(teams) == 1),
            random=random,
            towns=schedule.towns,
        )
        mended[each.number] = list(map(as_sides, pairings))
        drawn[each.number] = each.fixed + mended[each.number]
    return mended


def teams_of(matches: Iterable[Sides]) -> set[int]:
    return {team for sides in matches for side in sides for team in side}


def mend_round(
    pairs: Sequence[tuple[int, int]],
    loose: Sequence[int],
    met: Collection[frozenset[int]],
    byes: Mapping[int, int],
    random: Random,
    towns: Towns | None = None,
) -> list[Pairing]:
    """Pair the `loose` teams, splitting `pairs` only to avoid a repeat. `met` and `byes` describe the other rounds.

    Where so few teams are left that two would have to meet again, both get a bye.
    """
    movable = random.sample(pairs, min(len(pairs), PAIRS_TO_CONSIDER)) if loose else []
    standing = {frozenset(pair): pair for pair in movable}
    unpaired = set(loose)

    def cost(one: int, other: int | None) -> int:
        if other is None:
            return FURTHER_BYE * byes.get(one, 0) + (0 if one in unpaired else MOVED_PAIR)
        together = frozenset((one, other))
        if together in standing:
            return 0
        moved = MOVED_PAIR + random.randrange(10)
        return REMATCH * (together in met) + SAME_TOWN * are_neighbours(one, other, towns) + moved

    mended: list[Pairing] = [pair for pair in pairs if frozenset(pair) not in standing]
    order = [*random.sample(loose, len(loose)), *(team for pair in movable for team in pair)]
    for one, other in cheapest_pairs(order, cost):
        if other is None:
            mended.append((one, None))
        elif (together := frozenset((one, other))) in standing:
            mended.append(standing[together])
        else:
            mended += [(one, None), (other, None)] if together in met else [(one, other)]
    return mended
