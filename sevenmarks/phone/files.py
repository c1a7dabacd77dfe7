"""The static files that a phone's page is made of."""

import re
from functools import cache
from pathlib import Path

from django.conf import settings

FOLDER = Path(settings.PACKAGE) / "static" / "phone"
IMPORT = re.compile(r'from "\./([\w-]+\.js)";')


@cache
def modules(entry_point: str) -> tuple[str, ...]:
    """A module and all that it imports, so that a page can ask for them in one round trip."""
    imported = IMPORT.findall((FOLDER / entry_point).read_text(encoding="utf-8"))
    return tuple(dict.fromkeys([f"phone/{entry_point}", *(each for name in imported for each in modules(name))]))
