from dataclasses import replace

from hypothesis import given, settings

from scoring.awards import award
from scoring.finals import final_winner
from scoring.games import tally
from scoring.hands import Contract, Passed, Penalty, makes
from scoring.notation import read_hands, read_rules, write_hand, write_rules
from scoring.rules import Rules, Scoring
from scoring.shorthand import read_lines, write_line
from scoring.sides import NO_SCORE, BySide, Side
from tests.support.strategies import games, house_rules

POINTS = Rules(Scoring.POINTS, 250)


def mirrored(hand):
    if isinstance(hand, Contract):
        return replace(hand, bidders=hand.bidders.other)
    return replace(hand, against=hand.against.other) if isinstance(hand, Penalty) else hand


@given(games())
def test_the_score_is_the_sum_of_the_awards(game):
    played = tally(game[1], game[0])
    assert sum(played.awards, NO_SCORE) == played.score


@given(games())
def test_neither_side_is_favoured(game):
    rules, hands = game
    played, swapped = tally(hands, rules), tally(map(mirrored, hands), rules)
    assert (swapped.score.b, swapped.score.a) == tuple(played.score)
    assert swapped.winner == (played.winner and played.winner.other)


@settings(max_examples=40)
@given(games(drawing=16))
def test_hands_after_the_last_change_nothing(game):
    rules, hands = game
    results = [
        (each.score, each.winner) for count in range(len(hands) + 1) if (each := tally(hands[:count], rules)).winner
    ]
    assert len(set(results)) == bool(tally(hands, rules).winner)


@given(games(Scoring.MARKS))
def test_in_marks_one_side_takes_the_whole_stake(game):
    rules, hands = game
    for hand in hands:
        stake = 0 if isinstance(hand, Passed) else max(1, (hand.bid or 0) // 42)
        assert sorted(award(hand, rules)) == [0, stake]


def test_in_points_a_made_bid_shares_42_and_a_set_one_gives_the_defenders_the_bid_too():
    for bid in range(30, 42):
        for took in range(43):
            expected = BySide(took, 42 - took) if took >= bid else BySide(0, bid + 42 - took)
            assert award(Contract(Side.A, bid, makes(bid, took), took), POINTS) == expected


@settings(max_examples=40)
@given(games(drawing=24))
def test_every_real_result_is_accepted_as_a_final_score(game):
    rules, hands = game
    played = tally(hands, rules)
    if played.winner:
        assert final_winner(played.score, played.winner, rules, by_clock=False) == played.winner


@given(games())
def test_hands_survive_json_and_the_desks_shorthand(game):
    rules, hands = game
    assert read_hands([write_hand(hand) for hand in hands], rules) == hands
    assert read_lines("\n".join(map(write_line, hands)), rules) == hands


@given(house_rules())
def test_rules_survive_json(rules):
    assert read_rules(write_rules(rules)) == rules
