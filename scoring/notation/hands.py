from collections.abc import Mapping

from scoring.errors import Impossible
from scoring.hands import Contract, Hand, Offence, Passed, Penalty, Trump, check_hand, makes
from scoring.notation.fields import Fields, Json, without_blanks
from scoring.rules import Rules, Special
from scoring.sides import Side

MOST_HANDS = 200
LONGEST_PENALTY_REASON = 100


def read_hands(data: object, rules: Rules) -> tuple[Hand, ...]:
    if not isinstance(data, list):
        raise Impossible("“hands” must be a list.")
    if len(data) > MOST_HANDS:
        raise Impossible(f"A game can hold {MOST_HANDS} hands at most.")
    hands = []
    for number, item in enumerate(data, start=1):
        try:
            hands.append(read_hand(item, rules))
        except Impossible as error:
            raise Impossible(f"Hand {number}: {error}") from None
    return tuple(hands)


def read_hand(data: object, rules: Rules) -> Hand:
    hand: Hand
    if isinstance(data, Mapping) and data.get("passed") is not None:
        if not Fields(data, "A passed hand", ["passed"]).flag("passed"):
            raise Impossible("“passed” must be true, or left out.")
        hand = Passed()
    elif isinstance(data, Mapping) and data.get("penalty") is not None:
        hand = _read_penalty(Fields(data, "A penalty", ["penalty", "against", "bid", "amount", "reason"]))
    else:
        hand = _read_contract(Fields(data, "A hand", ["by", "bid", "took", "made", "contract", "trump", "seat"]))
    check_hand(hand, rules)
    return hand


def _read_penalty(given: Fields) -> Penalty:
    offence, against = given.choice("penalty", Offence), given.choice("against", Side)
    if offence is None or against is None:
        raise given.missing("against")
    reason = given.given.get("reason", "")
    if not (isinstance(reason, str) and reason.isprintable() and len(reason) <= LONGEST_PENALTY_REASON):
        raise Impossible(f"“reason” must be one line of {LONGEST_PENALTY_REASON} characters at most.")
    return Penalty(offence, against, given.number("bid"), given.number("amount"), reason)


def _read_contract(given: Fields) -> Contract:
    bidders, bid = given.choice("by", Side), given.number("bid")
    if bidders is None or bid is None:
        raise given.missing("by" if bidders is None else "bid")
    took, made, special = given.number("took"), given.flag("made"), given.choice("contract", Special)
    if made is None:
        if special:
            raise Impossible(f"Say whether the {special} was made or set.")
        if took is None:
            raise Impossible("Say what the bidders took, or whether they were made or set.")
        made = makes(bid, took)
    return Contract(bidders, bid, made, took, special, given.choice("trump", Trump), given.number("seat", 0, 3))


def write_hand(hand: Hand) -> Json:
    match hand:
        case Passed():
            return {"passed": True}
        case Penalty():
            own = {"amount": hand.amount, "reason": hand.reason or None}
            return without_blanks({"penalty": hand.offence, "against": hand.against, "bid": hand.bid, **own})
        case Contract():
            count_says_it = hand.took is not None and not hand.special
            return without_blanks(
                {
                    "by": hand.bidders,
                    "bid": hand.bid,
                    "contract": hand.special,
                    "took": hand.took,
                    "made": None if count_says_it else hand.made,
                    "trump": hand.trump,
                    "seat": hand.seat,
                }
            )
