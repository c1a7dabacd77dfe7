from fractions import Fraction
from itertools import combinations

import pytest

from scoring import odds
from scoring.hands import Trump
from scoring.tiles import read_tile


def appraise(text, trump=None):
    return odds.appraise([read_tile(each) for each in text.split()], trump)


def names(tiles):
    return " ".join(map(str, tiles))


def test_the_odds_that_players_quote():
    assert odds.POSSIBLE_HANDS == 1_184_040
    assert odds.AVERAGE_IN_A_SUIT == 1.75
    assert odds.all_in_one_hand(1) == Fraction(1, 3)
    assert (f"{float(odds.all_in_one_hand(3)):.1%}", f"{float(odds.all_with_an_opponent(3)):.1%}") == ("2.6%", "5.3%")


@pytest.mark.parametrize("missing", [1, 2, 3, 4])
def test_the_odds_agree_with_counting_every_way_that_the_missing_tiles_can_lie(missing):
    holders = [{place // 7 for place in places} for places in combinations(range(21), missing)]
    assert odds.all_in_one_hand(missing) == Fraction(holders.count({0}), len(holders))
    assert odds.all_with_an_opponent(missing) == Fraction(holders.count({0}) + holders.count({2}), len(holders))


def test_a_hand_that_meets_the_guideline():
    hand = appraise("5-5 6-5 5-4 5-1 3-3 4-2 1-0")
    assert (hand.trump, names(hand.held), names(hand.missing)) == (Trump.FIVES, "5-5 6-5 5-4 5-1", "5-3 5-2 5-0")
    assert (names(hand.offs), names(risk.tile for risk in hand.risks)) == ("4-2 1-0", "6-4 4-1 3-2")
    assert (hand.count_at_risk, hand.missing_with_an_opponent, hand.opens) == (20, Fraction(1, 19), True)


@pytest.mark.parametrize(
    ("tiles", "trump", "advice"),
    [
        ("6-5 5-4 5-3 5-1 3-3 4-2 1-0", None, "pass: you lack the 5-5, the highest trump."),
        ("5-5 6-5 5-4 5-1 3-2 4-2 1-0", None, "pass: you have no side double."),
        ("5-5 6-5 5-4 5-1 3-3 4-2 1-0", Trump.TREYS, "pass: you have only 1 of the four trumps."),
        (
            "5-5 6-5 5-4 5-3 5-2 5-1 5-0",
            None,
            "open near 30: you have 7 trumps with the 5-5, and nothing else to lose.",
        ),
    ],
)
def test_the_guideline_says_what_a_hand_lacks(tiles, trump, advice):
    assert appraise(tiles, trump).advice == f"By the guideline, {advice}"


def test_a_count_trump_is_at_risk_unless_the_top_trumps_must_draw_it():
    assert appraise("5-5 6-5 5-4 5-1 3-3 2-2 1-1", Trump.FIVES).count_at_risk == 0
    assert appraise("5-5 6-5 5-2 5-1 3-3 2-2 1-1", Trump.FIVES).count_at_risk == 5
    assert appraise("6-5 5-4 5-3 5-0 3-3 2-2 1-1", Trump.FIVES).count_at_risk == 15
