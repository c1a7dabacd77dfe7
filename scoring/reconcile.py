"""What to do with a new sheet for a game that already has one. Device clocks decide nothing."""

from dataclasses import replace
from enum import StrEnum
from itertools import zip_longest

from scoring.games import Tally
from scoring.rules import Rules
from scoring.sheets import Content, Forfeit, HandByHand, result


class Verdict(StrEnum):
    ACCEPTED = "accepted"
    AGREED = "agreed"
    CONFLICT = "conflict"
    HELD = "held"


def reconcile(
    new: Content, in_force: Content | None, base: Content | None, rules: Rules, *, base_is_in_force: bool
) -> Verdict:
    """`base` is the sheet that the new one was made from, and None where that is unknown."""
    if new == in_force:
        return Verdict.AGREED
    if in_force is None or base_is_in_force:
        return Verdict.ACCEPTED
    if score_alike(new, in_force, rules):
        return Verdict.AGREED
    base = base or HandByHand()
    if score_alike(base, in_force, rules):
        return Verdict.ACCEPTED
    if continues(new, base, rules) and continues(in_force, base, rules):
        if continues(new, in_force, rules):
            return Verdict.ACCEPTED
        if continues(in_force, new, rules):
            return Verdict.AGREED
    return Verdict.CONFLICT


def score_alike(one: Content, other: Content, rules: Rules) -> bool:
    """Hands are compared by their awards, so 30 against 31 is no dispute in marks."""
    if isinstance(one, Forfeit) or isinstance(other, Forfeit):
        return one == other
    first, second = result(one, rules), result(other, rules)
    same_hands = first.awards is None or second.awards is None or first.awards == second.awards
    return same_hands and replace(first, awards=None) == replace(second, awards=None)


def continues(longer: Content, shorter: Content, rules: Rules) -> bool:
    """Whether `longer` is `shorter` with nothing but hands added, or the clock called."""
    if not isinstance(longer, HandByHand) or not isinstance(shorter, HandByHand):
        return False
    if shorter.by_clock:
        return score_alike(longer, shorter, rules)
    whole, start = result(longer, rules), result(shorter, rules)
    if whole.awards is None or start.awards is None or whole.awards[: len(start.awards)] != start.awards:
        return False
    return start.winner in (None, whole.winner)


def first_difference(one: Tally, other: Tally) -> int | None:
    """The number of the first hand that scores differently, where both sheets list their hands."""
    if one.awards is None or other.awards is None:
        return None
    pairs = enumerate(zip_longest(one.awards, other.awards), start=1)
    return next((number for number, (ours, theirs) in pairs if ours != theirs), None)
