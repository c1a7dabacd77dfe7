"""What a score sheet can say about one game, and the result that follows."""

from dataclasses import dataclass

from scoring.finals import clock_winner, final_winner
from scoring.games import Tally, tally
from scoring.hands import Hand, Penalty
from scoring.rules import Rules
from scoring.sides import NO_SCORE, BySide, Score, Side

# A bye is worth 7–4 or 250–150, and keeps that proportion under another target.
BYE_CONCEDES = {True: (4, 7), False: (150, 250)}


@dataclass(frozen=True)
class HandByHand:
    """The seats that shook first and second tell which way round the table the players really sat."""

    hands: tuple[Hand, ...] = ()
    by_clock: bool = False
    first_shaker: int | None = None
    second_shaker: int | None = None


@dataclass(frozen=True)
class FinalScore:
    score: Score
    winner: Side | None = None
    by_clock: bool = False


@dataclass(frozen=True)
class Forfeit:
    """Given up by one side, or by both where `by` is None: the whole match, unless it is `this_game_only`."""

    by: Side | None
    this_game_only: bool = False


Content = HandByHand | FinalScore | Forfeit


def result(content: Content, rules: Rules) -> Tally:
    match content:
        case HandByHand():
            played = tally(content.hands, rules)
            if content.by_clock and not played.winner:
                winner = clock_winner(played.score, rules)
                return Tally(played.awards, played.score, winner, is_level=not winner)
            return played
        case FinalScore():
            winner = final_winner(content.score, content.winner, rules, by_clock=content.by_clock)
            return Tally(None, content.score, winner, is_level=not winner)
        case Forfeit():
            if content.by is None:
                return Tally(None, NO_SCORE, None)
            return Tally(None, BySide.only(content.by.other, rules.target), content.by.other)


def directors_penalties(content: Content | None) -> list[Penalty]:
    hands = content.hands if isinstance(content, HandByHand) else ()
    return [hand for hand in hands if isinstance(hand, Penalty) and hand.amount]


def changes_a_penalty(content: Content, in_force: Content | None, rules: Rules) -> bool:
    """Of the director's. A final score does if it gives a side less than the penalties alone did."""
    given = directors_penalties(in_force)
    if not isinstance(content, FinalScore):
        return isinstance(content, HandByHand) and directors_penalties(content) != given
    awarded = BySide.each(lambda side: sum(each.amount or 0 for each in given if each.against is side.other))
    return any(content.score[side] < min(awarded[side], rules.target) for side in Side)


def bye_score(side: Side, rules: Rules) -> Score:
    conceded, out_of = BYE_CONCEDES[rules.by_marks]
    return BySide.split(side, rules.target, rules.target * conceded // out_of)
