"""A game's sheet in words, for the desk and the hall."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

from scoring.notation import read_content
from scoring.sheets import Content, Forfeit, HandByHand, result
from scoring.sides import Score
from scoring.wording import describe_hand
from tournaments.models import Sheet
from tournaments.queries.matches import MatchView


@dataclass(frozen=True)
class HandLine:
    number: int
    words: str
    score: Score


@dataclass(frozen=True)
class ReadBack:
    lines: Sequence[HandLine]
    outcome: str


def read_back(content: Content, match: MatchView) -> ReadBack:
    names, tally = match.sides.map(lambda side: side.name), result(content, match.stage.rules)
    if isinstance(content, Forfeit):
        return ReadBack([], f"{names[content.by]} forfeited." if content.by else "Both teams forfeited.")
    hands = content.hands if isinstance(content, HandByHand) else ()
    lines = [
        HandLine(number, describe_hand(hand, names), score)
        for number, (hand, score) in enumerate(zip(hands, accumulate(tally.awards or ()), strict=True), start=1)
    ]
    if winner := tally.winner:
        by_clock = ", on the clock" if content.by_clock else ""
        return ReadBack(lines, f"{names[winner]} won {tally.score[winner]}–{tally.score[winner.other]}{by_clock}.")
    return ReadBack(lines, f"{names.a} {tally.score.a}, {names.b} {tally.score.b} so far." if hands else "No score.")


def read_sheet(sheet: Sheet, match: MatchView) -> ReadBack:
    return read_back(read_content(sheet.content, match.stage.rules), match)
