"""Game 1 of a best of three is corrected, so that the series was over before game 3."""

import csv

import pytest

from tests.support.events import KNOCKOUT, A, B, Event, score, sheet
from tests.support.pages import desk_url, words


@pytest.fixture
def event(director):
    event = Event(director, 2, stages=[{**KNOCKOUT[0], "best_of": 3}]).advance()
    (match,) = event.ready()
    for game, hand in enumerate((B, A, B), 1):
        event.submit(match, sheet(hands=[hand] * 7), game=game)
    event.submit(match, event.correction(match, score=score(7, 5)))
    return event


def exported(event, kind):
    file = event.api.send("GET", f"{event.path}/spreadsheets/{kind}/?format=csv").body
    return list(csv.DictReader(file.decode("utf-8-sig").splitlines()))


def everywhere(event):
    (match,), figures = event.matches(), event.api.get(f"{event.path}/statistics/")["figures"]
    player = event.api.listing(f"/roster/?q={event.entry(1)['players'][0]['name'].replace(' ', '+')}")[0]
    career = event.api.get(f"/careers/{player['id']}/")
    return {
        "games": [game["counts"] for game in match["games"]],
        "record": event.record(1, "main"),
        "statistics": (figures["games"], figures["hands"]),
        "career": (career["games_won"], career["games_lost"]),
        "spreadsheets": ([row["Game"] for row in exported(event, "results")], len(exported(event, "hands"))),
    }


def test_game_3_counts_nowhere(event, desk):
    assert everywhere(event) == {
        "games": [True, True, False],
        "record": (1, 0, 14, 5),
        "statistics": (2, 7),
        "career": (2, 0),
        "spreadsheets": (["1", "2"], 7),
    }
    assert words(desk.get(desk_url("match", event, event.matches()[0]["id"]))).count("Does not count") == 1


def test_it_counts_everywhere_again_when_the_correction_is_undone(event):
    event.reverse(event.matches()[0])
    assert everywhere(event) == {
        "games": [True, True, True],
        "record": (0, 1, 12, 14),
        "statistics": (3, 14),
        "career": (1, 2),
        "spreadsheets": (["1", "2", "3"], 14),
    }
