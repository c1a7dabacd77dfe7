import pytest
from hypothesis import given
from hypothesis import strategies as st

from scoring.hands import Contract
from scoring.reconcile import Verdict, first_difference, reconcile
from scoring.rules import Rules
from scoring.sheets import FinalScore, HandByHand, result
from scoring.sides import BySide, Side

RULES = Rules()
GAMES = st.text("ab", max_size=6)


def marks(sides, bid=30, by_clock=False):
    return HandByHand(tuple(Contract(Side(side), bid, made=True) for side in sides), by_clock)


def verdict(new, in_force, base=None):
    """For a sheet made from some other than the one in force."""
    return reconcile(new, in_force, base, RULES, base_is_in_force=False)


@pytest.mark.parametrize(
    ("new", "in_force", "base", "expected"),
    [
        pytest.param(marks("a"), None, None, Verdict.ACCEPTED, id="the first sheet"),
        pytest.param(marks("ab", 31), marks("ab", 30), None, Verdict.AGREED, id="30 against 31"),
        pytest.param(FinalScore(BySide(7, 1)), marks("baaaaaaa"), None, Verdict.AGREED, id="the same final score"),
        pytest.param(FinalScore(BySide(7, 2)), marks("baaaaaaa"), None, Verdict.CONFLICT, id="another final score"),
        pytest.param(marks("a"), marks("ab"), marks("ab", 31), Verdict.ACCEPTED, id="undo on a like sheet"),
        pytest.param(marks("abb"), marks("ab"), marks("a"), Verdict.ACCEPTED, id="ahead"),
        pytest.param(marks("ab"), marks("abb"), marks("a"), Verdict.AGREED, id="behind"),
        pytest.param(marks("a", by_clock=True), marks("a"), None, Verdict.ACCEPTED, id="time called"),
        pytest.param(marks("aa"), marks("a", by_clock=True), None, Verdict.CONFLICT, id="a hand after time"),
        pytest.param(marks("aa"), marks("ab"), marks("a"), Verdict.CONFLICT, id="different hands"),
        pytest.param(marks("ab"), marks("ba"), None, Verdict.CONFLICT, id="one score by different hands"),
        pytest.param(marks("a"), marks("abb"), marks("ab"), Verdict.CONFLICT, id="an undo of a hand built on"),
        pytest.param(marks("abb"), marks("a"), marks("ab"), Verdict.CONFLICT, id="building on an undone hand"),
    ],
)
def test_verdicts(new, in_force, base, expected):
    assert verdict(new, in_force, base) is expected


@given(GAMES, GAMES)
def test_any_change_made_from_the_sheet_in_force_is_accepted(new, old):
    expected = Verdict.AGREED if new == old else Verdict.ACCEPTED
    assert reconcile(marks(new), marks(old), marks(old), RULES, base_is_in_force=True) is expected


@given(GAMES, GAMES)
def test_two_phones_that_only_add_hands_end_the_same_whichever_arrives_first(one, another):
    def standing(first, second):
        outcomes = {Verdict.ACCEPTED: second, Verdict.AGREED: first, Verdict.CONFLICT: None}
        return outcomes[verdict(marks(second), marks(first))]

    shorter, longer = sorted((one, another), key=len)
    assert standing(one, another) == standing(another, one) == (longer if longer.startswith(shorter) else None)


@pytest.mark.parametrize(
    ("other", "expected"),
    [(marks("abb", 31), None), (marks("aab"), 2), (marks("ab"), 3), (FinalScore(BySide(7, 0)), None)],
)
def test_the_first_hand_that_differs(other, expected):
    assert first_difference(result(marks("abb"), RULES), result(other, RULES)) == expected
