"""A game's sheet in words, for the desk and the hall."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

from scoring.notation import read_content
from scoring.sheets import Content, HandByHand, result
from scoring.sides import Score
from scoring.wording import describe_hand
from sevenmarks.showing.results import result_of_game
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
    names, tally = match.sides.map(lambda side: side.name), result(content, match.rules)
    hands = content.hands if isinstance(content, HandByHand) else ()
    lines = [
        HandLine(number, describe_hand(hand, names), score)
        for number, (hand, score) in enumerate(zip(hands, accumulate(tally.awards or ()), strict=True), start=1)
    ]
    return ReadBack(lines, result_of_game(content, tally, names))


def read_sheet(sheet: Sheet, match: MatchView) -> ReadBack:
    return read_back(read_content(sheet.content, match.rules), match)
