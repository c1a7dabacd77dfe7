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
from tournaments.models import AT_TABLE, OVER, AcceptedBy, Flag, Game, Hand, Match, MatchStatus, Sheet
from tournaments.models.results import Intent
from tournaments.queries import often
from tournaments.queries.games import disputed_games, game_of, series_of, status_at_table


def put_in_force(match: Match, sheet: Sheet, content: Content, game: Game | None = None) -> Game:
    """Give the `game` if it has been read already."""
    game = game or game_of(match, sheet.game_number) or Game(match=match, number=sheet.game_number)
    if game.accepted_by:
        game.hands.all().delete()
    outcome = result(content, match.stage.rules)
    before, is_undo = game.sheet.content if game.pk else steps.blank_for(sheet.content), sheet.intent == Intent.UNDO
    game.steps = steps.after(game.steps, before, sheet.content, is_undo=is_undo, by_desk=bool(sheet.user_id))
    game.undone = before if is_undo else None
    game.sheet, game.accepted_by, game.is_forfeit = sheet, "", isinstance(content, Forfeit)
    game.is_checked = False
    game.score_a, game.score_b, game.winner = outcome.score.a, outcome.score.b, outcome.winner or ""
    if game.pk:
        update_rows(
            [game],
            ["sheet", "accepted_by", "is_forfeit", "is_checked", "score_a", "score_b", "winner", "steps", "undone"],
        )
    else:
        game.save()
    return game


def accept(game: Game, content: Content, rules: Rules, why: AcceptedBy) -> None:
    """One that is unfinished or already accepted is left alone. `update_match` then says whether it counts."""
    if game.accepted_by or not (game.winner or game.is_forfeit):
        return
    game.accepted_by, game.hand_count, game.winners_low, game.losers_lead = why, 0, 0, 0
    if isinstance(content, HandByHand):
        hands = until_won(list(map(HandRow.of, content.hands, tally(content.hands, rules).awards or ())))
        Hand.objects.bulk_create(Hand(game=game, number=at, **hand._asdict()) for at, hand in enumerate(hands, start=1))
        game.hand_count, (game.winners_low, game.losers_lead) = len(hands), low_point(hands, Side(game.winner))
    update_rows([game], ["accepted_by", "hand_count", "winners_low", "losers_lead"])


def accept_finished_games(match: Match) -> int:
    """Accept every finished game that nobody disputes, on the desk's word. Gives how many there were."""
    disputed = disputed_games(match)
    games = [
        each for each in often.games([match.pk]) if each.winner and not each.accepted_by and each.number not in disputed
    ]
    rules = match.stage.rules
    for game in games:
        accept(game, read_content(game.sheet.content, rules), rules, AcceptedBy.DESK)
    return len(games)


def lower_flags(act: Act, flags: QuerySet[Flag]) -> int:
    return flags.filter(lowered_at=None).update(lowered_at=act.now)


def mark_counting_games(games: Sequence[Game], best_of: int) -> Series:
    """The only place where `Game.counts` is set."""
    played = series_of(games, best_of)
    changed = [game for game in games if game.counts != (game.number in played.counting)]
    for game in changed:
        game.counts = not game.counts
    update_rows(changed, ["counts"])
    return played


def update_match(act: Act, match: Match) -> bool:
    """Work out a begun match's status from its games. Gives whether its result changed, and so needs settling."""
    games = often.games([match.pk])
    played = mark_counting_games(games, match.best_of)
    was_over, before = match.status in OVER, (match.winner, match.total_a, match.total_b)
    match.winner, (match.total_a, match.total_b) = played.winner or "", played.total
    if played.is_over:
        match.status = MatchStatus.DONE if played.winner else MatchStatus.VOID
        match.finished_at = match.finished_at or act.now
    else:
        # A match that a correction reopens waits to be called again: its table and teams may be busy by now.
        is_seated = match.status in AT_TABLE or not match.needs_table
        match.status = status_at_table(match, games) if is_seated else MatchStatus.WAITING
        match.finished_at = None
    match.version = act.revision
    update_rows([match], ["status", "winner", "total_a", "total_b", "called_at", "finished_at", "version"])
    return was_over != played.is_over or (was_over and before != (match.winner, match.total_a, match.total_b))
