"""Breaks, one more round, and an early end."""

from collections import Counter
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from tests.support.events import KNOCKOUT, A, Event, rounds, score, sheet, teams_in
from tests.support.pages import hall_url, words
from tournaments.actions.breaks import keep_breaks

CENTRAL = ZoneInfo("America/Chicago")


@pytest.fixture
def at(monkeypatch):
    """Sets the server's clock to an hour of one of two days, and lets it catch up with the breaks."""

    def set_clock(day, hour, minute=0):
        moment = datetime(2031, 3, day, hour, minute, tzinfo=CENTRAL)
        monkeypatch.setattr("django.utils.timezone.now", lambda: moment)
        keep_breaks()
        return moment

    return set_clock


def plan_a_break(event, name, start, end):
    moments = (datetime(2031, 3, *each, tzinfo=CENTRAL).isoformat() for each in (start, end))
    return event.attempt("breaks", dict(zip(("name", "starts_at", "ends_at"), (name, *moments), strict=True)))


def local(text):
    return datetime.fromisoformat(text).astimezone(CENTRAL).strftime("%d %H:%M")


def places(event, stage="main"):
    return {row["entry"]: row["rank"] for row in event.standings(stage)}


def test_the_forecast_and_the_public_pages_know_about_lunch(director, client, at):
    at(1, 11, 15)
    event = Event(director, 8, stages=rounds(3)).advance()
    assert local(event.floor()["expected_finish"]) == "01 13:15"
    assert "Round 2 should start at about 11:55 a.m." in words(client.get(hall_url("tables", event)))
    plan_a_break(event, "Lunch", (1, 12), (1, 13))
    assert local(event.floor()["expected_finish"]) == "01 14:15"
    assert "Lunch from 12:00 p.m. until 1:00 p.m. · Round 2 should start at about 1:00 p.m." in words(
        client.get(hall_url("tables", event))
    )
    event.play_ready()
    at(1, 12, 40)
    assert event.floor()["calling_paused"]
    assert (len(event.advance().ready()), event.floor()["breaks"]) == (4, [])


def test_the_next_rounds_time_allows_for_too_few_tables_and_comes_forward_once_all_are_in(director, client, at):
    at(1, 9)
    event = Event(director, 8, stages=rounds(3), tables=2).advance()
    for minute in (20, 40):
        assert "Round 2 should start at about 10:20 a.m." in words(client.get(hall_url("tables", event)))
        at(1, 9, minute)
        event.play_ready()
    assert "Round 2 should start at about 9:50 a.m." in words(client.get(hall_url("tables", event)))


@pytest.mark.parametrize("server_stays_on", [True, False])
@pytest.mark.parametrize("clock", [30, None])
def test_a_night_is_no_part_of_any_match(director, at, clock, server_stays_on):
    at(1, 21, 50)
    event = Event(director, 4, stages=[{"key": "main", "format": "double", "clock": clock}]).advance()
    plan_a_break(event, "The night", (1, 22), (2, 19))
    finish = event.floor()["expected_finish"]
    if server_stays_on:
        at(2, 9)
        assert (event.attention(), event.floor()["expected_finish"]) == ([], finish)
    at(2, 19, 5)
    hall = event.floor()
    assert (event.attention(), hall["calling_paused"], hall["expected_finish"]) == ([], False, finish)
    assert (hall["clock"] and local(hall["clock"]["ends_at"])) == (clock and "02 19:20")
    at(2, 20)
    assert event.attention() == ["Running over time"]


@pytest.mark.both_databases
def test_a_break_that_cannot_be_is_refused(director, at):
    at(1, 11)
    event = Event(director, 0)
    plan_a_break(event, "Lunch", (1, 12), (1, 13))
    assert [
        plan_a_break(event, "Tea", *each).json["detail"]
        for each in (((1, 15), (1, 14)), ((1, 9), (1, 10)), ((1, 12, 30), (1, 14)))
    ] == [
        "A break must end after it starts.",
        "That break would already be over. Check its day.",
        "That overlaps “Lunch”. Remove that one first.",
    ]


@pytest.mark.parametrize("form", ["random", "swiss"])
def test_a_round_can_be_added_after_the_last_until_all_have_met(director, form):
    event = Event(director, 4, stages=[{"key": "main", "format": form, "rounds": 2}]).finish()
    assert event.do("one-more-round")["status"] == "playing"
    assert len({frozenset(teams_in(match)) for match in event.finish().matches()}) == 6
    assert event.attempt("one-more-round").refusal == (409, "no_rounds")


def test_an_early_end_counts_only_what_was_played_and_can_be_taken_back(director):
    event = Event(director, 5, stages=rounds(4, cut=2)).play_rounds(1).advance()
    event.submit(event.ready()[0], sheet(hands=[A]))
    before, records = event.matches(), [event.record(number) for number in range(1, 6)]
    event.do("finish")
    assert Counter(match["status"] for match in event.matches()) == {"done": 2, "bye": 1, "void": 9}
    assert ([event.record(number) for number in range(1, 6)], event.floor()["next_steps"]) == (
        records,
        ["Close qualifying and seed the brackets"],
    )
    event.do("take-back")
    assert [{**match, "version": 0} for match in event.matches()] == [{**match, "version": 0} for match in before]


def test_an_early_end_waits_for_scores_that_are_owed_unless_it_is_asked_twice(director):
    event = Event(director, 4, stages=rounds(3)).advance().advance(move_on=True)
    assert event.do("finish")["status"] == "playing"
    event.play(event.floor()["owed"][0])
    assert (event.do("finish")["status"], sum(row["wins"] + row["losses"] for row in event.standings())) == (
        "finished",
        2,
    )


@pytest.mark.parametrize(
    ("form", "matches_played", "expected", "dollars"),
    [
        ("single", 2, [1, 1, 1, 1, 1, 1, 7, 7], [20] * 6),
        ("single", 5, [1, 1, 1, 4, 5, 5, 5, 5], [40] * 3),
        ("single", 6, [1, 1, 3, 3, 5, 5, 5, 5], [48, 48, 12, 12]),
        ("single", 7, [1, 2, 3, 3, 5, 5, 5, 5], [60, 36, 12, 12]),
        ("double", 10, [1, 1, 1, 1, 5, 5, 7, 7], [30] * 4),
        ("redraw", 8, [1, 1, 1, 1, 1, 1, 7, 7], [20] * 6),
    ],
)
def test_those_still_in_a_bracket_share_the_best_place_and_its_prizes(
    director, form, matches_played, expected, dollars
):
    event = Event(director, 8, stages=[{"key": "main", "format": form, "third_place": form == "single"}])
    event.do(
        "money/terms", {"added_cents": 12_000, "prizes": {"main": [{"percent": it} for it in (50, 30, 20)]}}, "PUT"
    )
    for _ in range(matches_played):
        event.play((event.ready() or event.advance().ready())[0])
    assert event.do("finish")["status"] == "finished"
    event.withdraw(1)
    assert sorted(places(event).values()) == expected
    assert [each["cents"] / 100 for each in director.get(f"{event.path}/money/")["payouts"]] == dollars


def test_a_slip_that_comes_after_the_end_still_counts(director):
    event = Event(director, 2, stages=KNOCKOUT).advance()
    (final,) = event.ready()
    event.do("finish")
    event.submit(final, sheet(score=score(2, 7)))
    assert places(event) == {2: 1, 1: 2}
