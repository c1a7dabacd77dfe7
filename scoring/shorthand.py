"""A hand typed from a paper sheet on a number pad: who bid, the bid, and how it came out.

“1 31 28” is the first team bidding 31 and taking 28; “2 84 +” is the second making 84, and “2 84 -” being set.
"""

import re

from scoring.errors import Impossible
from scoring.hands import Contract, Hand, Offence, Passed, Penalty, Trump
from scoring.notation import read_hand
from scoring.notation.fields import Json
from scoring.notation.hands import MOST_HANDS
from scoring.rules import Rules, Special
from scoring.sides import Side

TEAMS = {"1": Side.A, "2": Side.B}
ON_PAPER = {"a": Side.A, "b": Side.B}
OUTCOMES = {"+": True, "m": True, "made": True, "-": False, "s": False, "set": False}
PASSED = ("0", "p", "pass", "passed")


def read_lines(text: str, rules: Rules) -> tuple[Hand, ...]:
    lines = [line for line in text.splitlines() if line.strip()]
    if len(lines) > MOST_HANDS:
        raise Impossible(f"A game can hold {MOST_HANDS} hands at most.")
    hands = []
    for number, line in enumerate(lines, start=1):
        try:
            hands.append(read_hand(_fields(line), rules))
        except Impossible as error:
            raise Impossible(f"Hand {number}: {error}") from None
    return tuple(hands)


def _fields(line: str) -> Json:
    # A number pad has no space bar, so a full stop or a comma serves as one.
    words = re.findall(r"[a-z]+(?:-[a-z]+)*|[0-9]+|[^\s.,]", line.lower())
    if len(words) == 1 and words[0] in PASSED:
        return {"passed": True}
    if not words or words[0] not in TEAMS | ON_PAPER:
        raise Impossible("Begin with 1 or 2, for the team that bid.")
    side, *rest = (TEAMS | ON_PAPER)[words[0]], *words[1:]
    numbers = [int(word[:7]) for word in rest if word.isascii() and word.isdecimal()]
    fields: Json = dict(zip(("bid", "took"), numbers, strict=False))
    if len(numbers) > 2:
        raise Impossible("There are too many numbers: type the team, the bid, and what the bidders took.")
    for word in rest:
        if not (word.isascii() and word.isdecimal()):
            fields |= _word(word)
    if "penalty" not in fields and not numbers:
        raise Impossible("Type the bid after the team.")
    if fields.get("penalty") == Offence.DIRECTOR:
        fields["amount"] = fields.pop("bid", None)
    return {"against" if "penalty" in fields else "by": str(side), **fields}


def _word(word: str) -> Json:
    if word in OUTCOMES:
        return {"made": OUTCOMES[word]}
    for name, choices in (("contract", Special), ("trump", Trump), ("penalty", Offence)):
        if word in list(choices):
            return {name: word}
    raise Impossible(f"“{word[:20]}” is not understood. After the bid, type the count, or + for made or - for set.")


def write_line(hand: Hand) -> str:
    team = {side: typed for typed, side in TEAMS.items()}
    match hand:
        case Passed():
            return "pass"
        case Penalty():
            parts: list[object] = [team[hand.against], hand.offence, hand.bid, hand.amount]
        case Contract():
            outcome = None if hand.took is not None and not hand.special else "made" if hand.made else "set"
            parts = [team[hand.bidders], hand.bid, hand.took, hand.special, outcome, hand.trump]
    return " ".join(str(part) for part in parts if part is not None)
