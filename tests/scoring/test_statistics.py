from random import Random

from hypothesis import given
from hypothesis import strategies as st

from scoring.feats import feats
from scoring.games import tally
from scoring.hands import Contract, Offence, Passed, Penalty, Trump
from scoring.rules import AllPass, Rules, Scoring, Special
from scoring.seasons import PointsTable, Total, shared_ranks, totals
from scoring.sides import BySide, Side
from scoring.simulation import plausible_game
from scoring.statistics import HandGroup, HandRow, PlayedGame, Rate, figures, low_point, until_won

A, B = Side
MARKS, POINTS = Rules(all_pass=AllPass.RESHAKE, nello=1), Rules(Scoring.POINTS, 250)
HANDS = [
    Contract(A, 30, True, 35, trump=Trump.FIVES, seat=0),
    Contract(A, 30, False, 20, trump=Trump.FIVES, seat=2),
    Passed(),
    Contract(B, 31, False),
    Contract(B, 84, True, 42),
    Penalty(Offence.RENEGE, A),
    Contract(A, 42, True, 0, special=Special.NELLO),
]


def seen(*games, position=None, rules=MARKS):
    """Each game is its hands, or those with its own rules. They are numbered from 0."""
    played, groups, side = [], [], None if position is None else Side.of_seat(position)
    for number, game in enumerate(games):
        hands, own_rules = game if isinstance(game[-1], Rules) else (game, rules)
        end = tally(hands, own_rules)
        rows = until_won(list(map(HandRow.of, hands, end.awards)))
        low = low_point(rows, end.winner or A)
        played.append(PlayedGame(number, side, end.score, end.winner, own_rules.target, len(rows), low))
        groups += [HandGroup.of(row, position, number) for row in rows]
    return played, groups


def won_by(sides):
    return [Contract(Side(side), 30, True) for side in sides]


def test_a_sides_figures_each_say_what_they_rest_on():
    got = figures(*seen(HANDS, position=2))
    assert (got.hands, got.passed_out, got.penalties) == (7, 1, 1)
    assert (got.bids_won, got.made, got.sets) == ((3, 5), (2, 3), (1, 2))
    assert (got.own_bids, got.own_made) == ((1, 2), (0, 1))
    assert (got.count_bidding, got.count_defending) == ((55, 2), (0, 1))
    assert (got.by_bid, got.by_trump) == ({30: (1, 2), 42: (1, 1)}, {"fives": (1, 2), "nello": (1, 1)})


def test_a_final_score_is_a_game_and_adds_no_hands():
    paper = PlayedGame(1, None, BySide(7, 2), A, 7, 0, (0, 0))
    got = figures([paper], [])
    assert (got.games, got.games_by_hand, got.hands, got.made.percent, got.by_bid) == (1, 0, 0, None, {})
    assert [(feat.kind, feat.words) for feat in feats([paper], [])] == [("widest_win", "Won 7–2")]


def test_hands_after_the_end_of_a_game_are_left_out():
    assert figures(*seen([*won_by("aaaaaaab"), Passed()])).hands == 7


@given(st.integers(), st.sampled_from([MARKS, POINTS]))
def test_the_two_sides_add_up_to_the_whole(seed, rules):
    hands = plausible_game(Random(seed), rules)
    a, b, whole = (figures(*seen(hands, position=seat, rules=rules)) for seat in (0, 1, None))
    assert a.made.times + b.made.times + a.sets.times + b.sets.times + whole.passed_out == len(hands)
    assert a.count_bidding.total + b.count_defending.total == 42 * a.made.of
    assert tuple(map(sum, zip(*whole.by_bid.values(), strict=True))) == whole.made


def test_a_percentage_is_rounded_half_up():
    assert [Rate(1, 8).percent, Rate(2, 3).percent, Rate(0, 3).percent] == [13, 67, 0]


def test_records_go_to_the_best_game_and_the_earlier_of_two():
    games = seen(*map(won_by, ["aaaaaaa", "abbbbbbaaaaaa", "bbbbbbb"]))
    assert [(feat.game, feat.side, feat.words) for feat in feats(*games)] == [
        (1, A, "From 1–6 down to win 7–6"),
        (0, A, "Won 7–0"),
        (0, A, "Made 30"),
        (1, A, "Won 7–6 in 13 hands"),
    ]


def test_the_losers_hold_no_record_that_was_set_against_them():
    assert [feat.words for feat in feats(*seen(won_by("bbaaaaaaa"), position=1))] == ["Made 30", "Lost 2–7 in 9 hands"]


def test_a_comeback_in_points_is_weighed_against_one_in_marks_by_the_target():
    points = [Contract(B, 42, True, 42), *[Contract(A, 84, True, 42)] * 3]
    assert feats(*seen((points, POINTS), won_by("bbaaaaaaa")))[0].words == "From 0–2 down to win 7–2"


def test_a_season_counts_a_players_best_events_with_their_attendance():
    finishes = [(1, 9, 12), (1, 1, 12), (1, 2, 12), (2, None, 12)]
    assert totals(finishes, PointsTable([10, 6], 1)) == {1: Total(19, 3, 1), 2: Total(1, 1, None)}
    assert totals(finishes, PointsTable([10, 6], 1, best=2))[1] == Total(18, 3, 1)
    assert list(shared_ranks([9, 7, 7, 0])) == [1, 2, 2, 4]
