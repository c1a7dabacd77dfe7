from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone

from tests.support.events import KNOCKOUT, Event, rounds, score, sheet

NINE = datetime(2027, 3, 6, 15, tzinfo=UTC)


@pytest.fixture
def at(monkeypatch):
    """Sets the time to so many minutes after nine in the hall."""

    def move_to(minutes):
        monkeypatch.setattr(timezone, "now", lambda: NINE + timedelta(minutes=minutes))

    move_to(0)
    return move_to


def minutes_after_nine(moment):
    return (datetime.fromisoformat(moment) - NINE) / timedelta(minutes=1)


def clock_ends(event):
    return minutes_after_nine(event.floor()["clock"]["ends_at"])


@pytest.mark.both_databases
def test_a_pause_holds_the_clock_and_gives_the_time_back(director, at):
    event = Event(director).advance()
    assert clock_ends(event) == 30
    at(10)
    event.do("clock", {"paused": True})
    at(50)
    assert (event.floor()["clock"]["paused_with_seconds_left"], event.attention()) == (20 * 60, [])
    event.do("clock", {"paused": False})
    assert clock_ends(event) == 70


def test_extra_time_goes_to_every_table_or_to_one_and_not_into_the_next_round(director, at):
    event = Event(director).advance()
    event.do("extra-time", {"minutes": 5})
    director.post(f"/matches/{event.ready()[0]['id']}/extra-time/", {"minutes": 10})
    assert [minutes_after_nine(tile["clock"]["ends_at"]) for tile in event.floor()["tables"]] == [45, 35, 35, 35]
    at(40)
    assert [tile["late"] for tile in event.floor()["tables"]] == [False, True, True, True]
    event.play_ready()
    assert clock_ends(event.advance()) == 70


def test_the_clock_ends_no_game_but_a_game_can_end_by_it(director, at):
    event = Event(director).advance()
    at(90)
    assert (len(event.ready()), event.attention()) == (4, ["Running over time"])
    assert event.submit(event.ready()[0], sheet(score=score(3, 5), ended="clock"))["match"]["winner"] == "b"


def test_over_lunch_tables_finish_and_no_match_is_called(director):
    event = Event(director, stages=KNOCKOUT).advance()
    event.do("calling", {"paused": True})
    event.play_ready()
    assert (event.ready(), len(event.floor()["queued"])) == ([], 2)
    event.do("calling", {"paused": False})
    assert len(event.ready()) == 2


def test_the_forecast_goes_by_the_format_and_then_by_the_real_pace(director, at):
    event = Event(director, teams=12, stages=rounds(3))
    assert minutes_after_nine(event.floor()["expected_finish"]) == 3 * (30 + 10)
    event.advance()
    at(50)
    event.play_ready()
    assert minutes_after_nine(event.floor()["expected_finish"]) == 180  # 50 + 2 × (50 + 10), up to the quarter hour


def test_too_few_tables_lengthen_the_forecast(director, at):
    event = Event(director, teams=12, stages=rounds(3), tables=3)
    assert minutes_after_nine(event.floor()["expected_finish"]) == 2 * 3 * (30 + 10)


def test_an_announcement_reaches_phones_and_can_be_taken_down(director):
    event = Event(director)
    event.do("announce", {"text": "Lunch  is served"})
    assert event.phone(1).get("/phone/")["announcement"] == "Lunch is served"
    assert event.do("announce", {"text": ""})["announcement"] == ""
