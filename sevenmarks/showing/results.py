"""How a game or a match came out, in words."""

from collections.abc import Sequence
from typing import NamedTuple

from scoring.games import Tally
from scoring.sheets import Content, Forfeit, HandByHand
from scoring.sides import BySide, Score, Side
from tournaments.formats.wording import listed
from tournaments.models import MatchStatus
from tournaments.queries.consequences import FreeWin
from tournaments.queries.floor import Tile
from tournaments.queries.history import Version
from tournaments.queries.matches import MatchView, SideView

FORFEIT, BYE = "Forfeit", "Bye"


class ScoreLine(NamedTuple):
    side: SideView
    has_won: bool
    score: int | str


def score_lines(match: MatchView) -> list[ScoreLine]:
    score = match.score
    return [ScoreLine(match.sides[side], match.winner is side, score[side] if score else "") for side in Side]


def dash(score: Score | None, first: Side = Side.A) -> str:
    return f"{score[first]}–{score[first.other]}" if score else ""


def result(match: MatchView) -> str:
    if match.status is MatchStatus.DONE:
        return FORFEIT if match.is_forfeit else dash(match.score)
    if match.is_owed:
        return "Score owed"
    if match.status is MatchStatus.UNCONFIRMED and not match.is_series:
        return f"{dash(match.score)}, to be accepted"
    if match.is_at_table:
        return f"{dash(match.score)} so far" if match.score else "To play" if match.stage.is_any_order else "Playing"
    return "" if match.status is MatchStatus.WAITING else match.status.label


def result_for(match: MatchView, side: Side) -> str:
    if not match.score or match.status is MatchStatus.VOID:
        return result(match)
    score = "by forfeit" if match.is_forfeit else dash(match.score, side)
    outcome = "Level" if match.is_level else "Won" if match.winner is side else "Lost"
    return f"{outcome} {score}" if match.is_over else f"{score} so far"


def result_or_called(match: MatchView) -> str:
    return match.status.label if match.status is MatchStatus.READY and not match.is_owed else result(match)


def result_while_out(match: MatchView) -> str:
    return match.status.label if match.status is MatchStatus.DISPUTED else result(match) if match.score else ""


def result_on_tile(tile: Tile) -> str:
    assert tile.match
    if tile.wants_judge:
        return "Judge called"
    if tile.match.is_over:
        return FORFEIT if tile.match.is_forfeit else "Not played" if tile.match.is_called_off else "In"
    waits = {MatchStatus.DISPUTED: "Disputed", MatchStatus.UNCONFIRMED: "To accept"}
    return waits.get(tile.match.status, f"{'Late, ' * tile.is_late}{tile.minutes} min")


def result_in_bracket(match: MatchView, side: Side) -> str:
    if match.is_forfeit or (match.is_walkover and all(each.teams for each in match.sides)):
        return "W" if match.winner is side else "F"
    return str(match.score[side]) if match.score and not match.is_called_off else ""


def result_of_version(version: Version) -> str:
    if isinstance(version.content, Forfeit):
        return FORFEIT
    is_cleared = isinstance(version.content, HandByHand) and not version.content.hands
    return "Cleared" if is_cleared else dash(version.tally.score)


def result_of_game(content: Content, tally: Tally, names: BySide[str]) -> str:
    if isinstance(content, Forfeit):
        return (
            f"{names[content.by]} forfeited{' this game' * content.this_game_only}."
            if content.by
            else "Both teams forfeited."
        )
    if winner := tally.winner:
        return f"{names[winner]} won {dash(tally.score, winner)}{', on the clock' if content.by_clock else ''}."
    if tally.is_level:
        return f"{names.a} and {names.b} were level at {dash(tally.score)}, on the clock."
    has_hands = isinstance(content, HandByHand) and content.hands
    return f"{names.a} {tally.score.a}, {names.b} {tally.score.b} so far." if has_hands else "No score."


def how_won(win: FreeWin) -> str:
    return "a bye" if win.byes else "a forfeit" if win.match.is_forfeit else "no opponent"


def name_byes(byes: Sequence[MatchView], noun: str) -> str:
    return f"{'Sitting out' if noun == 'player' else BYE}: {listed([match.unopposed for match in byes])}."
