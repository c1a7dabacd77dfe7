"""Words that are written straight into the PDF, against the same words as WeasyPrint sets them."""

from dataclasses import replace

import pytest
from django.template.loader import render_to_string

from sevenmarks.printing.pages import Page
from sevenmarks.printing.paper import Paper
from sevenmarks.showing.writing import Code, Writing
from tests.support.paper import Pdf

pytestmark = pytest.mark.pdf
LETTER = Paper(612, 792)
NAMES = Writing(["Hill 1", "Núñez 2"], left=100, top=200, size=20, pitch=30, width=300)


def made(*pages):
    from sevenmarks.printing.press import make_pdf

    return Pdf(make_pdf(pages, "", {}, lambda done: None))


@pytest.mark.parametrize("how", [{}, {"align": "center", "is_bold": True}, {"align": "right", "grey": 0x66}])
def test_writing_and_codes_land_where_their_boxes_would(how):
    from PIL import ImageChops

    writing, codes = [replace(NAMES, **how)], [Code("http://hall.test/m/abc/", 400, 50, 100)]
    boxes = render_to_string("print/writing.html", {"writing": writing, "codes": codes})
    pdf = made(Page(LETTER, "", "", writing, codes), Page(LETTER, "", boxes))
    assert pdf.pages == ["Hill 1 Núñez 2"] * 2
    assert pdf.qr_codes(1) == pdf.qr_codes(2) == ["http://hall.test/m/abc/"]
    for part in ((0, 0, 612, 180), (0, 180, 612, 400)):
        written, boxed = (ImageChops.invert(pdf.picture(page, dpi=72).crop(part)) for page in (1, 2))
        assert written.getbbox() == pytest.approx(boxed.getbbox(), abs=1)
        assert written.getextrema() == boxed.getextrema()


def test_letters_that_need_shaping_and_the_signs_of_a_pdf_stay_text():
    names = ["Dvořák", "Ngu\N{COMBINING TILDE}yen", "Ωmega", r"(a) \ <b>&amp; Tj"]
    pdf = made(Page(LETTER, "", "", [replace(NAMES, lines=[name], top=50 * at) for at, name in enumerate(names, 1)]))
    assert [line.replace("ũ", "u\N{COMBINING TILDE}") for line in pdf.lines[0]] == names


def test_accents_are_right_on_every_page_of_a_long_file(monkeypatch):
    monkeypatch.setattr("sevenmarks.printing.press.PAGES_IN_A_BATCH", 1)
    names = ["Peña", "Müller", "Renée"]
    assert made(*(Page(LETTER, "", "", [replace(NAMES, lines=[name])]) for name in names)).pages == names
