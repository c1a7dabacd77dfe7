import pytest

from tests.support.events import KNOCKOUT, A, Event, rounds, sheet, teams_in
from tournaments.models import Change


def test_a_second_press_starts_no_second_round_and_names_the_table_that_is_out(director):
    event = Event(director).advance()
    slow, *others = event.ready()
    for match in others:
        event.play(match)
    reply = event.attempt("advance")
    assert (reply.refusal, reply.json["detail"]) == ((409, "tables_out"), f"Still to finish: table {slow['table']}.")
    assert {match["status"] for match in event.matches("round=2")} == {"waiting"}


def test_a_round_started_anyway_calls_each_match_to_its_own_table_as_its_teams_come_free(director):
    event = Event(director, teams=16).advance()
    planned = event.pairings("round=2")
    slow, *others = event.ready()
    for match in others:
        event.play(match)
    event.advance(anyway=True)
    held = [match for match in event.matches("round=2") if match["status"] == "waiting"]
    assert held == [
        match
        for match in event.matches("round=2")
        if match["table"] == slow["table"] or set(teams_in(match)) & set(teams_in(slow))
    ]
    event.play(slow)
    assert event.pairings("round=2&status=ready") == planned


def test_the_same_seed_and_entries_give_the_same_draw(director):
    first, second, other = (Event(director, teams=20, seed=seed).advance().pairings() for seed in (5, 5, 6))
    assert first == second != other


def test_a_round_started_by_mistake_goes_back_as_it_was(director):
    event = Event(director, teams=7).play_rounds(1)
    before = event.standings(), event.pairings()
    event.advance().do("take-back")
    assert (event.standings(), event.pairings(), event.ready()) == (*before, [])
    assert event.floor()["next_steps"] == ["Start round 2"]


def test_a_hand_stops_a_round_going_back_until_it_is_cleared(director):
    event = Event(director).advance()
    match = event.ready()[2]
    event.submit(match, sheet(hands=[A]), event.phones(match)[0])
    reply = event.attempt("take-back")
    assert (reply.refusal, reply.json["matches"]) == ((409, "play_begun"), [match["id"]])
    event.submit(match, event.correction(match, hands=[]))
    assert event.do("take-back")["status"] == "open"


@pytest.mark.parametrize("stages", [rounds(3), KNOCKOUT])
def test_the_draw_goes_back_and_takes_in_a_team_entered_meanwhile(director, stages):
    event = Event(director, stages=stages).advance()
    event.do("take-back")
    event.do("take-back")
    assert event.matches() == []
    assert event.attempt("take-back").refusal == (409, "no_step")
    event.enter()
    assert sorted(event.finish().order(stages[0]["key"])) == list(range(1, 10))


def test_a_cut_made_by_mistake_goes_back_and_can_be_made_again(director):
    event = Event(director, stages=rounds(3, cut=4)).play_rounds(3).advance()
    seeded = event.pairings("stage=championship")
    event.do("take-back")
    assert {match["stage"] for match in event.matches()} == {"qualifying"}
    assert event.advance().pairings("stage=championship") == seeded


@pytest.mark.both_databases
def test_a_cut_goes_back_once_its_score_is_cleared_and_history_keeps_what_was_said(director):
    event = Event(director, stages=rounds(3, cut=4)).play_rounds(3).advance()
    match = event.matches("stage=championship")[0]
    event.submit(match, sheet(hands=[A]), event.phones(match)[0])
    assert event.attempt("take-back").refusal == (409, "play_begun")
    event.submit(match, event.correction(match, hands=[]))
    event.do("take-back")
    assert {match["stage"] for match in event.matches()} == {"qualifying"}
    assert [each["hands"] for each in Change.objects.get(kind="take-back").before["sheets"]] == [[A], []]


@pytest.mark.parametrize("stages", [rounds(3), KNOCKOUT])
def test_the_draw_goes_back_though_a_team_that_never_came_has_forfeited(director, stages):
    event = Event(director, stages=stages).advance()
    event.withdraw(3)
    event.do("take-back")
    event.do("take-back")
    assert event.matches() == []
    assert sorted(event.finish().order(stages[0]["key"])) == [1, 2, 4, 5, 6, 7, 8]


def test_a_team_that_left_in_mid_game_has_played(director):
    event = Event(director).advance()
    event.submit(event.match_of(3), sheet(hands=[A]), event.phone(3))
    event.withdraw(3)
    assert event.attempt("take-back").refusal == (409, "play_begun")


def test_one_bracket_goes_back_though_the_other_has_begun(director):
    event = Event(director, stages=rounds(3, cut=4)).play_rounds(3).advance()
    event.play(event.matches("stage=championship")[0])
    assert event.attempt("take-back").refusal == (409, "play_begun")
    event.do("take-back", {"stage": "consolation"})
    assert event.floor()["next_steps"] == ["Seed the consolation"]


def test_the_championship_starts_while_a_third_of_the_consolation_goes_home(director):
    event = Event(director, teams=13, stages=rounds(3, cut=4)).play_rounds(3).advance(stage="championship")
    order = event.order()
    assert {match["stage"] for match in event.ready()} == {"championship"}
    event.do("stages/qualifying/leaving", {"entries": order[4::3]}, "PUT")
    event.advance(stage="consolation")
    seeded = sorted(event.standings("consolation"), key=lambda row: row["seed"])
    assert [row["entry"] for row in seeded] == [number for number in order[4:] if number not in order[4::3]]
    assert event.finish().order() == order


def test_a_team_that_skips_the_consolation_still_plays_the_championship(director):
    event = Event(director, stages=rounds(3, cut=4))
    event.advance().do("stages/qualifying/leaving", {"entries": [1]}, "PUT")
    assert event.finish().order("championship")[0] == 1
