from scoring.series import GameResult, Series, series
from scoring.sides import BySide, Side

A_WINS, B_WINS = GameResult(BySide(7, 2), Side.A, is_accepted=True), GameResult(BySide(4, 7), Side.B, is_accepted=True)


def test_two_wins_take_a_best_of_three_and_every_game_adds_to_the_total():
    assert series([A_WINS, B_WINS, A_WINS], 3) == Series(BySide(2, 1), BySide(18, 11), True, Side.A, (1, 2, 3))


def test_a_game_after_the_decider_scores_nothing():
    assert series([A_WINS, A_WINS, B_WINS], 3) == Series(BySide(2, 0), BySide(14, 4), True, Side.A, (1, 2))


def test_later_games_wait_for_one_that_does_not_count_yet():
    unaccepted = GameResult(BySide(7, 0), Side.A, is_accepted=False)
    assert series([unaccepted, B_WINS, B_WINS], 3) == Series(BySide(0, 0), BySide(0, 0), False, None, ())


def test_a_forfeit_gives_up_the_whole_match():
    forfeit = GameResult(BySide(0, 7), Side.B, is_accepted=True, forfeit=True)
    assert series([A_WINS, forfeit], 3) == Series(BySide(1, 0), BySide(7, 9), True, Side.B, (1, 2), is_given_up=True)
