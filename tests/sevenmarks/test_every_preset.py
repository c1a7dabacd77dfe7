"""The desk, the hall and the phone make sense of every preset, in mid-play and at the end."""

import re

import pytest
from django.test import Client

from tests.support.events import Event
from tests.support.pages import desk_url, hall_url, words
from tournaments.formats.presets import PRESETS

MIXER_WITH_A_PLAYOFF = [
    {"key": "main", "format": "rotating", "rounds": 2},
    {"key": "playoff", "format": "single", "from": "main", "ranks": [1, 4]},
]


def every_page(event, desk):
    match = event.matches()[0]["id"]
    at_the_desk = [
        desk_url(name, event) for name in ("floor", "scores", "calls", "teams", "standings", "games", "plan")
    ]
    in_the_hall = [hall_url(name, event) for name in ("tables", "standings", "games", "rules", "projector")]
    for url in (*at_the_desk, desk_url("team", event, 1), desk_url("match", event, match)):
        yield url, desk.get(url)
    for url in (*in_the_hall, hall_url("team", event, 1), hall_url("match", event, match)):
        yield url, Client().get(url)


@pytest.mark.parametrize("plan", [*({"preset": key} for key in PRESETS), {"stages": MIXER_WITH_A_PLAYOFF}], ids=str)
def test_no_page_fails_or_shows_our_own_terms(director, desk, plan):
    event = Event(director, 6 if plan.get("preset") == "groups" else 5, **plan).advance()
    for go_on in (lambda: event.play(event.ready()[0]), event.finish):
        go_on()
        for url, reply in every_page(event, desk):
            assert (reply.status_code, re.findall(r"\b(?:None|[Ss]tage|[Ss]lot)\b", words(reply))) == (200, []), url


def test_each_group_has_its_own_table_and_cut_line(director):
    event = Event(director, 8, preset="groups").play_rounds(1)
    shown = words(Client().get(hall_url("standings", event)))
    assert re.findall(r"Group [A-Z]\b|The top \d go", shown) == ["Group A", "The top 2 go", "Group B", "The top 2 go"]


def test_a_leagues_floor_lists_what_is_left_to_play_and_promises_no_finishing_time(director, desk):
    shown = words(desk.get(desk_url("floor", Event(director, 4, preset="league").advance())))
    assert ("6 matches still to play" in shown, shown.count("To play"), "Expected finish" in shown) == (True, 6, False)


def test_a_player_in_a_mixer_is_told_their_partner(director):
    event = Event(director, 4, preset="mixer").advance()
    (match,) = event.ready()
    expected = f"Round 1, with {match['a']['players'][1]}, against {match['b']['name']}"
    assert expected in words(Client().get(hall_url("tables", event)))


def test_a_flight_keeps_its_letter_in_a_sentence(director):
    flight = {"key": "a", "name": "Flight A", "format": "single", "from": "main", "ranks": [1, 2]}
    event = Event(director, 4, stages=[{"key": "main", "format": "swiss", "rounds": 1}, flight]).advance()
    assert "The top 2 go to the flight A" in words(Client().get(hall_url("standings", event)))
