"""Making a PDF with WeasyPrint. Importing this raises OSError where Pango is missing.

WeasyPrint's time goes by the box, so each distinct layer of HTML is laid out once and stamped on its pages, which
`filling` then writes on. Pages are made in batches, which bounds the memory and gives the progress.
"""

import gc
import logging
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from functools import cache
from io import BytesIO
from pathlib import Path
from typing import Any

from django.template.loader import render_to_string
from pypdf import PageObject, PdfReader, PdfWriter
from pypdf.generic import ContentStream, DictionaryObject, NameObject, PdfObject
from weasyprint import CSS, HTML
from weasyprint.text.fonts import FontConfiguration
from weasyprint.urls import URLFetcher, URLFetcherResponse

from sevenmarks.printing.filling import Filling, needs_shaping
from sevenmarks.printing.pages import Page
from sevenmarks.printing.paper import Paper
from sevenmarks.showing.typesetting import FONTS
from sevenmarks.showing.writing import Writing

STYLESHEET = Path(__file__).parent.parent / "static" / "print" / "paper.css"
# Only so that the logo's address, which starts with a slash, has something to be joined to.
BASE_URL = "file://"
# About a second's work.
BOXES_IN_A_BATCH, PAGES_IN_A_BATCH = 600, 100


# Where HarfBuzz-Subset is missing, fontTools does the same work, and there is nothing for a director to do.
logging.getLogger("weasyprint").addFilter(lambda record: "HarfBuzz-Subset" not in str(record.msg))


class OwnAssets(URLFetcher):  # type: ignore[misc]
    """Our styles and typefaces, the QR codes written into the page, and the given images. All else stops the job."""

    def __init__(self, images: Mapping[str, bytes]) -> None:
        super().__init__(allowed_protocols={"data"}, fail_on_errors=True)
        self.images = {BASE_URL + address: png for address, png in images.items()}
        self.fonts = {path.as_uri(): path for path in FONTS.glob("*.woff2")}
        self.styles = {path.as_uri(): path for path in STYLESHEET.with_suffix("").glob("*.css")}

    def fetch(self, url: str, headers: Mapping[str, str] | None = None) -> Any:
        if url in self.images:
            return URLFetcherResponse(url, self.images[url], {"Content-Type": "image/png"})
        if url in self.fonts:
            return URLFetcherResponse(url, self.fonts[url].read_bytes())
        if url in self.styles:
            return URLFetcherResponse(url, self.styles[url].read_bytes(), {"Content-Type": "text/css; charset=utf-8"})
        if url.startswith("data:image/png;base64,"):
            return super().fetch(url)
        raise ValueError("Documents use only their own assets.")


def make_pdf(
    pages: Iterable[Page], title: str, images: Mapping[str, bytes], on_progress: Callable[[int], None]
) -> bytes:
    """`on_progress` is told how many pages are done after each batch."""
    writer, filling, fetcher = PdfWriter(), Filling(), OwnAssets(images)
    stamps: dict[str, PdfObject] = {}
    stamped: list[tuple[PdfObject | None, PdfObject | None]] = []
    for batch in _batches(map(_with_shaped_writing_in_front, pages)):
        layers = dict.fromkeys(html for page in batch for html in (page.backdrop, page.front))
        if unseen := [html for html in layers if html and html not in stamps]:
            with _collecting_afterwards():
                laid_out = _lay_out(unseen, batch[0].paper, fetcher)
            stamps |= {html: _stamp(page, writer) for html, page in zip(unseen, laid_out, strict=True)}
        for page in batch:
            filling.add(page)
            stamped.append((stamps.get(page.backdrop), stamps.get(page.front)))
        on_progress(len(stamped))
    for filled, (backdrop, front) in zip(PdfReader(BytesIO(filling.pdf())).pages, stamped, strict=True):
        _put_around(writer.add_page(filled), backdrop, front, writer)
    writer.add_metadata({"/Title": title, "/Creator": "Seven Marks"})
    writer.pdf_header = "%PDF-1.7"
    file = BytesIO()
    writer.write(file)
    return file.getvalue()


def warm_up() -> None:
    """Load the stylesheet and the fonts, so that the first document is as quick as the rest."""
    heading = Writing(["42"], 0, 0, 10, 10, is_bold=True)
    make_pdf([Page(Paper(100, 100), "", "<div>Seven <b>Marks</b></div>", [heading])], "", {}, lambda done: None)
    gc.freeze()


def _with_shaped_writing_in_front(page: Page) -> Page:
    shaped = list(filter(needs_shaping, page.writing))
    html = render_to_string("print/writing.html", {"writing": shaped}) if shaped else ""
    return replace(page, front=page.front + html)


def _batches(pages: Iterable[Page]) -> Iterator[list[Page]]:
    batch: list[Page] = []
    boxes = 0
    for page in pages:
        if batch and (boxes >= BOXES_IN_A_BATCH or len(batch) == PAGES_IN_A_BATCH or page.paper != batch[0].paper):
            yield batch
            batch, boxes = [], 0
        batch.append(page)
        boxes += page.front.count("</")
    if batch:
        yield batch


@contextmanager
def _collecting_afterwards() -> Iterator[None]:
    """Boxes all live until their batch is drawn, so collecting garbage any sooner only costs time."""
    gc.disable()
    try:
        yield
    finally:
        gc.enable()
        gc.collect(0)


@cache
def _styles() -> tuple[Any, Any, list[Path]]:
    """Also gives the files that WeasyPrint unpacked the typefaces into, which it opens only as letters need them."""
    fonts = FontConfiguration()
    stylesheet = CSS(
        string=STYLESHEET.read_text("utf-8"), base_url=STYLESHEET.as_uri(), font_config=fonts, url_fetcher=OwnAssets({})
    )
    return fonts, stylesheet, list(fonts._folder.iterdir())


def _lay_out(layers: list[str], paper: Paper, fetcher: OwnAssets) -> list[PageObject]:
    # The system clears out old temporary files, under a worker that runs for weeks.
    if not all(path.exists() for path in _styles()[2]):
        _styles.cache_clear()
    fonts, stylesheet, _ = _styles()
    html = render_to_string("print/for_pdf.html", {"paper": paper, "layers": layers})
    pdf = HTML(string=html, base_url=f"{BASE_URL}/", url_fetcher=fetcher).write_pdf(
        font_config=fonts, stylesheets=[stylesheet]
    )
    return list(PdfReader(BytesIO(pdf)).pages)


def _stamp(page: PageObject, writer: PdfWriter) -> PdfObject:
    """The page as a form, which a PDF stores once however often it is drawn."""
    form: Any = page["/Contents"]
    form.update(
        {
            NameObject("/Type"): NameObject("/XObject"),
            NameObject("/Subtype"): NameObject("/Form"),
            NameObject("/BBox"): page.mediabox,
            NameObject("/Resources"): page.raw_get("/Resources"),
        }
    )
    reference: PdfObject = form.clone(writer).indirect_reference
    return reference


def _put_around(page: PageObject, backdrop: PdfObject | None, front: PdfObject | None, writer: PdfWriter) -> None:
    filled = page.get_contents()
    assert filled is not None
    forms = {NameObject(name): form for name, form in (("/Backdrop", backdrop), ("/Front", front)) if form}
    resources: Any = page["/Resources"]
    resources[NameObject("/XObject")] = DictionaryObject(forms)
    whole = ContentStream(None, writer)
    whole.set_data(b"/Backdrop Do\n" * bool(backdrop) + b"q\n%bQ\n" % filled.get_data() + b"/Front Do" * bool(front))
    page.replace_contents(whole.flate_encode())
