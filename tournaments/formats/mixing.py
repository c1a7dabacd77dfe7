"""A local search for seatings in which players repeat partners and opponents as little as possible."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from random import Random

from tournaments.formats.planning import Sides

# Four seats to a table: 0 and 1 are partners, against 2 and 3. Whoever comes after the last full table sits out.
Seating = list[int]
PARTNER, OPPONENTS = 1, (2, 3)
# A repeated partner is as bad as this many repeated opponents.
PARTNER_WEIGHT = 12
# A count of steps, and never a time, so that a seed gives the same seating on any machine.
STEPS_A_SEAT = 400
MOST_STEPS = 60_000
UPHILL_ODDS = 10


class Acquaintance:
    """How often each two players have been partners, and opponents."""

    def __init__(self, played: Iterable[Sides] = ()) -> None:
        self.partners: dict[int, Counter[int]] = defaultdict(Counter)
        self.opponents: dict[int, Counter[int]] = defaultdict(Counter)
        for sides in played:
            self.add_tables(sides.a + sides.b)

    def add_tables(self, seating: Sequence[int]) -> None:
        for seat in range(len(seating) // 4 * 4):
            self.partners[seating[seat]][seating[seat ^ PARTNER]] += 1
            for across in OPPONENTS:
                self.opponents[seating[seat]][seating[seat ^ across]] += 1

    def repeats(self) -> int:
        """A third meeting counts for more than a second, which spreads repeats evenly."""
        partners, opponents = (
            sum(times * (times - 1) for known in tally.values() for times in known.values()) // 4
            for tally in (self.partners, self.opponents)
        )
        return PARTNER_WEIGHT * partners + opponents

    def cost_of_exchange(self, seating: Seating, one: int, other: int) -> int:
        change = 0
        for tally, weight, leaver, comer, neighbour in self._links(seating, one, other):
            change += weight * (tally[neighbour][comer] - tally[neighbour][leaver] + 1)
        return change

    def exchange(self, seating: Seating, one: int, other: int) -> None:
        for tally, _, leaver, comer, neighbour in self._links(seating, one, other):
            for player, change in ((leaver, -1), (comer, 1)):
                tally[neighbour][player] += change
                tally[player][neighbour] += change
        seating[one], seating[other] = seating[other], seating[one]

    def _links(
        self, seating: Seating, one: int, other: int
    ) -> Iterator[tuple[dict[int, Counter[int]], int, int, int, int]]:
        """Each player who would have a new partner or opponent if two seats were exchanged."""
        for seat, away in ((one, other), (other, one)):
            yield self.partners, PARTNER_WEIGHT, seating[seat], seating[away], seating[seat ^ PARTNER]
            for across in OPPONENTS:
                if seat ^ across != away:
                    yield self.opponents, 1, seating[seat], seating[away], seating[seat ^ across]


def mix(seatings: Sequence[Seating], played: Sequence[Sides], random: Random) -> tuple[int, list[Seating]]:
    """The best seatings found by exchanging seats within rounds, after their cost. Sit-outs stay as they are."""
    seatings = [list(seating) for seating in seatings]
    known = Acquaintance(played)
    settled = known.repeats()
    for seating in seatings:
        known.add_tables(seating)
    cost = known.repeats()
    best = cost, [list(seating) for seating in seatings]
    seats = len(seatings[0]) // 4 * 4
    steps = min(MOST_STEPS, STEPS_A_SEAT * seats * len(seatings))
    for step in range(steps):
        if cost == settled:
            break
        seating, one, other = random.choice(seatings), random.randrange(seats), random.randrange(seats)
        if one // 2 == other // 2:
            continue
        change = known.cost_of_exchange(seating, one, other)
        # A step uphill, ever rarer, lets the search out of a dead end.
        if change <= 0 or random.randrange(steps * UPHILL_ODDS**change) < steps - step:
            if change > 0 and cost < best[0]:
                best = cost, [list(seating) for seating in seatings]
            known.exchange(seating, one, other)
            cost += change
    return min(best, (cost, seatings), key=lambda found: found[0])
