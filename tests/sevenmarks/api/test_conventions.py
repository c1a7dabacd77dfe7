import json

import pytest

from tests.support.events import Event


@pytest.fixture
def event(director):
    return Event(director).advance()


@pytest.mark.parametrize(
    ("body", "status", "code"),
    [(b"{", 400, "parse_error"), (b"[]", 400, "parse_error"), (b" " * 2**21, 413, "too_large")],
    ids=["broken", "a list", "huge"],
)
def test_a_body_that_cannot_be_read_is_refused(director, body, status, code):
    assert director.send("POST", "/tournaments/", body).refusal == (status, code)


def test_anyone_may_read_a_public_tournament_but_no_key_or_contact_details(event, stranger):
    event.enter()
    assert stranger.listing(f"{event.path}/matches/") == event.matches()
    shown = json.dumps(stranger.listing(f"{event.path}/entries/"))
    assert not any(f'"{name}"' in shown for name in ("key", "code", "link", "phone", "email"))


def test_score_stores_nothing_and_needs_no_account(stranger):
    hands = [{"by": "a", "bid": 30, "took": 26}, {"by": "b", "bid": 31, "took": 35}]
    assert stranger.post("/score/", {"rules": {"scoring": "points"}, "hands": hands}) == {
        "awards": [{"a": 0, "b": 46}, {"a": 7, "b": 35}],
        "score": {"a": 7, "b": 81},
        "winner": None,
    }
