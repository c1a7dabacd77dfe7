"""What a match's games and flags add up to."""

from collections.abc import Sequence

from scoring.series import GameResult, Series, series
from scoring.sides import NO_SCORE, BySide, Side
from tournaments.models import DISPUTES, Game, Match, MatchStatus
from tournaments.queries import often

UNPLAYED = GameResult(NO_SCORE, None, counts=False)


def series_of(games: Sequence[Game], best_of: int) -> Series:
    results = {
        game.number: GameResult(
            BySide(game.score_a, game.score_b),
            Side(game.winner) if game.winner else None,
            bool(game.counted),
            game.is_forfeit,
        )
        for game in games
    }
    return series((results.get(number, UNPLAYED) for number in range(1, best_of + 1)), best_of)


def next_game(games: Sequence[Game], best_of: int) -> int | None:
    """The first that does not count yet, unless the match is decided."""
    counted = {game.number for game in games if game.counted}
    return None if series_of(games, best_of).is_over else min(set(range(1, best_of + 1)) - counted, default=None)


def game_of(match: Match, number: int) -> Game | None:
    return next((game for game in often.games([match.pk]) if game.number == number), None)


def disputed_games(match: Match) -> set[int | None]:
    return {flag.game_number for flag in often.raised_flags([match.pk]) if flag.kind in DISPUTES}


def status_at_table(match: Match, games: Sequence[Game] | None = None) -> MatchStatus:
    """For a match that has been called and is not decided."""
    games = often.games([match.pk]) if games is None else games
    uncounted = [game for game in games if not game.counted]
    if disputed_games(match) & {game.number for game in uncounted}:
        return MatchStatus.DISPUTED
    if any(game.winner for game in uncounted):
        return MatchStatus.UNCONFIRMED
    return MatchStatus.PLAYING if games else MatchStatus.READY
