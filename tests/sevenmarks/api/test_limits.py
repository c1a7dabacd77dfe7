"""Each list that the schema takes is sent far too long. Calls are counted as the measure of time."""

import cProfile
import gzip
import io
import json
import pstats
import tracemalloc
from contextlib import contextmanager

import pytest
from django.core.handlers.wsgi import WSGIRequest
from django.test import Client

from tests.support.archives import open_file
from tests.support.club import Club
from tests.support.events import Event, rounds
from tests.support.writes import SCHEMA, valid_request, writes_in

MOST_CALLS, MOST_MEGABYTES = 40_000, 12
LONG = [{}] * 60_000
WITHIN = {"stages": [*rounds(1), {"key": "more", "format": "single", "from": "qualifying"}]}


@contextmanager
def capped(what, megabytes=MOST_MEGABYTES, calls=MOST_CALLS):
    tracemalloc.start()
    with cProfile.Profile() as profile:
        yield
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (pstats.Stats(profile).total_calls < calls, peak < megabytes * 2**20) == (True, True), (what, peak)


def overlong(schema, shapes, usual=None):
    """Gives (where, a value) for each list or map in the schema."""
    schema = shapes[schema["$ref"].rpartition("/")[2]] if "$ref" in schema else schema
    for option in (*schema.get("allOf", ()), *schema.get("oneOf", ())):
        yield from overlong(option, shapes, usual)
    if "items" in schema:
        yield "[]", LONG
        for where, value in overlong(schema["items"], shapes, usual and usual[-1]):
            yield f"[]{where}", [*(usual or ())[:-1], value]
    if inner := schema.get("additionalProperties"):
        yield "{}", dict.fromkeys(range(30_000), 0)
        yield from ((f"{{}}{where}", {"qualifying": value}) for where, value in overlong(inner, shapes))
    for name, inner in schema.get("properties", {}).items():
        for where, value in overlong(inner, shapes, WITHIN.get(name)):
            yield f".{name}{where}", {**(usual or {}), name: value}


def test_a_list_that_is_too_long_is_refused_before_its_items_are_read(director, outsider):
    club, schema, tried = Club(director), director.get(SCHEMA), set()
    for name, write in writes_in(schema).items():
        if lists := list(overlong(write.body_schema or {}, schema["components"]["schemas"])):
            with valid_request(club, name, write) as (address, body):
                for where, fields in lists:
                    sent = {key: value for key, value in body.items() if key != "preset" or "stages" not in fields}
                    sent = json.dumps(sent | fields).encode()
                    with capped(name + where):
                        reply = director.send(write.method, address, sent)
                    assert reply.status == 400, (name, where)
                    tried.add(name + where)
    assert {"sign_up.players[]", "set_terms.prizes{}[]", "try_plan.stages[].tiebreaks[]"} <= tried


@pytest.mark.parametrize(
    ("table", "rows", "lines"),
    [("player", 1_000_000, 1), ("change", 100_000, 1), ("user", 500, 2000), ("change", 0, 1_000_000)],
)
def test_an_events_file_with_too_many_rows_is_refused_before_they_are_built(director, table, rows, lines):
    heading = gzip.decompress(director.send("GET", f"{Event(director, 0).path}/export/").body).partition(b"\n")[0]
    line = json.dumps({"table": table, "columns": [], "rows": [[]] * rows}).encode()
    file = gzip.compress(heading + (b"\n" + line) * lines, compresslevel=1)
    with capped(table, calls=400_000):
        assert open_file(director, file).refusal == (400, "too_large")


@pytest.mark.parametrize(
    ("environ", "status"),
    [({"HTTP_TRANSFER_ENCODING": "chunked", "CONTENT_LENGTH": ""}, 411), ({"CONTENT_LENGTH": "99"}, 400)],
)
def test_under_another_server_half_a_body_is_refused_too(director, rf, environ, status):
    event = Event(director, 1, uses_check_in=True)
    request = rf.post(f"/api/v1{event.path}/entries/1/check-in/", HTTP_AUTHORIZATION=director.authorization)
    request = WSGIRequest(
        {**request.environ, "CONTENT_TYPE": "application/json", "wsgi.input": io.BytesIO(b"{}"), **environ}
    )
    (handler := Client().handler).load_middleware()
    assert (handler.get_response(request).status_code, event.entry(1)["checked_in_at"]) == (status, None)
