"""Pairing a round so that the rounds after it can still be played without a rematch."""

from collections.abc import Iterator, Sequence
from heapq import heappop, heappush
from itertools import combinations, count
from random import Random

from tournaments.formats.matching import LAST_RESORT, Cost, Pairing, cheapest_pairs

# For each team, those that it may still meet. In an odd field, None is the bye.
Unmet = dict[int | None, frozenset[int | None]]

# No stage has rounds enough for a larger field to run short of opponents.
LARGEST_FIELD = 80
# Both bound the time of a draw. A field of ten or fewer is searched to the end well within them.
MOST_CANDIDATES, MOST_STEPS = 40, 60_000
# A search that has gone wrong early is better begun again than unwound.
STEPS_FOR_A_TEAM = 100


def cheapest_with_a_future(order: Sequence[int], cost: Cost, rounds_left: int, random: Random) -> list[Pairing]:
    """The cheapest pairing after which `rounds_left` more are possible, or as many as can be."""
    unmet = _unmet(order, cost) if rounds_left and len(order) <= LARGEST_FIELD else {}
    if not unmet or _is_roomy(unmet, rounds_left + 1):
        return cheapest_pairs(order, cost)
    for rounds in range(rounds_left, 0, -1):
        if fallback := _Search(random).first_of(unmet, rounds + 1):
            search = _Search(random)
            candidates = (pairs for pairs in _cheapest_first(order, cost) if search.has_steps_left)
            chosen = next((pairs for pairs in candidates if search.first_of(_after(unmet, pairs), rounds)), fallback)
            return cheapest_pairs(order, _only(chosen, cost), window=len(order))
    return cheapest_pairs(order, cost)


def _unmet(order: Sequence[int], cost: Cost) -> Unmet:
    everyone: list[int | None] = [*order, *[None] * (len(order) % 2)]
    unmet: dict[int | None, set[int | None]] = {team: set() for team in everyone}
    for one, other in combinations(everyone, 2):
        if one is not None and (price := cost(one, other)) is not None and price < LAST_RESORT:
            unmet[one].add(other)
            unmet[other].add(one)
    return {team: frozenset(others) for team, others in unmet.items()}


def _is_roomy(unmet: Unmet, rounds: int) -> bool:
    """While everyone can meet half the field, a round can always be paired (Dirac's theorem)."""
    return 2 * (min(map(len, unmet.values())) - (rounds - 1)) >= len(unmet)


def _after(unmet: Unmet, pairs: Sequence[tuple[int | None, int | None]]) -> Unmet:
    met = {one: other for pair in pairs for one, other in (pair, pair[::-1])}
    return {team: others - {met[team]} for team, others in unmet.items()}


def _only(pairs: Sequence[tuple[int | None, int | None]], cost: Cost) -> Cost:
    wanted = set(map(frozenset, pairs))
    return lambda one, other: cost(one, other) if frozenset((one, other)) in wanted else None


def _cheapest_first(order: Sequence[int], cost: Cost) -> Iterator[list[Pairing]]:
    """Pairings with no rematch, each found by barring one more pair of a cheaper one."""
    queue: list[tuple[int, int, list[Pairing], frozenset[Pairing]]] = []
    seen, turns = set[frozenset[Pairing]](), count()

    def consider(barred: frozenset[Pairing]) -> None:
        pairs = cheapest_pairs(order, lambda *pair: None if pair in barred else cost(*pair), window=len(order))
        price = sum(cost(*pair) or 0 for pair in pairs)
        if 2 * len(pairs) >= len(order) and price < LAST_RESORT and frozenset(pairs) not in seen:
            seen.add(frozenset(pairs))
            heappush(queue, (price, next(turns), pairs, barred))

    consider(frozenset())
    for _ in range(MOST_CANDIDATES):
        if not queue:
            return
        _, _, pairs, barred = heappop(queue)
        yield pairs
        for pair in pairs:
            consider(barred | {pair})


class _Search:
    """Depth first, within one allowance of steps for all that it is asked."""

    def __init__(self, random: Random) -> None:
        self.random, self.steps, self.stop_at = random, 0, 0

    @property
    def has_steps_left(self) -> bool:
        return self.steps < MOST_STEPS

    def first_of(self, unmet: Unmet, rounds: int) -> list[tuple[int | None, int | None]] | None:
        """The first of that many rounds without a rematch, if they are found."""
        while self.has_steps_left and min(map(len, unmet.values())) >= rounds:
            self.stop_at = self.steps + STEPS_FOR_A_TEAM * len(unmet)
            if (found := self._first_of(unmet, rounds)) or self.steps < self.stop_at:
                return found
        return None

    def _first_of(self, unmet: Unmet, rounds: int) -> list[tuple[int | None, int | None]] | None:
        pairings = self._pairings(unmet, frozenset(unmet))
        return next((each for each in pairings if rounds == 1 or self._first_of(_after(unmet, each), rounds - 1)), None)

    def _pairings(self, unmet: Unmet, free: frozenset[int | None]) -> Iterator[list[tuple[int | None, int | None]]]:
        if not free:
            yield []
            return
        team = min((each for each in unmet if each in free), key=lambda each: len(unmet[each] & free))
        others = [each for each in unmet if each in free and each in unmet[team]]
        for other in self.random.sample(others, len(others)):
            self.steps += 1
            if self.steps >= self.stop_at:
                return
            yield from ([(team, other), *rest] for rest in self._pairings(unmet, free - {team, other}))
