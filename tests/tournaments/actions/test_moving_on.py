"""The hall moves on, and the scores follow."""

import re

import pytest

from tests.support.events import A, Event, rounds, score, sheet, teams_in
from tests.support.pages import desk_url, words
from tests.support.slips import let_minutes_pass, type_slip


@pytest.fixture
def event(director):
    return Event(director, 8, stages=rounds(3, cut=4)).advance()


def owed(event):
    return [(match["round"], match["table"]) for match in event.matches() if match["score_owed"]]


def scores_at(event, table):
    return [match["games"] and match["games"][0]["score"] for match in event.matches() if match["table"] == table]


def test_the_next_round_is_called_and_the_scores_that_are_out_are_owed(event, desk):
    event.play(event.ready()[0])
    assert event.attempt("advance").refusal == (409, "tables_out")
    event.advance(move_on=True)
    assert [(match["status"], match["table"]) for match in event.matches("round=2")] == [("ready", it) for it in "1234"]
    assert owed(event) == [(1, "2"), (1, "3"), (1, "4")]
    assert [tile["match"]["round"] for tile in event.floor()["tables"]] == [2] * 4
    assert "3 scores owed from earlier rounds Round 1, table 2 :" in words(desk.get(desk_url("floor", event)))
    event.play(event.floor()["owed"][0])
    assert owed(event) == [(1, "3"), (1, "4")]


def test_a_slip_finds_the_match_that_is_owed_and_typed_again_never_the_new_one(event, desk):
    let_minutes_pass(30)
    event.advance(move_on=True)
    let_minutes_pass(8)
    assert "saved" in type_slip(desk, event, "2", 7, 3)
    assert type_slip(desk, event, "2", 7, 3)["isRepeat"]
    assert type_slip(desk, event, "2", 7, 4)["isTooSoon"]
    assert scores_at(event, "2") == [score(7, 3), [], []]


def test_once_the_new_match_could_have_ended_a_table_alone_is_not_enough(event, desk):
    first = event.ready()[1]
    event.advance(move_on=True)
    let_minutes_pass(25)
    asked = type_slip(desk, event, "2", 7, 3)
    assert ([each["label"][:13] for each in asked["remedies"]], scores_at(event, "2")) == (
        ["It is round 1", "It is round 2"],
        [[], [], []],
    )
    type_slip(desk, event, "2", 7, 5, **asked["remedies"][1]["fields"])
    type_slip(desk, event, "{1} {0}".format(*teams_in(first)), 7, 3)
    assert scores_at(event, "2") == [score(3, 7), score(7, 5), []]


def test_a_cut_waits_for_what_is_owed_and_says_for_whom(event):
    late, *others = event.ready()
    for match in others:
        event.play(match)
    for _ in range(2):
        event.advance(move_on=True)
        for match in event.ready():
            if not match["score_owed"]:
                event.play(match)
    refused = event.attempt("advance", {"move_on": True, "draw_lots": True})
    assert refused.json["detail"] == f"A score is still owed by {late['a']['name']} v {late['b']['name']} (round 1)."
    event.play(late)
    assert len(event.advance().matches("stage=championship")) == 3


def test_a_swiss_round_is_not_drawn_while_a_score_is_out(director):
    event = Event(director, 8, preset="swiss").advance()
    assert (event.attempt("advance", {"move_on": True}).refusal, owed(event)) == ((409, "tables_out"), [])


def test_a_team_that_leaves_keeps_the_game_that_it_played(event):
    played = event.ready()[0]
    event.advance(move_on=True).withdraw(teams_in(played)[0])
    event.play(played, "a")
    assert event.record(teams_in(played)[0]) == (1, 1, 7, 10)


def test_a_score_that_is_cleared_is_owed_again_and_not_called_again(event):
    played = event.ready()[0]
    event.play(played)
    event.advance(move_on=True).submit(played, event.correction(played, hands=[]))
    assert owed(event) == [(1, table) for table in "1234"]


@pytest.mark.parametrize("tables", [None, 2])
def test_taking_it_back_puts_everyone_where_they_were(director, tables):
    event = Event(director, 8, stages=rounds(3), tables=tables).advance()
    event.submit(event.ready()[0], sheet(hands=[A]))

    def hall():
        return [(it["status"], it["table"], it["called_at"], it["score_owed"]) for it in event.matches("round=1")]

    before = hall()
    assert len(owed(event.advance(move_on=True))) == 4
    event.do("take-back")
    assert hall() == before


def test_printing_goes_on_to_the_round_in_play(event, desk):
    event.advance(move_on=True)
    offered = re.findall(r"Round (\d): score sheets", words(desk.get(desk_url("printing:page", event))))
    assert offered == ["2", "3"]
    assert event.do("documents", {"kind": "score-sheets"})["title"] == "Score sheets · Qualifying · Round 2"


def test_new_rules_tell_the_tables_in_play_from_the_scores_that_are_owed(event, desk):
    for match in event.ready()[1:]:
        event.play(match)
    event.advance(move_on=True)
    asked = words(desk.post(desk_url("shorter", event, "qualifying"), {"target": 5}))
    assert "That includes 4 at the tables now" in asked
    assert "keeping the old rules: the score owed from round 1 at table 1 " in asked
