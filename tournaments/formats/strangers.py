"""Seatings in which no two players share a table twice, as partners or as opponents."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import combinations
from random import Random

from tournaments.formats.mixing import Seating

# Counts, and never times, so that a seed gives the same seating on any machine.
STARTS, MOST_STEPS, BARRED_FOR = 300, 250, 8


def strangers(players: Sequence[int], rounds: int, random: Random) -> list[Seating]:
    """Nobody sits out twice. Five tables leave a search no room, so it begins from the best of many good starts."""
    starts = (_stepping(players, rounds, random) for _ in range(STARTS if len(players) < 24 else 1))
    return _untangled(min(starts, key=lambda seatings: _repeats(_meetings(seatings))), random)


def _stepping(players: Sequence[int], rounds: int, random: Random) -> list[Seating]:
    """Each round the four seats move on by 0, 1, 2 and 3 tables. Those left over stand in for whoever rests."""
    tables, spare = divmod(len(players), 4)
    resting = iter(random.sample(range(4 * tables), spare * (rounds - 1)))
    seatings = []
    for turn in range(rounds):
        order = list(players)
        for extra in range(4 * tables, len(players)) if turn else ():
            rests = next(resting)
            order[extra], order[rests] = order[rests], order[extra]
        seated = [order[4 * ((table + turn * seat) % tables) + seat] for table in range(tables) for seat in range(4)]
        seatings.append(seated + order[4 * tables :])
    return seatings


def _meetings(seatings: Sequence[Seating]) -> dict[int, Counter[int]]:
    met: dict[int, Counter[int]] = defaultdict(Counter)
    for seating in seatings:
        for at in range(0, len(seating) - 3, 4):
            for one, other in combinations(seating[at : at + 4], 2):
                met[one][other] += 1
                met[other][one] += 1
    return met


def _repeats(met: dict[int, Counter[int]]) -> int:
    return sum(times * (times - 1) for known in met.values() for times in known.values()) // 4


def _untangled(seatings: list[Seating], random: Random) -> list[Seating]:
    """A tabu search: make the best exchange for someone in a repeat, and bar it from being undone for a while."""
    seats, met = len(seatings[0]) // 4 * 4, _meetings(seatings)
    best = cost, _ = _repeats(met), [list(seating) for seating in seatings]
    barred: dict[tuple[int, int], int] = {}

    def beside(seating: Seating, seat: int) -> list[int]:
        return [seating[seat ^ 1], seating[seat ^ 2], seating[seat ^ 3]]

    for step in range(MOST_STEPS):
        repeating = [
            (turn, seat)
            for turn, seating in enumerate(seatings)
            for seat in range(seats)
            if any(met[seating[seat]][other] > 1 for other in beside(seating, seat))
        ]
        moves = []
        for turn, one in random.sample(repeating, min(len(repeating), 12)):
            seating = seatings[turn]
            for other in (seat for seat in range(seats) if seat // 4 != one // 4):
                a, b = met[seating[one]], met[seating[other]]
                change = 6 + sum(b[it] - a[it] for it in beside(seating, one))
                change += sum(a[it] - b[it] for it in beside(seating, other))
                if cost + change < best[0] or max(barred.get((turn, seating[it]), -1) for it in (one, other)) < step:
                    moves.append((change, random.random(), turn, one, other))
        if not moves:
            break
        change, _, turn, one, other = min(moves)
        seating = seatings[turn]
        for seat, away in ((one, other), (other, one)):
            barred[turn, seating[seat]] = step + random.randrange(1, BARRED_FOR)
            for neighbour in beside(seating, seat):
                for player, times in ((seating[seat], -1), (seating[away], 1)):
                    met[player][neighbour] += times
                    met[neighbour][player] += times
        seating[one], seating[other] = seating[other], seating[one]
        if (cost := cost + change) < best[0]:
            best = cost, [list(each) for each in seatings]
    return best[1]
