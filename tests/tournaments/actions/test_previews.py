"""A preview holds, and every way of changing a draw has one."""

import pytest

from tests.support.events import KNOCKOUT, A, Event, rounds, sheet, teams_in
from tests.support.forms import Page
from tests.support.pages import desk_url

PLAYERS = [{"name": "Una Quill"}, {"name": "Vic Rusk"}]


def test_a_result_that_changes_the_consequences_makes_a_preview_stale(director):
    event = Event(director, 4, stages=KNOCKOUT).advance()
    path = f"{event.path}/entries/1/withdraw/"
    seen = director.post(f"{path}?preview=true")["seen"]
    event.play(event.match_of(1))
    assert director.attempt(f"{path}?seen={seen}").refusal == (409, "stale_preview")
    assert not event.entry(1)["withdrawn"]


def test_other_tables_hands_leave_a_redraw_as_it_was_shown(director):
    event = Event(director, 21, stages=rounds(5)).advance()
    path = f"{event.path}/entries/1/withdraw/"
    shown = director.post(f"{path}?preview=true")
    for match in (each for each in event.ready() if 1 not in teams_in(each)):
        event.submit(match, sheet(hands=[A]), event.phones(match)[0])
    director.post(f"{path}?seen={shown['seen']}")
    promised = [(each["after"]["table"], teams_in(each["after"])) for each in shown["matches"] if each["after"]]
    assert len(promised) > 4
    assert [each for each in promised if each not in event.pairings()] == []


def test_a_preview_names_a_second_bye(director):
    event = Event(director, 3, stages=rounds(3)).play_rounds(1)
    (rested,) = teams_in(event.matches("round=1&status=bye")[0])
    leaver, other = (number for number in (1, 2, 3) if number != rested)
    event.withdraw(other)
    shown = director.post(f"{event.path}/entries/{leaver}/withdraw/?preview=true")
    assert [(each["entry"], each["byes"]) for each in shown["free_wins"]][-1] == (rested, 3)


def entered_ahead(event):
    for number in range(1, 8):
        event.do(f"entries/{number}/check-in")
    event.do("draw")
    return desk_url("check-in", event, 8), {}


def signed_up(event):
    event.do("sign-up", {"open": True}, "PATCH")
    waiting = event.api.using(None).post(f"{event.path}/sign-ups/", {"players": PLAYERS})
    event.do("draw")
    return desk_url("approve", event, waiting["id"]), {}


def typed_in(event):
    event.do("draw")
    return desk_url("enter", event), {"name1": "Una Quill", "name2": "Vic Rusk"}


@pytest.mark.parametrize("way_in", [entered_ahead, signed_up, typed_in])
def test_every_way_into_a_draw_is_announced_at_the_desk(director, desk, way_in):
    is_ahead = way_in is entered_ahead
    event = Event(director, 7 + is_ahead, stages=rounds(3), uses_check_in=is_ahead)
    url, typed = way_in(event)
    drawn = event.pairings()
    asked = Page(desk, response=desk.post(url, typed))
    assert ("Paper to reprint The cards of teams" in asked.words, event.pairings()) == (True, drawn)
    asked.press("Fit them in")
    assert sum(8 in teams for _, teams in event.pairings()) == 3
