from collections import Counter

import pytest

from tests.support.events import KNOCKOUT, A, Event, rounds, sheet, teams_in
from tournaments.models import Seat

LATE = {"players": [{"name": "Zed Late"}, {"name": "Zoe Tardy"}]}


def opponents(event, query=""):
    return [frozenset(teams_in(match)) for match in event.matches(query) if len(teams_in(match)) == 2]


def test_a_late_team_takes_the_byes_place_and_the_cards_to_reprint_are_listed(director):
    event = Event(director, teams=21, stages=rounds(5)).advance()
    before, had_byes = opponents(event), [teams_in(match)[0] for match in event.matches("status=bye")]
    assert director.post(f"{event.path}/entries/?preview=true", LATE)["outdated_cards"] == sorted([*had_byes, 22])
    event.do("entries", LATE)
    assert set(opponents(event)) - set(before) == {frozenset((team, 22)) for team in had_byes}
    assert set(before) <= set(opponents(event))
    assert sorted(teams_in(event.match_of(22))) == [had_byes[0], 22]


def test_a_team_that_leaves_at_lunch_keeps_its_games_and_nobody_waits_for_it(director):
    event = Event(director, teams=12, stages=rounds(5)).play_rounds(2)
    event.withdraw(1)
    event.finish()
    assert event.record(1) == (2, 0, 14, 6)
    assert event.order()[-1] == 1
    assert {row["wins"] + row["losses"] for row in event.standings()[:-1]} == {5}
    assert max(Counter(opponents(event)).values()) == 1


def test_a_team_that_comes_back_plays_the_rounds_that_are_left(director):
    event = Event(director, teams=12, stages=rounds(5)).play_rounds(2)
    event.withdraw(1)
    event.play_rounds(1).do("entries/1/reinstate")
    assert event.finish().record(1) == (4, 0, 28, 12)


def test_withdrawing_in_mid_game_forfeits_it_and_keeps_the_hands_on_record(director):
    event = Event(director).advance()
    match = event.match_of(1)
    event.submit(match, sheet(hands=[A]), event.phone(1))
    event.withdraw(1)
    assert event.record(1) == (0, 1, 0, 7)
    assert director.listing(f"/matches/{match['id']}/sheets/")[0]["content"] == {"hands": [A]}


def test_an_unbeaten_team_leaves_a_double_elimination_in_one_action_and_can_be_reinstated(director):
    event = Event(director, stages=[{"key": "main", "format": "double"}]).advance()
    event.play(event.match_of(1))
    event.withdraw(1)
    event.play_ready()
    assert 1 not in {team for match in event.ready() for team in teams_in(match)}
    event.do("entries/1/reinstate", {"replay": True})
    assert sorted(teams_in(event.match_of(1))) == [1, 4]
    event.withdraw(1)
    assert event.finish().order("main")[0] == 2


def test_when_neither_team_shows_up_the_next_opponent_has_a_walkover(director):
    event = Event(director, teams=4, stages=KNOCKOUT).advance()
    event.submit(event.match_of(1), sheet(forfeit="both"))
    event.play_ready()
    assert [match["status"] for match in event.matches()] == ["void", "done", "bye"]
    assert (event.status, event.order("main")[0]) == ("finished", 2)


@pytest.mark.both_databases
def test_a_disqualified_team_has_no_place(director):
    event = Event(director, teams=4, stages=KNOCKOUT).advance()
    event.play_ready()
    event.do("entries/1/withdraw", {"disqualify": True, "reason": "Signals"})
    assert [(row["entry"], row["rank"]) for row in event.standings("main")] == [(2, 1), (3, 3), (4, 3), (1, None)]
    assert event.do("entries/1/reinstate")["disqualified"] is False


def test_a_substitute_plays_from_now_on_and_finished_games_stay_with_who_played_them(director):
    event = Event(director).play_rounds(1).advance()
    before = event.entry(1)
    after = event.do("entries/1/substitute", {"position": 1, "player": {"name": "Sal Standin"}})
    assert (after["name"], after["players"][1]["name"]) == (before["name"], "Sal Standin")
    seats = Seat.objects.filter(entry__number=1, position__gte=2, is_vacated=False).order_by("match__round__number")
    assert [seat.player.name for seat in seats] == [before["players"][1]["name"], "Sal Standin"]


@pytest.mark.both_databases
def test_with_check_in_only_teams_that_are_here_are_drawn_and_a_latecomer_joins(director):
    event = Event(director, stages=rounds(3), uses_check_in=True)
    assert event.attempt("advance").json["detail"] == "Check in at least two teams before making the draw."
    for number in range(1, 5):
        event.do(f"entries/{number}/check-in")
    event.enter()
    assert sorted(event.advance().order()) == [1, 2, 3, 4, 9]
    event.do("entries/7/check-in")
    assert sorted(team for match in event.ready() for team in teams_in(match)) == [1, 2, 3, 4, 7, 9]
    assert event.attempt("entries/7/check-in", {"present": False}).refusal == (409, "already_drawn")


def test_a_team_too_late_to_join_is_refused_and_not_stored(director):
    event = Event(director, stages=rounds(1, cut=4)).play_rounds(1).advance()
    assert event.attempt("entries", LATE).refusal == (409, "entries_closed")
    assert len(event.entries()) == 8


def test_a_match_is_not_reopened_for_a_team_that_has_gone_home(director):
    event = Event(director).play_rounds(1)
    match = event.match_of(1, "round=1")
    event.withdraw(1)
    assert event.offer(match, event.correction(match, hands=[])).refusal == (409, "withdrawn")


def test_winners_who_go_home_keep_their_place_and_prize_unless_they_are_disqualified(director):
    event = Event(director, 4, stages=[{"key": "main", "format": "round_robin"}])
    event.do("money/terms", {"added_cents": 10000, "prizes": {"main": [{"cents": 10000}]}}, "PUT")

    def order_and_prize():
        return event.order("main"), director.get(f"{event.path}/money/")["payouts"][0]["entry"]

    event.finish().withdraw(1)
    assert order_and_prize() == ([1, 2, 3, 4], 1)
    event.do("entries/1/withdraw", {"disqualify": True})
    assert order_and_prize() == ([2, 3, 4, 1], 2)


def test_a_winner_who_leaves_before_the_game_is_accepted_keeps_its_place_until_rounds_are_added(director):
    event = Event(director, 8, stages=rounds(1)).advance()
    own, *others = event.ready()
    for match in others:
        event.play(match)
    number = teams_in(own)[0]
    event.submit(own, sheet(hands=[A] * 7), event.phone(number))
    event.withdraw(number)
    assert event.order()[0] == number
    event.do("plan", {"stages": rounds(3)}, "PUT")
    assert event.order()[-1] == number
