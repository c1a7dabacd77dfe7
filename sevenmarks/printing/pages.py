"""Turning stored documents into pages, for a PDF or for a browser."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from math import ceil
from typing import Any, TypedDict
from zoneinfo import ZoneInfo

from django.template.loader import get_template
from django.utils import dateformat

from sevenmarks.printing.orders import Leaf
from sevenmarks.printing.paper import Paper
from sevenmarks.showing.writing import Code, Pen, Writing


class StoredDocument(TypedDict):
    template: str
    title: str
    paper: dict[str, Any]
    leaves: list[Leaf]


class Content(TypedDict):
    """All that decides how a job's file looks, but for the time at the foot of its pages."""

    documents: list[StoredDocument]
    event: str
    time_zone: str
    logo: str


@dataclass(frozen=True)
class Page:
    """`backdrop` is the HTML that the templates marked as the same from page to page, and `front` the rest of it."""

    paper: Paper
    backdrop: str
    front: str
    writing: Sequence[Writing] = ()
    codes: Sequence[Code] = ()


def pages_of(content: Content, printed_at: datetime) -> Iterator[Page]:
    printed = dateformat.format(printed_at.astimezone(ZoneInfo(content["time_zone"])), "D, M j, Y, g:i a")
    for document in content["documents"]:
        yield from _pages(document, {"event": content["event"], "logo": content["logo"], "printed": printed})


def _pages(document: StoredDocument, letterhead: Mapping[str, str]) -> Iterator[Page]:
    paper, leaves = Paper(**document["paper"]), document["leaves"]
    template = get_template(f"print/documents/{document['template']}")
    page_count = ceil(len(leaves) / paper.leaves)
    common = {**letterhead, "paper": paper, "heading": document["title"], "page_count": page_count}
    for page in range(page_count):
        backdrops, fronts, pen = [], [], Pen()
        for index, leaf in enumerate(leaves[page * paper.leaves : (page + 1) * paper.leaves]):
            row, column = divmod(index, paper.across)
            place = {"page": page + 1, "cuts_right": column + 1 < paper.across, "cuts_below": row + 1 < paper.down}
            backdrop: list[str] = []
            pen.origin = paper.corner_of(index)
            fronts.append(template.render({**common, **leaf, **place, "backdrop": backdrop, "pen": pen}))
            backdrops.append("".join(backdrop))
        yield Page(paper, _layer(backdrops, paper), _layer(fronts, paper), pen.writing, pen.codes)


def _layer(leaves: list[str], paper: Paper) -> str:
    placed = [(*paper.corner_of(index), html) for index, html in enumerate(leaves) if html.strip()]
    return get_template("print/layer.html").render({"paper": paper, "leaves": placed}).strip()
