"""Adding hands up until a side has won."""

from collections.abc import Iterable
from dataclasses import dataclass

from scoring.awards import award
from scoring.hands import Contract, Hand
from scoring.rules import BothOut, Rules
from scoring.sides import NO_SCORE, Score, Side, leader


@dataclass(frozen=True)
class Tally:
    """`awards` has one item for each hand, and is None for a game known only by its result."""

    awards: tuple[Score, ...] | None
    score: Score
    winner: Side | None
    is_level: bool = False

    @property
    def is_finished(self) -> bool:
        return bool(self.winner or self.is_level)


def tally(hands: Iterable[Hand], rules: Rules) -> Tally:
    """Hands after the one that ends the game are kept, and score nothing."""
    awards: list[Score] = []
    score, winner = NO_SCORE, None
    for hand in hands:
        awards.append(NO_SCORE if winner else award(hand, rules))
        score += awards[-1]
        winner = winner or winner_at(score, hand.bidders if isinstance(hand, Contract) else None, rules)
    return Tally(tuple(awards), score, winner)


def winner_at(score: Score, last_bidders: Side | None, rules: Rules) -> Side | None:
    if max(score) < rules.target:
        return None
    if rules.by_marks:
        return leader(score) if abs(score.a - score.b) >= rules.win_by else None
    if min(score) >= rules.target and rules.both_out is BothOut.BIDDER:
        return last_bidders
    return leader(score)
