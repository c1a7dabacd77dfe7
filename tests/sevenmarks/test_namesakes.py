import re

import pytest

from tests.support.events import KNOCKOUT, Event
from tests.support.pages import desk_url, hall_url, words
from tests.support.paper import printed

FIRST, SECOND = "Hruska & Hruska (#1 Ann & Joe)", "Hruska & Hruska (#2 Bea & Lou)"


@pytest.fixture
def event(director):
    event = Event(director, 0, stages=KNOCKOUT)
    event.enter("Ann Hruska", "Joe Hruska", seed=1)
    event.enter("Bea Hruska", "Lou Hruska", seed=2)
    return event.advance()


def never_alone(text):
    return "Hruska & Hruska" in text and not re.search(r"Hruska & Hruska(?! \(#\d \w+ & \w+\))", text)


def test_two_couples_with_one_surname_are_told_apart_on_every_screen(event, desk):
    (match,) = event.matches()
    assert (match["a"]["name"], match["b"]["name"]) == (FIRST, SECOND)
    pages = [desk_url(name, event) for name in ("floor", "scores", "games", "standings")]
    pages += [desk_url("match", event, match["id"]), hall_url("standings", event, "main"), hall_url("projector", event)]
    assert [url for url in pages if not never_alone(words(desk.get(url, follow=True)))] == []


@pytest.mark.pdf
def test_and_on_paper(event):
    assert [kind for kind in ("bracket", "score-sheets") if not never_alone(printed(event, kind).text)] == []


def test_the_names_are_plain_again_once_they_differ(event):
    event.do("entries/2", {"players": [{"name": "Bea Hruska"}, {"name": "Lou Kubena"}]}, "PUT")
    assert [event.matches()[0][side]["name"] for side in "ab"] == ["Hruska & Hruska", "Hruska & Kubena"]


def test_history_names_the_teams(event):
    event.finish()
    assert any(
        FIRST in each["summary"] and SECOND in each["summary"]
        for each in event.api.listing(f"{event.path}/history/")[:2]
    )
