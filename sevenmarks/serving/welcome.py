"""What the director reads in the window where the server was started."""

import io
import os
import sys
from collections.abc import Sequence

import segno
from django.conf import settings

WHITE_ON_BLACK, PLAIN = "\x1b[97;40m", "\x1b[0m"


def print_welcome(links: Sequence[tuple[str, str]], for_phones: str | None) -> None:
    """`links` are a caption and an address each. They come last, where a short window still shows them."""
    lines = [
        "",
        "Seven Marks is running. Leave this window open; Ctrl+C stops it.",
        f"Data folder: {settings.DATA_FOLDER}",
        "",
    ]
    if for_phones:
        lines += [*_qr_code(for_phones), "", "Phones on the same Wi-Fi scan this, or go to:", f"  {for_phones}", ""]
    else:
        lines += ["Phones cannot reach this computer: it is on no network, or serves only itself.", ""]
    for caption, address in links:
        lines += [caption, f"  {address}", ""]
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    print("\n".join(lines), flush=True)


def _qr_code(text: str) -> list[str]:
    drawing = io.StringIO()
    segno.make_qr(text).terminal(drawing, compact=True, border=2)
    if not sys.stdout.isatty():
        return [f"  {line}" for line in drawing.getvalue().splitlines()]
    if sys.platform == "win32":
        os.system("")  # Makes the old console obey colour codes.
    # Set the colours, or a window with a white background would show the code inverted.
    return [f"  {WHITE_ON_BLACK}{line}{PLAIN}" for line in drawing.getvalue().splitlines()]
