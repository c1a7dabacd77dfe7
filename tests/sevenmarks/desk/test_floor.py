import pytest
from django.urls import reverse

from tests.support.events import KNOCKOUT, Event
from tests.support.pages import desk_url, words


def floor_of(desk, event):
    return words(desk.get(desk_url("floor", event)))


def test_a_new_tournament_takes_its_tables_and_rounds(director, desk):
    typed = {"name": "Supper", "preset": "mixer", "scoring": "points", "table_count": 3, "rounds": 4, "expected": 16}
    read_back = words(desk.post(reverse("desk:new-read-back"), typed))
    assert all(part in read_back for part in ("4 rounds", "Game is 250 points.", "The hall has 3 tables"))
    desk.post(reverse("desk:new"), typed)
    made = director.get("/tournaments/supper/")
    assert (made["tables"], made["stages"][0]["rounds"]) == (3, 4)


def test_before_the_draw_it_says_how_many_have_not_come(director, desk):
    event = Event(director)
    assert "not checked in" not in floor_of(desk, event)
    event.do("door/3")
    assert "7 have not checked in and will be drawn all the same." in floor_of(desk, event)
    missing = " ".join(f"{each['number']} {each['name']}" for each in event.entries() if each["number"] != 3)
    assert f"Still to come {missing}" in words(desk.get(desk_url("door", event)))


@pytest.mark.both_databases
def test_a_large_hall_that_has_emptied_only_counts_its_free_tables(director, desk):
    floor = floor_of(desk, Event(director, stages=KNOCKOUT, tables=30).advance())
    assert ("26 tables are free." in floor, "Free" in floor, floor.count("Quarter-finals")) == (True, False, 4)


def test_the_end_shows_the_payouts_and_what_they_leave_out(director, desk):
    event = Event(director, teams=4, stages=KNOCKOUT)
    event.do("money/terms", {"fee_cents": 4000, "prizes": {"main": [{"percent": 100}]}}, "PUT")
    event.do("door/2", {"paid_by": "cash"})
    floor = floor_of(desk, event.finish())
    assert "These leave out the $120 that 3 teams still owe" in floor
    assert f"1st {event.entry(1)['name']} #1 Mark as paid: cash to" in floor
    assert f"{event.entry(1)['name']} $40" in floor


def test_whoever_had_the_bye_is_sent_to_the_next_round_once_all_are_in(director, desk):
    event = Event(director, teams=3).advance()
    (bye,) = event.matches("round=1&status=bye")
    page = desk_url("team", event, bye["a"]["entries"][0])
    assert "Round 1: bye" in words(desk.get(page))
    event.play_ready()
    assert "Next: round 2" in words(desk.get(page))
