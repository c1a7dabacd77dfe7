import io
import select
import socket

import pytest
from PIL import Image

from sevenmarks.printing.logos import read_logo
from tests.support.events import Event
from tests.support.paper import A4, picture, printed


def upload(event, content):
    return event.api.upload(f"{event.path}/stationery/logo/", content, "logo.png")


def has_red(pdf, page):
    return any(red > 250 and green < 5 for _, (red, green, _) in pdf.picture(page, dpi=40).getcolors(1 << 20))


@pytest.mark.pdf
def test_the_logo_is_on_every_page_until_it_is_removed(director):
    event = Event(director, 4).advance()
    assert upload(event, picture()).json == {"paper": "letter", "per_page": 1, "has_logo": True}
    sheets = printed(event, "score-sheets")
    assert [has_red(sheets, page) for page in (1, 2)] == [True, True]
    assert director.post(f"{event.path}/stationery/logo/", method="DELETE")["has_logo"] is False
    assert not has_red(printed(event, "score-sheets"), 1)


@pytest.mark.pdf
def test_the_events_paper_is_used_unless_another_is_asked_for(director):
    event = Event(director, 4).advance()
    director.post(f"{event.path}/stationery/", {"paper": "a4", "per_page": 2}, "PATCH")
    assert printed(event, "score-sheets").sizes == [A4[::-1]]
    assert printed(event, "score-sheets", per_page=1).sizes == [A4, A4]


@pytest.mark.parametrize(
    ("content", "code"),
    [
        (b"", "not_an_image"),
        (b"Player 1,Player 2", "not_an_image"),
        (b'<svg xmlns="http://www.w3.org/2000/svg"><rect width="9" height="9"/></svg>', "not_an_image"),
        (picture()[:20], "not_an_image"),
        (picture(form="TIFF"), "not_an_image"),
        (picture() + bytes(4 * 1024 * 1024), "logo_too_large"),
    ],
    ids=["empty", "text", "svg", "cut short", "tiff", "heavy"],
)
def test_a_logo_that_cannot_be_used_is_refused_and_not_stored(director, content, code):
    event = Event(director, 0)
    assert upload(event, content).refusal == (400, code)
    assert director.get(f"{event.path}/stationery/")["has_logo"] is False


@pytest.mark.parametrize("side", [5001, 14_000])
def test_a_small_file_of_very_many_pixels_is_refused(director, side):
    file = io.BytesIO()
    Image.new("1", (side, side)).save(file, "PNG")
    assert upload(Event(director, 0), file.getvalue()).json == {
        "code": "logo_too_large",
        "detail": "That picture is too large. Use one under 4 MB and 25 megapixels.",
    }


def test_a_logo_is_shrunk_and_its_clear_parts_become_white():
    file = io.BytesIO()
    Image.new("RGBA", (1800, 360), (0, 0, 0, 0)).save(file, "WEBP")
    stored = Image.open(io.BytesIO(read_logo(file.getvalue())))
    assert (stored.format, stored.size, stored.getpixel((0, 0))) == ("PNG", (900, 180), (255, 255, 255))


@pytest.mark.pdf
def test_weasyprint_is_given_nothing_but_our_own_assets(tmp_path):
    from weasyprint.urls import FatalURLFetchingError

    from sevenmarks.printing.pages import Page
    from sevenmarks.printing.paper import Paper
    from sevenmarks.printing.press import make_pdf

    (tmp_path / "other.png").write_bytes(picture())
    with socket.create_server(("127.0.0.1", 0)) as listener:
        for address in ((tmp_path / "other.png").as_uri(), f"http://127.0.0.1:{listener.getsockname()[1]}/other.png"):
            with pytest.raises(FatalURLFetchingError):
                make_pdf([Page(Paper(612, 792), "", f'<img src="{address}">')], "", {}, lambda done: None)
        assert select.select([listener], [], [], 0)[0] == []
