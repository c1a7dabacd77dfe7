"""Answers a hall's polls ahead of Django, which takes far longer to say that nothing has changed.

It only ever repeats what Django said: anything that it is unsure of goes through.
"""

import threading
import time
from collections.abc import Iterable
from contextlib import nullcontext
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from django.db import Error as DatabaseError

from sevenmarks.front.pages import KeptPages, unchanged
from sevenmarks.front.pulse import Pulse, Pulses
from sevenmarks.showing.phone_tags import Tag
from tournaments.queries.database import database_life
from tournaments.turns import in_turn

PHONE_POLL, SHEETS, PUBLIC_PAGES = "/api/v1/phone/", "/sheets/", "/e/"


class Front:
    def __init__(self, django: WSGIApplication) -> None:
        self.django, self.pulses = django, Pulses()
        self.pages = KeptPages(django, self.pulses)
        self.refreshing = threading.Lock()

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if environ["REQUEST_METHOD"] != "GET":
            try:
                with in_turn() if environ["PATH_INFO"].endswith(SHEETS) else nullcontext():
                    return self.django(environ, start_response)
            finally:
                self.pulses.writes += 1
        path = environ["PATH_INFO"]
        try:
            if path == PHONE_POLL:
                return self._poll(environ, start_response)
            if path.startswith(PUBLIC_PAGES):
                return self.pages.serve(environ, start_response)
        except DatabaseError:
            pass  # Django reconnects, or says what is wrong.
        return self.django(environ, start_response)

    def from_memory(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes] | None:
        """For `serve`'s event loop: what can be answered with no query and no lock."""
        if environ["REQUEST_METHOD"] != "GET":
            return None
        if environ["PATH_INFO"] != PHONE_POLL:
            return self.pages.from_memory(environ, start_response)
        shown = environ.get("HTTP_IF_NONE_MATCH", "")
        tag = Tag.read(shown, environ.get("HTTP_AUTHORIZATION", ""), self.pulses.database_life)
        pulse = self.pulses.if_fresh(tag.tournament_id) if tag else None
        if not (tag and pulse) or _has_own_news(tag, pulse) or _is_behind(tag, pulse):
            return None
        return unchanged(shown, start_response)

    def _poll(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        shown = environ.get("HTTP_IF_NONE_MATCH", "")
        tag = Tag.read(shown, environ.get("HTTP_AUTHORIZATION", ""), database_life())
        pulse = self.pulses.of(tag.tournament_id) if tag else None
        if not (tag and pulse) or _has_own_news(tag, pulse):
            with in_turn():
                return self.django(environ, start_response)
        # News for the whole hall is given out a phone at a time, so that a hand waits behind one at most.
        if _is_behind(tag, pulse) and self.refreshing.acquire(blocking=False):
            try:
                with in_turn():
                    return self.django(environ, start_response)
            finally:
                self.refreshing.release()
        return unchanged(shown, start_response)


def _has_own_news(tag: Tag, pulse: Pulse) -> bool:
    return pulse.changed.get(tag.holder, 0) > tag.revision


def _is_behind(tag: Tag, pulse: Pulse) -> bool:
    return tag.misses_play(pulse.tournament, 0) or tag.misses_rank(pulse.tournament, time.time())
