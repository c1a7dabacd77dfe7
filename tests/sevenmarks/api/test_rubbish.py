"""Each write in the schema is sent a valid request with one field spoilt, so that one added later is tried too."""

import pytest
from django.db import connection
from jsonschema_rs import Draft4Validator

from tests.support.club import Club
from tests.support.writes import SCHEMA, VALID, undone, valid_request, writes_in

ON_SQLITE = connection.vendor == "sqlite"
# PostgreSQL is given only what a column might not hold. The rest is dealt with before any database sees it.
RUBBISH = [-1, 10**30, "x" * 5000, "\0", *[None, True, 1.5, "", [], [[]], {"a": {}}] * ON_SQLITE]
# In these, by the notation, null is the same as leaving a field out.
NOTATION = {"HandRequest", "RulesRequest", "StageRequest"}


def or_null(schema):
    """What describes the parts of an object or a list says nothing of null, and stays where `spoilt` looks for it."""
    parts = {key: schema[key] for key in ("title", "properties", "items") if key in schema}
    return {**parts, "anyOf": [schema, {"type": "null"}]}


def as_json_schema(part, shapes):
    """With OpenAPI's references followed, and its `nullable` spelt out."""
    if isinstance(part, list):
        return [as_json_schema(each, shapes) for each in part]
    if not isinstance(part, dict):
        return part
    if "$ref" in part:
        name = part["$ref"].rpartition("/")[2]
        shape = {**as_json_schema(shapes[name], shapes), "title": name}
        for field in shape["properties"].keys() - shape.get("required", []) if name in NOTATION else ():
            shape["properties"][field] = or_null(shape["properties"][field])
        return shape
    plain = {key: as_json_schema(value, shapes) for key, value in part.items()}
    (plain,) = plain.get("allOf", [plain])
    return or_null(plain) if part.get("nullable") else plain


def spoilt(value, schema, tried):
    """Gives (where, that place's schema, rubbish, the value with it there). Shapes in `tried` are not gone into."""
    if isinstance(value, list) and value:
        places = {0: schema["items"]}
    elif isinstance(value, dict) and schema["title"] not in tried:
        places = schema["properties"]
        tried.add(schema["title"])
    else:
        return
    for place, inner in places.items():
        deeper = spoilt(value[0] if place == 0 else value.get(place), inner, tried)
        for where, rule, rubbish, part in (*(((), inner, each, each) for each in RUBBISH), *deeper):
            yield (place, *where), rule, rubbish, [part, *value[1:]] if place == 0 else {**value, place: part}


def is_refused_in_words(reply, *statuses):
    return reply.status in statuses and bool(reply.json["code"] and reply.json["detail"])


@pytest.mark.parametrize("stride", [3, pytest.param(1, marks=pytest.mark.long_run)])
def test_rubbish_in_any_one_field_is_refused_in_words(director, outsider, stride):
    """With a stride, each field gets some of the kinds of rubbish, and its neighbour others."""
    club, schema, faults, tried = Club(director), director.get(SCHEMA), {}, set()
    writes = {name: write for name, write in writes_in(schema).items() if write.body_schema or write.offers_preview}
    assert set(writes) == set(VALID), "Each has a request in tests/support/writes.py."
    del writes["import_entries"]
    for name, write in writes.items():
        shape = as_json_schema(write.body_schema or {"title": "", "properties": {}}, schema["components"]["schemas"])
        # A shape within others is gone into once. One that is a whole request is tried on each of its routes.
        tried.discard(shape["title"])
        with valid_request(club, name, write) as (address, body):
            with undone():
                reply = director.attempt(address, body, write.method)
            assert reply.status < 300, (name, reply.body)
            for where, rule, rubbish, request in list(spoilt(body, shape, tried))[::stride]:
                with undone():
                    reply = director.attempt(address, request, write.method)
                if Draft4Validator(rule, validate_formats=True).is_valid(rubbish):
                    is_right = reply.status < 300 or is_refused_in_words(reply, 400, 404, 409)
                else:
                    is_right = is_refused_in_words(reply, 400)
                if not is_right:
                    faults.setdefault((name, *where), []).append(repr(rubbish)[:12])
    assert faults == {}
