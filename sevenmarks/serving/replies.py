"""Refusing a request ahead of Django, as Django would."""

import json
from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIEnvironment

from django.template.loader import render_to_string


def refuse(
    environ: WSGIEnvironment, start_response: StartResponse, status: str, code: str, title: str, detail: str
) -> Iterable[bytes]:
    if environ["PATH_INFO"].startswith("/api/"):
        kind, body = "application/json", json.dumps({"code": code, "detail": detail})
    else:
        context = {"title": title, "detail": detail, "ways_on": [("Go to the front page", "/")]}
        kind, body = "text/html; charset=utf-8", render_to_string("error.html", context)
    start_response(status, [("Content-Type", kind), ("Cache-Control", "no-store")])
    return [body.encode()]
