"""How this laptop stands with another: kept beside the database, since that is what moves between them."""

import json
import os
import time
from dataclasses import asdict, dataclass, field, replace
from enum import StrEnum
from functools import cache
from pathlib import Path
from typing import Any

from django.conf import settings

from sevenmarks.web.notes import read_note

# A copy that is older than this is not said to be keeping up.
MOST_SECONDS_BEHIND = 2


class Role(StrEnum):
    ALONE = "alone"
    LEADING = "leading"
    FOLLOWING = "following"
    TAKING_OVER = "taking-over"
    REPLACED = "replaced"


@dataclass(frozen=True)
class Pairing:
    """`peer` is the other laptop's address. Each takeover raises the `epoch`, and the higher is in charge."""

    role: str = Role.ALONE
    code: str = ""
    peer: str = ""
    epoch: int = 0
    # Where phones that may come here opened their pages.
    origins: list[str] = field(default_factory=list)
    # Of the last takeover: the code that the other laptop knows, and each event's revision in the copy.
    former_code: str = ""
    revisions: dict[str, int] = field(default_factory=dict)
    has_offered: bool = False
    # On a replaced laptop, the events that were too new to be in the copy.
    left_behind: list[str] = field(default_factory=list)


@dataclass
class Contact:
    """When the copy was last known to be whole and current, and why it has not been since."""

    at: float | None = None
    trouble: str = ""

    @property
    def age(self) -> float:
        return float("inf") if self.at is None else time.monotonic() - self.at

    @property
    def is_current(self) -> bool:
        return self.age <= MOST_SECONDS_BEHIND


contact = Contact()


def stored() -> Pairing:
    return Pairing(**json.loads(read_note("pairing") or "{}"))


@cache
def current() -> Pairing:
    """For the server, which is the only process that changes it."""
    return stored()


def change(**facts: Any) -> None:
    """On the disk before it is acted on, so that a power cut cannot put a replaced laptop back in charge."""
    if (changed := replace(current(), **facts)) != current():
        draft = Path(settings.DATA_FOLDER, f"pairing.{time.monotonic_ns()}")
        draft.touch(mode=0o600)
        with draft.open("w", encoding="utf-8") as file:
            json.dump(asdict(changed), file)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(draft.with_name("pairing"))
        current.cache_clear()


def standby_address() -> str:
    """Where phones should go if this laptop stops answering, or has been replaced."""
    return current().peer if current().role in (Role.LEADING, Role.REPLACED) else ""
