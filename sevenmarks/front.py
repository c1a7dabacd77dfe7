"""Answers a hall's polls ahead of Django, which takes far longer to say that nothing has changed.

It only ever repeats what Django said: anything that it is unsure of goes through.
"""

import io
import threading
import time
from collections.abc import Iterable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from django.db import Error as DatabaseError
from django.http import HttpResponse

from sevenmarks.backups.files import uses_sqlite
from sevenmarks.live import Sharing
from sevenmarks.middleware import LARGEST_BODY
from sevenmarks.phone.tags import Tag
from sevenmarks.pulse import Pulses

PHONE_POLL, SHEETS, PUBLIC_PAGES = "/api/v1/phone/", "/sheets/", "/e/"
WHAT_A_PAGE_VARIES_ON = ("PATH_INFO", "HTTP_HOST", "HTTP_X_FORWARDED_PROTO")
MOST_BYTES_KEPT = 32 * 1024 * 1024
# A page that is slow to draw, in a very large event, may take no more than a part of the server's time.
SLOW_SECONDS, RESTS_FOR_EACH_DRAWING, LONGEST_REST_SECONDS = 0.1, 8, 3.0


@dataclass(frozen=True)
class Page:
    sharing: Sharing
    headers: list[tuple[str, str]]
    tag: str
    body: bytes
    rests_until: float


class Front:
    def __init__(self, django: WSGIApplication) -> None:
        self.django, self.pulses = django, Pulses()
        self.pages: dict[object, Page] = {}
        self.drawing, self.refreshing = threading.Lock(), threading.Lock()
        # Every SQLite call hands the interpreter to another thread, so short requests are quicker one at a time.
        self.turns: AbstractContextManager[object] = threading.Lock() if uses_sqlite() else nullcontext()

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if environ["REQUEST_METHOD"] != "GET":
            try:
                with self.turns if _read_a_sheet(environ) else nullcontext():
                    return self.django(environ, start_response)
            finally:
                self.pulses.writes += 1
        path = environ["PATH_INFO"]
        try:
            if path == PHONE_POLL:
                return self._poll(environ, start_response)
            if path.startswith(PUBLIC_PAGES) and not environ.get("QUERY_STRING"):
                return self._page(environ, start_response)
        except DatabaseError:
            pass  # Django reconnects, or says what is wrong.
        return self.django(environ, start_response)

    def _poll(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        shown = environ.get("HTTP_IF_NONE_MATCH", "")
        tag = Tag.read(shown, environ.get("HTTP_AUTHORIZATION", ""))
        pulse = self.pulses.of(tag.tournament_id) if tag else None
        if not (tag and pulse) or pulse.changed.get(tag.holder, 0) > tag.revision:
            with self.turns:
                return self.django(environ, start_response)
        is_behind = tag.misses_play(pulse.tournament, 0) or tag.misses_rank(pulse.tournament, time.time())
        # News for the whole hall is given out a phone at a time, so that a hand waits behind one at most.
        if is_behind and self.refreshing.acquire(blocking=False):
            try:
                with self.turns:
                    return self.django(environ, start_response)
            finally:
                self.refreshing.release()
        return _unchanged(shown, start_response)

    def _page(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        key = (*map(environ.get, WHAT_A_PAGE_VARIES_ON), "gzip" in environ.get("HTTP_ACCEPT_ENCODING", ""))
        page = self.pages.get(key)
        if page is None:
            return self._draw(key, environ, start_response)
        pulse = self.pulses.of(page.sharing.tournament_id)
        if pulse is None or pulse.tournament.notice_version > page.sharing.revision:
            return self._draw(key, environ, start_response)
        # While one reader waits for the new page, the others are given the last.
        is_behind = page.sharing.is_behind(pulse.tournament) and time.monotonic() >= page.rests_until
        if is_behind and self.drawing.acquire(blocking=False):
            try:
                return self._draw(key, environ, start_response)
            finally:
                self.drawing.release()
        if environ.get("HTTP_IF_NONE_MATCH", "").removeprefix("W/") == page.tag:
            return _unchanged(page.tag, start_response)
        start_response("200 OK", page.headers)
        return [page.body]

    def _draw(self, key: object, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        """The whole page is asked for, whatever this reader has, so that there is something to keep."""
        began = time.thread_time()
        response = self.django({**environ, "HTTP_IF_NONE_MATCH": ""}, start_response)
        sharing = getattr(response, "sharing", None)
        if not (sharing and isinstance(response, HttpResponse) and not response.cookies):
            self.pages.pop(key, None)
            return response
        if sum(len(page.body) for page in list(self.pages.values())) > MOST_BYTES_KEPT:
            self.pages.clear()
        took = time.thread_time() - began
        rest = min(RESTS_FOR_EACH_DRAWING * took, LONGEST_REST_SECONDS) if took > SLOW_SECONDS else 0
        tag = response["ETag"].removeprefix("W/")
        self.pages[key] = Page(sharing, list(response.items()), tag, response.content, time.monotonic() + rest)
        return response


def _read_a_sheet(environ: WSGIEnvironment) -> bool:
    """Before it takes its turn, so that a phone with a weak signal holds up no other. Gives whether it is one."""
    length = environ.get("CONTENT_LENGTH") or ""
    if not (environ["PATH_INFO"].endswith(SHEETS) and length.isdecimal() and int(length) <= LARGEST_BODY):
        return False
    environ["wsgi.input"] = io.BytesIO(environ["wsgi.input"].read(int(length)))
    return True


def _unchanged(tag: str, start_response: StartResponse) -> Iterable[bytes]:
    start_response("304 Not Modified", [("ETag", tag), ("Cache-Control", "private, no-store")])
    return [b""]
