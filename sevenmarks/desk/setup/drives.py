"""The drives that are plugged in, so that nobody has to know a USB stick's path."""

import os
import sys
from collections.abc import Iterable
from pathlib import Path
from string import ascii_uppercase

# Where macOS and the Linux desktops put them.
MOUNTS = ("Volumes/*", "media/*", "media/*/*", "run/media/*/*")


def plugged_in() -> list[str]:
    return [str(path) for path in _candidates() if os.path.ismount(path) and os.access(path, os.W_OK)]


def _candidates() -> Iterable[Path]:
    if sys.platform == "win32":
        return (Path(f"{letter}:\\") for letter in ascii_uppercase[ascii_uppercase.index("D") :])
    return (path for pattern in MOUNTS for path in sorted(Path("/").glob(pattern)))
