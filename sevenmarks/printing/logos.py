"""An event's logo. The upload is decoded and drawn again, so that nothing but its pixels is ever stored."""

import hashlib
from io import BytesIO

from django.urls import reverse
from PIL import Image, ImageOps

from tournaments.models import Stationery
from tournaments.refusals import BadInput

FORMATS = ("PNG", "JPEG", "GIF", "WEBP")
MOST_MEGABYTES, MOST_MEGAPIXELS = 4, 25
# Over 300 dots an inch at the size that it is printed.
STORED_SIZE = (900, 360)


def read_logo(upload: bytes) -> bytes:
    """As a PNG on white."""
    too_large = BadInput(
        "logo_too_large",
        f"That picture is too large. Use one under {MOST_MEGABYTES} MB and {MOST_MEGAPIXELS} megapixels.",
    )
    if len(upload) > MOST_MEGABYTES * 1024 * 1024:
        raise too_large
    try:
        with Image.open(BytesIO(upload), formats=FORMATS) as image:
            if image.width * image.height > MOST_MEGAPIXELS * 1_000_000:
                raise too_large
            image.draft("RGB", STORED_SIZE)
            picture = ImageOps.exif_transpose(image).convert("RGBA")
    except Image.DecompressionBombError:
        raise too_large from None
    # Pillow raises SyntaxError for some damaged files.
    except (OSError, SyntaxError, ValueError):
        raise BadInput(
            "not_an_image", "That file is not a picture we can read. Use a PNG, JPEG, GIF or WebP."
        ) from None
    picture.thumbnail(STORED_SIZE)
    on_white = Image.new("RGB", picture.size, "white")
    on_white.paste(picture, mask=picture)
    png = BytesIO()
    on_white.save(png, "PNG")
    return png.getvalue()


def logo_address(stationery: Stationery) -> str:
    """It changes with the logo, and is blank for none."""
    if not stationery.logo:
        return ""
    version = hashlib.sha256(stationery.logo).hexdigest()[:12]
    return reverse("desk:printing:logo", args=[stationery.tournament.slug, version])
