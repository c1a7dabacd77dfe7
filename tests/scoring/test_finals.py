import pytest

from scoring.errors import Impossible
from scoring.finals import final_winner
from scoring.rules import BothOut, Rules, Scoring
from scoring.sides import BySide, Side

MARKS, POINTS = Rules(), Rules(Scoring.POINTS, 250)


def winner(a, b, rules=MARKS, named=None, by_clock=False):
    return final_winner(BySide(a, b), named, rules, by_clock=by_clock)


def is_possible(a, b):
    try:
        return bool(winner(a, b))
    except Impossible:
        return False


def test_a_marks_game_ends_from_7_to_11_against_6_or_fewer():
    possible = {(a, b) for a in range(20) for b in range(a + 1) if is_possible(a, b)}
    assert possible == {(a, b) for a in range(7, 12) for b in range(7)}


@pytest.mark.parametrize(
    ("a", "b", "options", "why"),
    [
        (7, 7, {}, "A game cannot end 7–7: it is over as soon as one side reaches 7."),
        (5, 3, {}, "A game cannot end 5–3: one side must reach 7, unless the clock ended the game."),
        (70, 4, {}, "A game cannot end 70–4: no last hand could lead to that in a game to 7."),
        (4, 4, {"by_clock": True}, "The clock cannot end a game level at 4–4: play one more hand."),
        (7, 6, {"rules": Rules(win_by=2)}, "A game cannot end 7–6: the winners must lead by 2 marks."),
        (7, 3, {"named": Side.B}, "The side with 3 cannot be the winner of a game that ended 7–3."),
    ],
)
def test_an_impossible_score_is_refused_with_the_reason(a, b, options, why):
    with pytest.raises(Impossible) as refusal:
        winner(a, b, **options)
    assert str(refusal.value) == why


def test_the_leaders_win_a_game_that_the_clock_ended():
    assert winner(3, 5, by_clock=True) == Side.B


def test_where_both_went_out_the_bidders_must_be_named():
    with pytest.raises(Impossible, match="say who won"):
        winner(252, 255, POINTS)
    assert winner(252, 255, POINTS, named=Side.A) == Side.A
    assert winner(252, 255, Rules(Scoring.POINTS, 250, both_out=BothOut.HIGHER)) == Side.B


def test_on_the_clock_a_points_score_must_be_one_that_hands_add_up_to():
    assert winner(35, 7, POINTS, by_clock=True) == Side.A
    with pytest.raises(Impossible, match="no run of hands adds up to that"):
        winner(35, 8, POINTS, by_clock=True)
