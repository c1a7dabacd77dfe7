"""Each player's skill, from their games with any partner, by the Plackett-Luce model of the openskill library."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

# The players on each side, and who won: 0 or 1, or None for a level game.
RatedGame = tuple[Sequence[int], Sequence[int], int | None]
LEAST_GAMES = 20
# Luck in one game, against a spread of 25/3 in skill: four times the library's, as suits the shake of the dominoes.
LUCK = 50 / 3
AVERAGE, POINTS_A_UNIT = 1000, 20


class Rating(NamedTuple):
    """The true one is within `doubt` of `points` about 19 times in 20, if the model is right."""

    points: int
    doubt: int
    games: int

    @property
    def is_shown(self) -> bool:
        return self.games >= LEAST_GAMES


def rate(games: Iterable[RatedGame]) -> dict[int, Rating]:
    """In the order that they were played."""
    from openskill.models import PlackettLuce

    model, played = PlackettLuce(beta=LUCK), Counter[int]()
    skills: dict[int, Any] = {}
    for one, other, winner in games:
        sides = [[skills.get(player) or model.rating() for player in side] for side in (one, other)]
        if winner is None:
            rated = model.rate(sides, ranks=[1, 1])
        else:
            rated = model.rate(sides[::-1])[::-1] if winner else model.rate(sides)
        skills.update(zip((*one, *other), (*rated[0], *rated[1]), strict=True))
        played.update((*one, *other))
    return {
        player: Rating(
            round(AVERAGE + POINTS_A_UNIT * (it.mu - model.mu)), round(2 * POINTS_A_UNIT * it.sigma), played[player]
        )
        for player, it in skills.items()
    }
