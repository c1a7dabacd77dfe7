"""Everything that another program can rely on, as one line for each fact, so that what has gone is a set difference."""

import re
from pathlib import Path

from django.core.management import get_commands, load_command_class

import sevenmarks
from tests.support.clients import Api


def present_schema():
    return Api().get("/schema/?format=json")


def offered(schema):
    """Routes, parameters, statuses, and each field with its type, its choices and whether it can be missing or null."""
    return {fact for fact, is_demand in _facts(schema) if not is_demand}


def demanded(schema):
    """What a request must send."""
    return {fact for fact, is_demand in _facts(schema) if is_demand}


def breaks(released, present):
    """A field may be newly required only inside something that is itself new."""
    before = offered(released)
    added = {fact for fact in demanded(present) - demanded(released) if fact.rpartition(" > ")[0] in before}
    return sorted(
        [*(f"gone: {fact}" for fact in before - offered(present)), *(f"now required: {each}" for each in added)]
    )


def _facts(schema):
    for path, operations in schema["paths"].items():
        for method, operation in operations.items():
            route = f"{method.upper()} {path}"
            yield route, False
            for parameter in operation.get("parameters", ()):
                yield from _shape(schema, parameter["schema"], f"{route} > ?{parameter['name']}", is_sent=True)
                if parameter.get("required"):
                    yield f"{route} > ?{parameter['name']}", True
            bodies = {"request": operation.get("requestBody", {}), **operation["responses"]}
            for name, body in bodies.items():
                for media_type, content in body.get("content", {}).items():
                    yield from _shape(schema, content["schema"], f"{route} > {name} {media_type}", name == "request")


def _shape(schema, shape, where, is_sent):
    if "$ref" in shape:
        shape = schema["components"]["schemas"][shape["$ref"].rpartition("/")[2]]
    yield where, False
    if "type" in shape:
        yield f"{where} is {shape['type']}", False
    for choice in shape.get("enum", ()):
        yield f"{where} may be {choice!r}", False
    if bool(shape.get("nullable")) == is_sent:
        yield f"{where} {'may be' if is_sent else 'is never'} null", False
    for name in shape.get("required", ()):
        yield (f"{where} > {name}", True) if is_sent else (f"{where} > {name} is always sent", False)
    for name, field in shape.get("properties", {}).items():
        yield from _shape(schema, field, f"{where} > {name}", is_sent)
    for inner in ("items", "additionalProperties"):
        if isinstance(shape.get(inner), dict):
            yield from _shape(schema, shape[inner], f"{where} > each", is_sent)
    for alternative in (*shape.get("oneOf", ()), *shape.get("allOf", ()), *shape.get("anyOf", ())):
        yield from _shape(schema, alternative, where, is_sent)


def commands_and_settings():
    facts = set()
    for name in (name for name, app in get_commands().items() if app == "sevenmarks"):
        usage = load_command_class("sevenmarks", name).create_parser("sevenmarks", name).format_usage()
        facts |= {name, *(f"{name} {flag}" for flag in re.findall(r"--[\w-]+", usage))}
    for source in Path(sevenmarks.__file__).parent.rglob("*.py"):
        facts |= set(re.findall(r'os\.environ\.get\("([A-Z_]+)"', source.read_text(encoding="utf-8")))
    return facts - {"SEVENMARKS_DEMO"}  # The demo sets it for itself.
