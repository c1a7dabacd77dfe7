"""Keeping a game, and its match, in step with the sheet in force."""

from collections.abc import Sequence

from django.db.models import QuerySet

from scoring import steps
from scoring.games import tally
from scoring.notation import read_content
from scoring.rules import Rules
from scoring.series import Series
from scoring.sheets import Content, Forfeit, HandByHand, result
from scoring.sides import Side
from scoring.statistics import HandRow, low_point, until_won
from tournaments.actions.acting import Act
from tournaments.actions.rows import update_rows
from tournaments.models import AcceptedBy, Flag, Game, Hand, Location, Match, Progress, Sheet
from tournaments.models.results import Intent
from tournaments.queries import often
from tournaments.queries.games import disputed_games, game_of, has_been_left_behind, progress_in_play, series_of


def put_in_force(match: Match, sheet: Sheet, content: Content, game: Game | None = None) -> Game:
    """Give the `game` if it has been read already."""
    game = game or game_of(match, sheet.game_number) or Game(match=match, number=sheet.game_number)
    if game.accepted_by:
        game.hands.all().delete()
    outcome = result(content, match.rules)
    before, is_undo = game.sheet.content if game.pk else steps.blank_for(sheet.content), sheet.intent == Intent.UNDO
    game.steps = steps.after(game.steps, before, sheet.content, is_undo=is_undo, by_desk=bool(sheet.user_id))
    game.undone = before if is_undo else None
    game.sheet, game.accepted_by, game.is_forfeit = sheet, "", isinstance(content, Forfeit)
    game.is_checked, game.is_level = False, outcome.is_level
    game.score_a, game.score_b, game.winner = outcome.score.a, outcome.score.b, outcome.winner or ""
    if game.pk:
        outcomes = ["score_a", "score_b", "winner", "is_level", "is_forfeit"]
        update_rows([game], ["sheet", "accepted_by", "is_checked", "steps", "undone", *outcomes])
    else:
        game.save()
    return game


def accept(game: Game, content: Content, rules: Rules, why: AcceptedBy) -> None:
    """One that is unfinished or already accepted is left alone. `update_match` then says whether it counts."""
    if game.accepted_by or not (game.is_finished or game.is_forfeit):
        return
    game.accepted_by, game.hand_count, game.winners_low, game.losers_lead = why, 0, 0, 0
    if isinstance(content, HandByHand):
        hands = until_won(list(map(HandRow.of, content.hands, tally(content.hands, rules).awards or ())))
        Hand.objects.bulk_create(Hand(game=game, number=at, **hand._asdict()) for at, hand in enumerate(hands, start=1))
        game.hand_count = len(hands)
        if game.winner:
            game.winners_low, game.losers_lead = low_point(hands, Side(game.winner))
    update_rows([game], ["accepted_by", "hand_count", "winners_low", "losers_lead"])


def accept_finished_games(match: Match) -> int:
    """Accept every finished game that nobody disputes, on the desk's word. Gives how many there were."""
    disputed = disputed_games(match)
    games = [each for each in often.games([match.pk]) if each.awaits_acceptance and each.number not in disputed]
    rules = match.rules
    for game in games:
        accept(game, read_content(game.sheet.content, rules), rules, AcceptedBy.DESK)
    return len(games)


def lower_flags(act: Act, flags: QuerySet[Flag]) -> int:
    return flags.filter(lowered_at=None).update(lowered_at=act.now)


def mark_counting_games(match: Match, games: Sequence[Game]) -> Series:
    """The only place where `Game.counts` is set. No game of a match that is called off counts."""
    played = series_of(games, match.best_of)
    if match.progress == Progress.CALLED_OFF and not played.is_over:
        played = series_of([], match.best_of)
    changed = [game for game in games if game.counts != (game.number in played.counting)]
    for game in changed:
        game.counts = not game.counts
    update_rows(changed, ["counts"])
    return played


def update_match(act: Act, match: Match) -> bool:
    """Work out a begun match's progress from its games. Gives whether its result changed, and so needs settling."""
    games, before = often.games([match.pk]), _result(match)
    if match.is_over and not series_of(games, match.best_of).is_over:
        _reopen(match)
    played = mark_counting_games(match, games)
    match.winner, (match.total_a, match.total_b) = played.winner or "", played.total
    match.games_played = played.games_played
    if played.is_over:
        match.progress = Progress.VOID if played.is_given_up and not played.winner else Progress.DONE
        match.location, match.finished_at = Location.LEFT, match.finished_at or act.now
    elif not match.is_over:
        match.progress = progress_in_play(match, games)
    match.version = act.revision
    times, totals = ["called_at", "finished_at", "version"], ["total_a", "total_b", "games_played"]
    update_rows([match], ["location", "progress", "winner", *totals, *times])
    return before != _result(match)


def _result(match: Match) -> object:
    return match.is_over and (match.progress, match.winner, match.total_a, match.total_b, match.games_played)


def _reopen(match: Match) -> None:
    """It waits to be called again, since its table and teams may be busy by now, unless the hall has moved on."""
    match.finished_at, match.progress = None, Progress.CALLED_OFF if match.stage.ended_at else Progress.UNSCORED
    if not (match.is_over or has_been_left_behind(match)):
        match.location = Location.WAITING if match.needs_table else Location.TABLE
