"""Finding the copy of Seven Marks that is already running on this data folder."""

import json
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib.metadata import version
from urllib.request import ProxyHandler, build_opener

from django.conf import settings
from django.core.management import CommandError
from filelock import BaseFileLock, FileLock, Timeout

from sevenmarks.backups.files import uses_sqlite
from sevenmarks.web.notes import read_note, write_note

SECONDS_TO_START = 90


@contextmanager
def claiming(address: str, *, waits: bool) -> Iterator[bool]:
    """Gives whether this is the first copy. The system lets go of the lock however a copy ends.

    One that `waits` gives another time to finish starting, as after two double-clicks, or to finish stopping.
    """
    lock = FileLock(settings.DATA_FOLDER / "running.lock", blocking=False)
    deadline, own = time.monotonic() + SECONDS_TO_START, version("sevenmarks")
    while not _acquires(lock) and waits and not _is_answering():
        if time.monotonic() > deadline:
            raise CommandError("Seven Marks is running already, and does not answer. Close its window, and try again.")
        time.sleep(0.2)
    try:
        if lock.is_locked:
            write_note("running", json.dumps({"address": address, "version": own}))
        # Nodes on PostgreSQL are upgraded one at a time.
        elif (waits or uses_sqlite()) and (other := _running().get("version", own)) != own:
            raise CommandError(f"Seven Marks {other} is running. Close its window, and start this again.")
        yield lock.is_locked
    finally:
        lock.release()


def running_address() -> str:
    return _running().get("address", "")


def _running() -> dict[str, str]:
    return dict(json.loads(read_note("running") or "{}"))


def _acquires(lock: BaseFileLock) -> bool:
    with suppress(Timeout):
        lock.acquire()
    return lock.is_locked


def _is_answering() -> bool:
    try:
        build_opener(ProxyHandler({})).open(f"{running_address()}/healthz", timeout=5).close()
    except (OSError, ValueError):
        return False
    return True
