"""An event's public pages as plain files. They are the hall's own pages, followed from link to link."""

import re
from collections.abc import Iterator
from html import unescape
from pathlib import Path
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest
from django.urls import Resolver404, resolve, reverse

from tournaments.models import Tournament

PAGES = {
    f"hall:{name}"
    for name in ("tables", "standings", "games", "match", "team", "team-statistics", "statistics", "rules")
}
LOOKS = ("*.css", "*.svg", "fonts/*")
# Templates escape quotes and brackets in what people typed, so these find only our own markup.
ADDRESS, HASH = re.compile(r' (href|src)="(/[^"]*)"'), re.compile(r"\.[0-9a-f]{12}(?=\.\w+$)")
LIVE_ONLY = re.compile(r'<script\b.*?</script>|<p class="lost-touch".*?</p>', re.DOTALL)


def site_of(tournament: Tournament) -> Iterator[tuple[str, bytes]]:
    """Each file's name and content. A link to anything else on the server becomes plain words."""
    top = reverse("hall:tables", args=[tournament.slug])
    paths, seen = [top], {top}

    def file_for(path: str) -> str:
        return f"{path.removeprefix(top).strip('/').replace('/', '_') or 'index'}.html"

    def relinked(link: re.Match[str]) -> str:
        path = urlsplit(unescape(link[2])).path
        if path.startswith(settings.STATIC_URL):
            return f' {link[1]}="{HASH.sub("", path[1:])}"'
        if not (path.startswith(top) and _is_published(path)):
            return ""
        if path not in seen:
            seen.add(path)
            paths.append(path)
        return f' href="{file_for(path)}"'

    for path in paths:
        yield file_for(path), ADDRESS.sub(relinked, LIVE_ONLY.sub("", _page(path))).encode()
    static = Path(settings.PACKAGE, "static")
    for file in (file for pattern in LOOKS for file in sorted(static.glob(pattern))):
        yield f"static/{file.relative_to(static).as_posix()}", file.read_bytes()


def _is_published(path: str) -> bool:
    try:
        return resolve(path).view_name in PAGES
    except Resolver404:
        return False


def _page(path: str) -> str:
    request, found = HttpRequest(), resolve(path)
    request.method, request.path, request.resolver_match, request.user = "GET", path, found, AnonymousUser()
    request.is_publishing = True  # type: ignore[attr-defined]
    return str(found.func(request, **found.kwargs).content.decode())
