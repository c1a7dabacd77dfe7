"""Turning a stored document into pages of HTML, for WeasyPrint or for a browser."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from math import ceil
from typing import Any, TypedDict
from zoneinfo import ZoneInfo

from django.template.loader import get_template
from django.utils import dateformat

from sevenmarks.printing.orders import Leaf
from sevenmarks.printing.paper import Paper


class Content(TypedDict):
    """All that decides how a document looks, but for the time at its foot."""

    template: str
    title: str
    paper: dict[str, Any]
    leaves: list[Leaf]
    event: str
    time_zone: str
    logo: str


@dataclass(frozen=True)
class Page:
    """`backdrop` is what the templates marked as the same from page to page. It lies beneath `front`."""

    backdrop: str
    front: str


def pages_of(content: Content, printed_at: datetime) -> Iterator[Page]:
    paper, leaves = Paper(**content["paper"]), content["leaves"]
    template, frame = get_template(f"print/documents/{content['template']}"), get_template("print/page.html")
    page_count = ceil(len(leaves) / paper.leaves)
    common = {
        "paper": paper,
        "event": content["event"],
        "logo": content["logo"],
        "heading": content["title"],
        "printed": dateformat.format(printed_at.astimezone(ZoneInfo(content["time_zone"])), "D, M j, Y, g:i a"),
        "page_count": page_count,
    }
    for page in range(page_count):
        backdrops, fronts = [], []
        for leaf in leaves[page * paper.leaves : (page + 1) * paper.leaves]:
            backdrop: list[str] = []
            fronts.append(template.render({**common, **leaf, "page": page + 1, "backdrop": backdrop}))
            backdrops.append("".join(backdrop))
        yield Page(*(frame.render({"paper": paper, "leaves": _placed(each, paper)}) for each in (backdrops, fronts)))


def _placed(leaves: list[str], paper: Paper) -> list[dict[str, object]]:
    return [
        {
            "html": html,
            "left": index % paper.across * paper.leaf_width + paper.margin,
            "top": index // paper.across * paper.leaf_height + paper.margin + paper.head,
        }
        for index, html in enumerate(leaves)
    ]
