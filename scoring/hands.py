"""The three things that a hand can be, and whether the house rules allow one."""

from dataclasses import dataclass
from enum import StrEnum

from scoring.errors import Impossible
from scoring.rules import FREE_OPENING_MARKS, HAND_POINTS, LOWEST_BID, AllPass, BigSet, Rules, Special
from scoring.sides import Side


class Trump(StrEnum):
    BLANKS = "blanks"
    ACES = "aces"
    DEUCES = "deuces"
    TREYS = "treys"
    FOURS = "fours"
    FIVES = "fives"
    SIXES = "sixes"
    DOUBLES = "doubles"
    FOLLOW_ME = "follow-me"


class Offence(StrEnum):
    RENEGE = "renege"
    TABLE_TALK = "table-talk"
    OUT_OF_TURN = "out-of-turn"
    # Whatever the director says, for whatever the director says.
    DIRECTOR = "director"


@dataclass(frozen=True)
class Contract:
    """A hand that was bid and played. `took` is the bidders' count, where anyone counted."""

    bidders: Side
    bid: int
    made: bool
    took: int | None = None
    special: Special | None = None
    trump: Trump | None = None
    seat: int | None = None


@dataclass(frozen=True)
class Penalty:
    """Only the director's has an `amount`, which goes to the other side, and a `reason`."""

    offence: Offence
    against: Side
    bid: int | None = None
    amount: int | None = None
    reason: str = ""


@dataclass(frozen=True)
class Passed:
    """All four passed, and the shake moved on."""


Hand = Contract | Penalty | Passed


def marks_at_stake(bid: int) -> int:
    return max(1, bid // HAND_POINTS)


def makes(bid: int, took: int) -> bool:
    return took >= min(bid, HAND_POINTS)


def needs_count(hand: Contract, rules: Rules) -> bool:
    """Whether the award depends on what the bidders took."""
    if rules.by_marks or hand.special:
        return False
    return hand.bid < HAND_POINTS or (not hand.made and rules.big_set is BigSet.BID_PLUS_TAKEN)


def check_hand(hand: Hand, rules: Rules) -> None:
    match hand:
        case Passed() if rules.all_pass is AllPass.FORCED:
            raise Impossible("Under these house rules the shaker must bid, so a hand cannot be passed out.")
        case Penalty(offence=Offence.DIRECTOR):
            if hand.bid is not None or not 1 <= (hand.amount or 0) <= rules.target:
                raise Impossible(f"The director’s penalty has an amount of 1 to {rules.target}, and no bid.")
        case Penalty() if hand.amount is not None or hand.reason:
            raise Impossible("Only the director’s penalty has an amount or a reason.")
        case Penalty(bid=int(bid)):
            _check_bid(bid, rules)
        case Contract():
            _check_bid(hand.bid, rules)
            _check_special(hand, rules)
            _check_count(hand, rules)
            if hand.seat is not None and Side.of_seat(hand.seat) is not hand.bidders:
                raise Impossible(f"Seat {hand.seat} is not on side {hand.bidders}, which won the bid.")


def _check_bid(bid: int, rules: Rules) -> None:
    if bid < LOWEST_BID:
        raise Impossible(f"A bid of {bid} is too low: the least is {LOWEST_BID}.")
    if bid > rules.highest_bid:
        raise Impossible(f"A bid of {bid} is too high: under these house rules the most is {rules.highest_bid}.")
    if bid > HAND_POINTS and bid % HAND_POINTS:
        raise Impossible(f"There is no bid of {bid}: above 42, bids go up by marks (84, 126, 168).")


def _check_special(hand: Contract, rules: Rules) -> None:
    if hand.special is None:
        return
    name, least = hand.special.capitalize(), rules.least_marks(hand.special)
    if least is None:
        raise Impossible(f"{name} is not played under these house rules.")
    if hand.bid < least * HAND_POINTS:
        raise Impossible(f"{name} needs a bid of at least {least * HAND_POINTS}, not {hand.bid}.")
    if hand.special is Special.NELLO and rules.nello_stuck_only and marks_at_stake(hand.bid) > FREE_OPENING_MARKS:
        raise Impossible("Only a stuck shaker may bid nello here, and an opening bid is 84 at most.")


def _check_count(hand: Contract, rules: Rules) -> None:
    if hand.took is None:
        if needs_count(hand, rules):
            raise Impossible(f"In points the score for this bid of {hand.bid} needs the count that the bidders took.")
    elif not 0 <= hand.took <= HAND_POINTS:
        raise Impossible(f"The bidders cannot have taken {hand.took}: a hand holds 0 to 42 points.")
    elif hand.made != _count_makes(hand, hand.took):
        said = "made" if hand.made else "set"
        raise Impossible(f"Taking {hand.took} on a bid of {hand.bid} does not agree with calling it {said}.")


def _count_makes(hand: Contract, took: int) -> bool:
    return took == 0 if hand.special is Special.NELLO else makes(hand.bid, took)
