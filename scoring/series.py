"""A match of one game or several."""

from collections.abc import Iterable
from dataclasses import dataclass

from scoring.sides import NO_SCORE, BySide, Score, Side


@dataclass(frozen=True)
class GameResult:
    score: Score
    winner: Side | None
    counts: bool
    forfeit: bool = False


@dataclass(frozen=True)
class Series:
    """A series that is over with no winner was forfeited by both sides."""

    games_won: Score
    total: Score
    is_over: bool
    winner: Side | None


def series(games: Iterable[GameResult], best_of: int) -> Series:
    """Games count in order. Any after the deciding one are kept, and score nothing."""
    won, total, in_order = NO_SCORE, NO_SCORE, True
    for game in games:
        if game.forfeit:
            return Series(won, total + game.score, is_over=True, winner=game.winner)
        in_order = in_order and game.counts
        if in_order and game.winner:
            won += BySide.only(game.winner, 1)
            total += game.score
            if won[game.winner] > best_of // 2:
                return Series(won, total, is_over=True, winner=game.winner)
    return Series(won, total, is_over=False, winner=None)
