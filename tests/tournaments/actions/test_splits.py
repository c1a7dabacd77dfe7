"""Teams agree to share the top prizes, and then things change."""

import pytest

from tests.support.events import KNOCKOUT, Event, rounds, score, teams_in
from tournaments.models import Change

TERMS = {"added_cents": 19000, "prizes": {"main": [{"cents": cents} for cents in (10000, 6000, 2000, 1000)]}}


def payouts(event):
    return {each["entry"]: each["cents"] for each in event.api.get(f"{event.path}/money/")["payouts"]}


def knockout(director, teams, **options):
    event = Event(director, teams, stages=[{**KNOCKOUT[0], **options}]).advance()
    event.do("money/terms", TERMS, "PUT")
    return event


def win(event, number):
    match = event.match_of(number)
    event.play(match, "a" if number in match["a"]["entries"] else "b")
    return match


@pytest.mark.parametrize(
    ("later", "paid"),
    [("replay", {2: 10000, 4: 6000, 1: 2000, 3: 1000}), ("keep", {1: 8000, 2: 8000, 3: 2000, 4: 1000})],
)
def test_a_split_is_off_once_a_correction_gives_another_team_a_way_to_win(director, later, paid):
    event = knockout(director, 4, third_place=True)
    one_against_four = event.play_ready()[0]
    event.do("stages/main/split-prizes")
    assert event.reverse(one_against_four, later=later).status == 200
    assert ("The split of the prizes is off" in Change.objects.latest("revision").summary) == (later == "replay")
    assert payouts(event.finish()) == paid


@pytest.mark.parametrize("final_is_played", [False, True])
def test_and_on_again_when_that_is_undone(director, final_is_played):
    event = knockout(director, 4, third_place=True)
    one_against_four = event.play_ready()[0]
    event.do("stages/main/split-prizes")
    if final_is_played:
        event.finish()
    for _ in range(2):
        event.reverse(one_against_four, later="replay")
    assert payouts(event.finish()) == {1: 8000, 2: 8000, 3: 2000, 4: 1000}


def test_so_is_a_split_of_three_though_the_fourth_shares_a_place_with_one_of_them(director):
    event = knockout(director, 4)
    event.play(one_against_four := event.match_of(1))
    event.do("stages/main/split-prizes")
    for _ in range(2):
        event.reverse(one_against_four, later="replay")
    assert payouts(event.finish()) == {1: 6000, 2: 6000, 3: 6000, 4: 1000}


def split_and_then_a_late_team(director, **options):
    event = knockout(director, 3, **options)
    event.do("stages/main/split-prizes")
    event.enter()
    return event


@pytest.mark.parametrize("options", [{"format": "double"}, {"third_place": True}], ids=str)
def test_it_stays_off_once_a_late_team_has_played_even_after_another_correction(director, options):
    event = split_and_then_a_late_team(director, **options).finish()
    match = event.matches()[0]
    event.submit(match, event.correction(match, score=score(7, 5)))
    assert payouts(event) == {1: 10000, 2: 6000, 3: 2000, 4: 1000}


@pytest.mark.parametrize(("path", "method"), [("entries/4/withdraw", "POST"), ("entries/4", "DELETE")])
def test_it_is_on_again_if_the_late_team_goes_without_playing(director, path, method):
    event = split_and_then_a_late_team(director)
    assert event.attempt(path, method=method).status < 300
    assert payouts(event.finish()) == {1: 6334, 2: 6333, 3: 6333}


def test_an_alternate_takes_the_leaver_s_share_of_a_split(director):
    stages = [*rounds(1), {"key": "main", "format": "single", "from": "qualifying", "ranks": [1, 2]}]
    event = Event(director, 4, stages=stages).play_rounds(1).advance()
    first, second, third, _ = event.order()
    event.do("money/terms", {**TERMS, "added_cents": 16000, "prizes": {"main": TERMS["prizes"]["main"][:2]}}, "PUT")
    event.do("stages/main/split-prizes")
    event.do("stages/main/alternate", {"out": second})
    assert payouts(event.finish()) == {first: 8000, third: 8000}


def test_an_undo_brings_it_back_though_another_team_won_the_match_for_third(director):
    event = knockout(director, 4, third_place=True)
    one_against_four = win(event, 1)
    event.do("stages/main/split-prizes")
    for number in (2, 4, 1):
        win(event, number)
    for _ in range(2):
        event.reverse(one_against_four, later="replay")
    assert payouts(event) == {1: 6000, 2: 6000, 3: 6000, 4: 1000}


def test_a_late_team_that_loses_by_a_correction_has_still_played(director):
    event = split_and_then_a_late_team(director)
    event.reverse(win(event, 4))
    assert payouts(event.finish()) == {1: 10000, 2: 6000, 3: 1500, 4: 1500}


def test_so_has_one_that_goes_home_with_a_life_left(director):
    event = split_and_then_a_late_team(director, format="double")
    win(event, 1)
    event.withdraw(4)
    assert payouts(event.finish())[1] == 10000


@pytest.mark.parametrize(("is_removed", "first_prize"), [(False, 10000), (True, 6334)])
def test_a_start_that_is_taken_back_changes_none_of_that(director, is_removed, first_prize):
    event = knockout(director, 3)
    event.do("stages/main/split-prizes")
    event.do("take-back")
    event.enter()
    if is_removed:
        assert event.attempt("entries/4", method="DELETE").status < 300
    assert payouts(event.finish())[1] == first_prize


def test_a_team_that_is_out_of_a_redraw_in_mid_round_has_no_share(director):
    event = knockout(director, 4, format="redraw")
    event.play_ready()
    (losers_box,) = (match for match in event.advance().ready() if 4 in teams_in(match))
    event.play(losers_box)
    event.do("stages/main/split-prizes")
    assert payouts(event.finish()) == {1: 6000, 2: 6000, 3: 6000, 4: 1000}


def test_another_team_that_loses_the_same_match_to_a_different_opponent_has_been_beaten(director):
    event = knockout(director, 4, format="double")
    event.play_ready()
    one_against_two = event.match_of(1)
    for _ in range(2):
        event.play_ready()
    event.do("stages/main/split-prizes")
    event.reverse(one_against_two, later="replay")
    assert payouts(event.finish()) == {1: 10000, 2: 6000, 3: 2000, 4: 1000}
