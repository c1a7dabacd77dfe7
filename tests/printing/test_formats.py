import pytest

from tests.support.events import KNOCKOUT, Event, rounds
from tests.support.paper import printed

pytestmark = pytest.mark.pdf


def test_each_group_is_printed_with_its_own_cut_line(director):
    (lines,) = printed(Event(director, 8, preset="groups").play_rounds(1), "standings").lines
    bands = [line.split(":")[0] for line in lines if line.startswith(("Group ", "Cut line"))]
    assert bands == ["Group A", "Cut line so far", "Group B", "Cut line so far"]


def test_a_mixers_cards_are_for_players(director):
    text = printed(Event(director, 4, preset="mixer").advance(), "team-cards").text
    assert (text.count("Player card"), "Team" in text) == (4, False)


def test_a_disqualified_team_has_no_place_and_no_certificate(director):
    event = Event(director, 4, stages=rounds(1)).play_rounds(1)
    out = event.do("entries/1/withdraw", {"disqualify": True})
    certificates, results = printed(event, "certificates").text, printed(event, "results").text
    assert (certificates.count(" place"), out["players"][0]["name"] in certificates) == (6, False)
    assert ("disqualified" in results, "4th" in results) == (True, False)


def test_a_brackets_sheet_can_be_printed_again_before_its_teams_are_known(director):
    event = Event(director, 4, stages=KNOCKOUT).advance()
    assert "Final" in printed(event, "score-sheets", matches=[event.matches()[-1]["id"]]).text


def test_the_results_say_why_an_unbeaten_player_is_last(director):
    event = Event(director, 5, preset="club-night").advance()
    (match,) = event.play_ready(lambda _: "a")
    event.do(f"entries/{match['a']['entries'][0]}/presence", {"presence": "gone"})
    event.play_rounds(3).do("finish")
    assert printed(event, "results").text.partition("4th")[2].count("too few games for a prize") == 1
