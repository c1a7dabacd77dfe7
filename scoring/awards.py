"""What one hand is worth to each side."""

from scoring.hands import Contract, Hand, Passed, Penalty, marks_at_stake
from scoring.rules import HAND_POINTS, BigSet, Rules
from scoring.sides import NO_SCORE, BySide, Score


def award(hand: Hand, rules: Rules) -> Score:
    """The hand must have passed `check_hand`."""
    match hand:
        case Passed():
            return NO_SCORE
        case Penalty(amount=int(amount)):
            return BySide.only(hand.against.other, amount)
        case Penalty():
            stake = max(hand.bid or 0, HAND_POINTS)
            return BySide.only(hand.against.other, marks_at_stake(stake) if rules.by_marks else stake)
        case Contract() if rules.by_marks:
            return _to_winners(hand, marks_at_stake(hand.bid))
        case Contract():
            return _points_award(hand, rules)


def _to_winners(hand: Contract, stake: int) -> Score:
    return BySide.only(hand.bidders if hand.made else hand.bidders.other, stake)


def _points_award(hand: Contract, rules: Rules) -> Score:
    for_the_bid_alone = hand.bid >= HAND_POINTS and (hand.made or rules.big_set is BigSet.BID_ONLY)
    if hand.special or for_the_bid_alone:
        return _to_winners(hand, hand.bid)
    assert hand.took is not None
    defenders_took = HAND_POINTS - hand.took
    if hand.made:
        return BySide.split(hand.bidders, hand.took, defenders_took)
    return _to_winners(hand, hand.bid + defenders_took)
