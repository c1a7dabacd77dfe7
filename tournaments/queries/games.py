"""What a match's games and flags add up to."""

from collections.abc import Sequence

from scoring.series import GameResult, Series, series
from scoring.sides import NO_SCORE, BySide, Side
from tournaments.models import DISPUTES, Game, Match, Progress, Round
from tournaments.queries import often

UNPLAYED = GameResult(NO_SCORE, None, is_accepted=False)


def series_of(games: Sequence[Game], best_of: int) -> Series:
    results = {
        game.number: GameResult(
            BySide(game.score_a, game.score_b),
            Side(game.winner) if game.winner else None,
            bool(game.accepted_by),
            game.is_forfeit if best_of == 1 else game.gives_up_match,
            game.is_level,
        )
        for game in games
    }
    return series((results.get(number, UNPLAYED) for number in range(1, best_of + 1)), best_of)


def next_game(games: Sequence[Game], best_of: int) -> int | None:
    """The first that does not count yet, unless the match is decided."""
    played = series_of(games, best_of)
    return None if played.is_over else len(played.counting) + 1


def game_of(match: Match, number: int) -> Game | None:
    return next((game for game in often.games([match.pk]) if game.number == number), None)


def disputed_games(match: Match) -> set[int | None]:
    return {flag.game_number for flag in often.raised_flags([match.pk]) if flag.kind in DISPUTES}


def progress_in_play(match: Match, games: Sequence[Game]) -> Progress:
    """For a match that has begun and is not decided."""
    unaccepted = [game for game in games if not game.accepted_by]
    if disputed_games(match) & {game.number for game in unaccepted}:
        return Progress.DISPUTED
    if any(game.is_finished for game in unaccepted):
        return Progress.UNCONFIRMED
    return Progress.PLAYING if games else Progress.UNSCORED


def has_been_left_behind(match: Match) -> bool:
    return Round.objects.filter(stage=match.stage_id, number__gt=match.round.number, was_moved_on_to=True).exists()
