"""The user's docs, from the same files that the project keeps, with no internet."""

import re
from functools import cache

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.safestring import SafeString
from django.utils.text import slugify
from django.views.decorators.http import require_safe

PAGES = (
    "directing",
    "entries",
    "money",
    "formats",
    "clubs",
    "house-rules",
    "phones",
    "printing",
    "statistics",
    "rehearsing",
    "backups",
    "hosting",
    "api",
)
LINK = re.compile(r"\[([^\]]+)\]\(([\w./-]+)\.md(#[\w-]+)?\)")


@require_safe
def page(request: HttpRequest, name: str = PAGES[0]) -> HttpResponse:
    if name not in PAGES:
        raise Http404
    contents = [(each, _title(each)) for each in PAGES]
    return render(
        request, "hall/manual.html", {"name": name, "title": _title(name), "text": _html(name), "contents": contents}
    )


@cache
def _source(name: str) -> str:
    return str((settings.BUNDLED / "docs" / f"{name}.md").read_text(encoding="utf-8"))


def _title(name: str) -> str:
    return _source(name).partition("\n")[0].removeprefix("# ")


@cache
def _html(name: str) -> SafeString:
    # Loaded only here, since most runs never open the manual.
    from markdown_it import MarkdownIt

    def relinked(link: re.Match[str]) -> str:
        words, other, heading = link.groups("")
        return f"[{words}]({reverse('hall:manual', args=[other])}{heading})" if other in PAGES else words

    markdown = MarkdownIt("commonmark", {"html": False}).enable("table")
    tokens = markdown.parse(LINK.sub(relinked, _source(name)).replace("- [ ] ", "- "))
    for index, token in enumerate(tokens):
        if token.type == "heading_open":
            token.attrSet("id", slugify(tokens[index + 1].content))
        elif token.type in ("table_open", "fence"):
            token.attrSet("tabindex", "0")
    return SafeString(markdown.renderer.render(tokens, markdown.options, {}))
