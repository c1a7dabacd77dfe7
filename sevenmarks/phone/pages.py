"""The pages that hold the pad. Each is loaded once, and its script does the rest."""

from datetime import timedelta
from typing import Any

from csp.constants import SELF
from csp.decorators import csp_update
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.cache import patch_cache_control
from django.views.decorators.http import require_safe

from scoring.notation import write_rules
from scoring.rules import Rules, Special
from sevenmarks.phone.files import modules
from sevenmarks.showing.shapes.phone import day_as_json
from sevenmarks.web.pairing import standby_address
from tournaments.actors import Actor
from tournaments.queries.phones import entry_with_key, match_with_key

# Plain http has no service worker, so it is the browser's own cache that reopens a page with no signal.
KEPT_FOR = timedelta(days=7)
USUAL_LEAST_MARKS = {Special.NELLO: 1, Special.SPLASH: 2, Special.PLUNGE: 4, Special.SEVENS: 1}


@require_safe
def team(request: HttpRequest, key: str) -> HttpResponse:
    entry = entry_with_key(key)
    if entry is None:
        return _unknown(request, "This card is not in use. Either the desk has not entered it yet, or it was replaced.")
    return _event_page(request, Actor(entry=entry), f"Team {key}", entry.shown_name)


@require_safe
def match(request: HttpRequest, key: str) -> HttpResponse:
    found = match_with_key(key)
    if found is None:
        return _unknown(request, "This score sheet is not in the draw any more. Use your own card or code instead.")
    return _event_page(request, Actor(match=found), f"Match {key}", "Score sheet")


@require_safe
def kitchen(request: HttpRequest) -> HttpResponse:
    context = {"rules": write_rules(Rules()), "specials": USUAL_LEAST_MARKS}
    return _pad_page(request, "phone/kitchen.html", "kitchen.js", context)


def _event_page(request: HttpRequest, phone: Actor, authorization: str, title: str) -> HttpResponse:
    start = {"authorization": authorization, "day": day_as_json(phone)}

    def page(request: HttpRequest) -> HttpResponse:
        return _pad_page(request, "phone/event.html", "event.js", {"title": title, "start": start})

    standby = standby_address()
    return (csp_update({"connect-src": [SELF, standby]})(page) if standby else page)(request)  # type: ignore[return-value]


def _pad_page(request: HttpRequest, template: str, script: str, context: dict[str, Any]) -> HttpResponse:
    response = render(request, template, {**context, "modules": modules(script)})
    patch_cache_control(response, private=True, max_age=int(KEPT_FOR.total_seconds()))
    # The page's address holds its key.
    response["Referrer-Policy"] = "no-referrer"
    response["X-Robots-Tag"] = "noindex"
    return response


def _unknown(request: HttpRequest, problem: str) -> HttpResponse:
    response = render(request, "phone/code.html", {"problem": problem}, status=404)
    response["Referrer-Policy"] = "no-referrer"
    return response
