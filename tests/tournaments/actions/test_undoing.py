"""Any action followed by its undo, with no play between, leaves the draw, tables, places and status as they were."""

import pytest

from tests.support.events import KNOCKOUT, Event, rounds, teams_in


def as_it_stands(event):
    matches = [(match["id"], match["table"], teams_in(match), match["status"]) for match in event.matches()]
    return matches, [event.standings(key) for key in event.rules], event.status


@pytest.mark.parametrize("teams", [7, 8])
@pytest.mark.parametrize("step", ["draw", "advance"])
def test_withdrawing_and_reinstating_before_play(director, teams, step):
    event = Event(director, teams, stages=rounds(4))
    event.do(step)
    before = as_it_stands(event)
    event.withdraw(3)
    assert as_it_stands(event) != before
    event.do("entries/3/reinstate")
    assert as_it_stands(event) == before


@pytest.mark.parametrize("back", [(1, 2, 3, 4), (4, 3, 2, 1), (2, 4, 1, 3)])
@pytest.mark.parametrize("form", ["single", "double"])
def test_withdrawing_everyone_from_a_bracket_and_reinstating_them(director, form, back):
    event = Event(director, 4, stages=[{**KNOCKOUT[0], "format": form}]).advance()
    before = as_it_stands(event)
    for number in range(1, 5):
        event.withdraw(number)
    assert event.status == "finished"
    for number in back:
        event.do(f"entries/{number}/reinstate")
    assert as_it_stands(event) == before


@pytest.mark.parametrize("play_between", [False, True])
def test_a_fixed_table_that_is_reopened_goes_back_to_its_team(director, play_between):
    event = Event(director, stages=rounds(3))
    event.do("entries/5/fix-table", {"table": 2})
    before = as_it_stands(event.advance())
    event.do("tables/2", {"closed": True}, "PATCH")
    if play_between:
        event.play_ready()
    event.do("tables/2", {"closed": False}, "PATCH")
    assert [table for table, teams in event.pairings() if 5 in teams][play_between:] == ["2"] * (3 - play_between)
    assert play_between or as_it_stands(event) == before
