"""Making a PDF with WeasyPrint. Importing this raises OSError where Pango is missing.

WeasyPrint's time goes by the box, so each distinct backdrop is laid out once and stamped beneath its pages. Pages are
laid out in batches, which bounds the memory and gives the progress.
"""

import gc
import logging
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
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

from sevenmarks.printing.pages import Page
from sevenmarks.printing.paper import Paper
from sevenmarks.showing.typesetting import FONTS

STYLESHEET = Path(__file__).parent.parent / "static" / "print" / "paper.css"
# Only so that the logo's address, which starts with a slash, has something to be joined to.
BASE_URL = "file://"
# About a second's work.
BOXES_IN_A_BATCH = 600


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
    writer, fetcher = PdfWriter(), OwnAssets(images)
    stamps: dict[str, PdfObject] = {}
    for batch in _batches(pages):
        unseen = list(dict.fromkeys(page.backdrop for page in batch if page.backdrop not in stamps))
        with _collecting_afterwards():
            laid_out = _lay_out([*unseen, *(page.front for page in batch)], batch[0].paper, fetcher)
        # WeasyPrint gives all the pages of a batch one set of resources, which its backdrops can share.
        stamps |= {html: _stamp(page, writer) for html, page in zip(unseen, laid_out, strict=False)}
        for page, front in zip(batch, laid_out[len(unseen) :], strict=True):
            _put_beneath(writer.add_page(front), stamps[page.backdrop], writer)
        on_progress(len(writer.pages))
    writer.add_metadata({"/Title": title, "/Creator": "Seven Marks"})
    writer.pdf_header = "%PDF-1.7"
    file = BytesIO()
    writer.write(file)
    return file.getvalue()


def warm_up() -> None:
    """Load the stylesheet and the fonts, so that the first document is as quick as the rest."""
    make_pdf([Page(Paper(100, 100), "", "<div>Seven <b>Marks</b></div>")], "", {}, lambda done: None)
    gc.freeze()


def _batches(pages: Iterable[Page]) -> Iterator[list[Page]]:
    batch: list[Page] = []
    boxes = 0
    for page in pages:
        if batch and (boxes >= BOXES_IN_A_BATCH or page.paper != batch[0].paper):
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


def _put_beneath(page: PageObject, stamp: PdfObject, writer: PdfWriter) -> None:
    """The page gets resources of its own, naming only what it draws, since a form must not be among its own."""
    shared: Any = page["/Resources"]
    front = page.get_contents()
    drawing = front.get_data() if front is not None else b""
    images = {name: image for name, image in shared["/XObject"].items() if f"{name} Do".encode() in drawing}
    own = DictionaryObject(
        {**shared, NameObject("/XObject"): DictionaryObject({**images, NameObject("/Backdrop"): stamp})}
    )
    page[NameObject("/Resources")] = own
    both = ContentStream(None, writer)
    both.set_data(b"/Backdrop Do\n" + drawing)
    page.replace_contents(both.flate_encode())
