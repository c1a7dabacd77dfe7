"""A document's first page as a picture to post."""

import threading
from io import BytesIO

from PIL import ImageChops, ImageOps

LONGEST_SIDE, LONGEST_SIDE_OF_A_POSTER, MARGIN = 1800, 4096, 48
# In points: more than any sheet of a desk printer.
POSTER = 1000
# The strip at the foot that says when the page was printed.
FOOT = 0.06
# PDFium cannot be used by two threads at once.
_drawing = threading.Lock()


def picture_of(pdf: bytes) -> bytes:
    """Cut down to what is on it."""
    from pypdfium2 import PdfDocument

    with _drawing, PdfDocument(pdf) as document:
        longest = max(document[0].get_size())
        pixels = LONGEST_SIDE_OF_A_POSTER if longest > POSTER else LONGEST_SIDE
        foot = 0 if longest > POSTER else FOOT * document[0].get_height()
        page = document[0].render(scale=pixels / longest, crop=(0, foot, 0, 0)).to_pil().convert("RGB")
    picture = ImageOps.expand(page.crop(ImageChops.invert(page).getbbox()), MARGIN, "white")
    picture.save(file := BytesIO(), "PNG")
    return file.getvalue()
