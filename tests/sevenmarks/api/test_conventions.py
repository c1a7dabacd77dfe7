"""Each route in the schema is tried, so that one added later keeps the conventions too."""

import json
import re
from uuid import uuid4

import pytest

from tests.support.events import Event

RUBBISH = [None, True, -1, 10**30, 1.5, "", "x" * 5000, "\0", [], [[]], {"a": {}}]


@pytest.fixture
def event(director):
    return Event(director).advance()


@pytest.fixture
def schema(stranger):
    return stranger.get("/schema/?format=json")


def writes(schema, event):
    known = {"slug": event.slug, "match_id": event.ready()[0]["id"], "number": 1, "key": "qualifying", "name": "x"}
    for path, methods in schema["paths"].items():
        if "{slug}" in path or "{match_id}" in path:
            address = re.sub(r"{(\w+)}", lambda found: str(known.get(found[1]) or uuid4()), path)
            yield from (
                (method.upper(), address, operation) for method, operation in methods.items() if method != "get"
            )


def field_names(schema, operation):
    body = operation.get("requestBody", {}).get("content", {}).get("application/json", {}).get("schema", {})
    return schema["components"]["schemas"].get(body.get("$ref", "").rpartition("/")[2], {}).get("properties", {})


def test_rubbish_in_any_field_is_refused_in_words_and_never_crashes(schema, event, director):
    for method, address, operation in writes(schema, event):
        names = field_names(schema, operation)
        for value in RUBBISH if names else ():
            reply = director.attempt(address, dict.fromkeys(names, value), method)
            assert reply.status < 300 or (reply.status < 500 and reply.json["code"] and reply.json["detail"])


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
