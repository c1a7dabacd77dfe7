"""Perfect rotations, in which every two players are partners once and opponents twice.

One round, the starter, gives all the others by adding 1, 2, 3… to each player's number. It works because each
difference between two numbers occurs once among its partners and twice among its opponents.
"""

from collections.abc import Sequence

from tournaments.formats.circle import turns_in_circle
from tournaments.formats.mixing import Seating

# Found by a backtracking search. Of 4n players the last never moves; of 4n+1, player 0 sits out.
STARTERS = {
    4: (2, 0, 3, 1),
    5: (1, 4, 2, 3),
    8: (5, 0, 6, 2, 4, 3, 1, 7),
    9: (4, 8, 7, 5, 1, 2, 6, 3),
    12: (9, 10, 1, 11, 6, 3, 2, 8, 0, 4, 5, 7),
    13: (9, 8, 6, 4, 1, 11, 12, 5, 2, 10, 7, 3),
    16: (3, 8, 0, 1, 15, 6, 7, 10, 9, 11, 14, 5, 13, 2, 4, 12),
    17: (7, 11, 15, 10, 4, 12, 1, 2, 8, 5, 6, 13, 9, 3, 16, 14),
    20: (7, 4, 15, 13, 14, 6, 8, 18, 11, 19, 16, 10, 9, 5, 12, 0, 1, 2, 3, 17),
    21: (18, 7, 3, 1, 20, 14, 6, 19, 2, 9, 11, 12, 4, 16, 17, 13, 15, 10, 8, 5),
    24: (14, 17, 19, 6, 3, 10, 7, 21, 5, 16, 22, 18, 0, 1, 9, 4, 11, 13, 20, 12, 8, 2, 15, 23),
    25: (8, 18, 22, 21, 12, 14, 7, 4, 20, 24, 11, 19, 15, 9, 13, 6, 16, 2, 10, 1, 17, 5, 23, 3),
    28: (27, 4, 11, 24, 6, 7, 15, 3, 0, 9, 14, 12, 16, 5, 18, 26, 23, 17, 22, 19, 10, 20, 1, 21, 2, 25, 8, 13),
    29: (28, 11, 19, 6, 23, 3, 10, 20, 25, 26, 5, 27, 16, 12, 22, 1, 13, 15, 2, 17, 24, 21, 18, 7, 9, 4, 14, 8),
}


def perfect_rotation(players: Sequence[int]) -> list[Seating]:
    rounds = turns_in_circle(len(players))
    starter = [*STARTERS[len(players)], *[0] * (len(players) % 2)]
    return [[players[_moved(number, turn, rounds)] for number in starter] for turn in range(rounds)]


def _moved(number: int, turn: int, rounds: int) -> int:
    if number == rounds:
        return number
    if rounds == 9:
        # Nine have no starter in ordinary addition, but have one on a three-by-three grid that wraps both ways.
        return (number // 3 + turn // 3) % 3 * 3 + (number + turn) % 3
    return (number + turn) % rounds
