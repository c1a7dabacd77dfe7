"""Putting a page's writing and codes straight into a PDF, which is far quicker than laying out a box for each."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache
from io import BytesIO

from fontTools import ttLib
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from sevenmarks.printing.pages import Page
from sevenmarks.showing.typesetting import FONTS
from sevenmarks.showing.writing import Code, Writing, qr_code

# In ems: how far the baseline lies below the middle of a line, from our typeface's ascent and descent.
BASELINE = (0.984 - 0.316) / 2
SHARE_OF_SPARE_WIDTH = {"left": 0, "center": 0.5, "right": 1}
DARK_RUN = re.compile(b"\1+")


def needs_shaping(words: Writing) -> bool:
    """Any letter that our first typeface lacks, or that combines with another, is left to WeasyPrint."""
    return not _plain_letters(words.is_bold).issuperset("".join(words.lines))


class Filling:
    """One for a whole file: two would give different subsets of a typeface one name, which can mislead a printer."""

    def __init__(self) -> None:
        self._canvas = Canvas(BytesIO(), pageCompression=0, initialFontName=_typeface(False).fontName)

    def add(self, page: Page) -> None:
        self._canvas.setPageSize((page.paper.width, page.paper.height))
        for words in page.writing:
            if not needs_shaping(words):
                _write(self._canvas, words, page.paper.height)
        self._canvas.setFillGray(0)
        for code in page.codes:
            self._canvas.addLiteral("\n".join(_modules(code, page.paper.height)))
        self._canvas.showPage()

    def pdf(self) -> bytes:
        return bytes(self._canvas.getpdfdata())


def _write(canvas: Canvas, words: Writing, page_height: float) -> None:
    canvas.setFont(_typeface(words.is_bold).fontName, words.size)
    canvas.setFillGray(words.grey / 255)
    for number, line in enumerate(words.lines):
        indent = (words.width - canvas.stringWidth(line)) * SHARE_OF_SPARE_WIDTH[words.align]
        baseline = words.top + (number + 0.5) * words.pitch + BASELINE * words.size
        canvas.drawString(words.left + indent, page_height - baseline, line)


def _modules(code: Code, page_height: float) -> Iterator[str]:
    """One path, so that no viewer leaves seams between its rows."""
    rows = qr_code(code.link).matrix
    module = code.side / len(rows)
    yield f"q {module:.4f} 0 0 {-module:.4f} {code.left:.2f} {page_height - code.top:.2f} cm"
    for number, row in enumerate(rows):
        yield " ".join(f"{run.start()} {number} {len(run[0])} 1 re" for run in DARK_RUN.finditer(row))
    yield "f Q"


@cache
def _typeface(is_bold: bool) -> TTFont:
    with ttLib.TTFont(FONTS / f"atkinson-latin-{700 if is_bold else 400}.woff2") as packed:
        packed.flavor = None
        packed.save(unpacked := BytesIO())
    typeface = TTFont(f"Atkinson{'Bold' * is_bold}", BytesIO(unpacked.getvalue()))
    registerFont(typeface)
    return typeface


@cache
def _plain_letters(is_bold: bool) -> frozenset[str]:
    letters = map(chr, _typeface(is_bold).face.charToGlyph)
    return frozenset(letter for letter in letters if unicodedata.category(letter)[0] not in "MC")
