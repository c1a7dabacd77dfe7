"""A match of one game or several."""

from collections.abc import Iterable
from dataclasses import dataclass

from scoring.sides import NO_SCORE, BySide, Score, Side


@dataclass(frozen=True)
class GameResult:
    score: Score
    winner: Side | None
    is_accepted: bool
    forfeit: bool = False
    is_level: bool = False


@dataclass(frozen=True)
class Series:
    """`counting` numbers the games that count. One that is over with no winner was level, or `is_given_up` by both."""

    games_won: Score
    total: Score
    is_over: bool
    winner: Side | None
    counting: tuple[int, ...]
    is_given_up: bool = False

    @property
    def games_played(self) -> int:
        return 0 if self.is_given_up else len(self.counting)


def series(games: Iterable[GameResult], best_of: int) -> Series:
    """Games count in order. Any after the deciding one, or after a missing one, are kept and score nothing."""
    won, total, in_order = NO_SCORE, NO_SCORE, True
    counting: tuple[int, ...] = ()
    for number, game in enumerate(games, start=1):
        if game.forfeit:
            return Series(won, total + game.score, True, game.winner, (*counting, number), is_given_up=True)
        in_order = in_order and game.is_accepted
        # Only a match of one game can be level.
        if in_order and game.is_level:
            return Series(won, game.score, True, None, (number,))
        if in_order and game.winner:
            won += BySide.only(game.winner, 1)
            total += game.score
            counting += (number,)
            if won[game.winner] > best_of // 2:
                return Series(won, total, True, game.winner, counting)
    return Series(won, total, False, None, counting)
