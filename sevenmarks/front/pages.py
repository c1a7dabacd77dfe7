"""Public pages, drawn once for each version and then repeated from memory."""

import threading
import time
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any, cast
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from django.http import HttpResponse, HttpResponseNotModified
from django.utils.cache import has_vary_header

from sevenmarks.front.pulse import Pulses
from sevenmarks.web.live import Sharing

WHAT_A_PAGE_VARIES_ON = ("PATH_INFO", "QUERY_STRING", "HTTP_HOST", "HTTP_X_FORWARDED_PROTO")
MOST_BYTES_KEPT, MOST_PAGES_KEPT = 32 * 1024 * 1024, 4000
# A page that is slow to draw may take no more than a part of the server's time. Only a huge one gets a second old.
SLOW_SECONDS, RESTS_FOR_EACH_DRAWING = 0.03, 30
HUGE_BYTES, LONGEST_REST_SECONDS, LONGEST_REST_IF_HUGE = 20_000, 0.6, 2.0


@dataclass(frozen=True)
class Page:
    sharing: Sharing
    headers: list[tuple[str, str]]
    tag: str
    body: bytes
    took: float
    rests_until: float


class KeptPages:
    def __init__(self, django: WSGIApplication, pulses: Pulses) -> None:
        self._django, self._pulses = django, pulses
        self._pages: dict[object, Page] = {}
        self._drawing = threading.Lock()

    def from_memory(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes] | None:
        page = self._pages.get(_key(environ))
        pulse = self._pulses.if_fresh(page.sharing.tournament_id) if page else None
        if not (page and pulse) or page.sharing.is_behind(pulse.tournament):
            return None
        return _repeat(page, environ, start_response)

    def serve(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        page = self._pages.get(key := _key(environ))
        if page is None:
            return self._draw(key, None, environ, start_response)
        pulse = self._pulses.of(page.sharing.tournament_id)
        if pulse is None or pulse.tournament.notice_version > page.sharing.revision:
            return self._draw(key, None, environ, start_response)
        # While one reader waits for the new page, the others are given the last.
        is_behind = page.sharing.is_behind(pulse.tournament) and time.monotonic() >= page.rests_until
        if is_behind and self._drawing.acquire(blocking=False):
            try:
                is_restored = page.sharing.revision > pulse.tournament.revision
                return self._draw(key, None if is_restored else page, environ, start_response)
            finally:
                self._drawing.release()
        return _repeat(page, environ, start_response)

    def _draw(
        self, key: object, last: Page | None, environ: WSGIEnvironment, start_response: StartResponse
    ) -> Iterable[bytes]:
        """Django is shown the tag of the `last` page, or with none, the reader's own."""
        began, heading = time.thread_time(), list[Any]()

        def ask(tag: str) -> Iterable[bytes]:
            heading.clear()
            return self._django({**environ, "HTTP_IF_NONE_MATCH": tag}, cast(Any, lambda *parts: heading.extend(parts)))

        response = ask(last.tag if last else environ.get("HTTP_IF_NONE_MATCH", ""))
        if isinstance(response, HttpResponseNotModified) and (sharing := getattr(response, "sharing", None)):
            response.close()
            if last:
                self._pages[key] = replace(last, sharing=sharing)
                return _repeat(last, environ, start_response)
            response = ask("")  # So that there is a whole page to keep.
        sharing = getattr(response, "sharing", None)
        if sharing and isinstance(response, HttpResponse) and not _is_personal(response):
            took = time.thread_time() - began
            # A first drawing also loads templates, and says little about the next.
            rest = _rest(min(took, last.took if last else 0), len(response.content))
            tag = response["ETag"].removeprefix("W/")
            self._keep(key, Page(sharing, list(response.items()), tag, response.content, took, time.monotonic() + rest))
        else:
            self._pages.pop(key, None)
        start_response(*heading)
        return response

    def _keep(self, key: object, page: Page) -> None:
        kept = list(self._pages.values())
        if len(kept) >= MOST_PAGES_KEPT or sum(len(each.body) for each in kept) > MOST_BYTES_KEPT:
            self._pages.clear()
        self._pages[key] = page


def _key(environ: WSGIEnvironment) -> object:
    return *map(environ.get, WHAT_A_PAGE_VARIES_ON), "gzip" in environ.get("HTTP_ACCEPT_ENCODING", "")


def _rest(took: float, size: int) -> float:
    longest = LONGEST_REST_IF_HUGE if size > HUGE_BYTES else LONGEST_REST_SECONDS
    return min(RESTS_FOR_EACH_DRAWING * took, longest) if took > SLOW_SECONDS else 0


def _is_personal(response: HttpResponse) -> bool:
    return bool(response.cookies) or has_vary_header(response, "Cookie")


def _repeat(page: Page, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
    if environ.get("HTTP_IF_NONE_MATCH", "").removeprefix("W/") == page.tag:
        return unchanged(page.tag, start_response)
    start_response("200 OK", page.headers)
    return [page.body]


def unchanged(tag: str, start_response: StartResponse) -> Iterable[bytes]:
    start_response("304 Not Modified", [("ETag", tag), ("Cache-Control", "private, no-store")])
    return [b""]
