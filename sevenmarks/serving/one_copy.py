"""Finding the copy of Seven Marks that is already running on this data folder."""

import json
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib.metadata import version
from urllib.request import ProxyHandler, build_opener

from django.conf import settings
from django.core.management import CommandError
from filelock import FileLock, Timeout

from sevenmarks.web.notes import read_note, write_note

SECONDS_TO_START = 90


@contextmanager
def claiming(address: str) -> Iterator[bool]:
    """Gives whether this is the first copy. The system lets go of the lock however a copy ends."""
    lock = FileLock(settings.DATA_FOLDER / "running.lock", blocking=False)
    with suppress(Timeout):
        lock.acquire()
        write_note("running", json.dumps({"address": address, "version": version("sevenmarks")}))
    try:
        yield lock.is_locked
    finally:
        lock.release()


def running_address() -> str:
    """It waits for a copy that is still starting, as after two double-clicks."""
    deadline, direct = time.monotonic() + SECONDS_TO_START, build_opener(ProxyHandler({}))
    while time.monotonic() < deadline:
        with suppress(OSError, ValueError):
            running = json.loads(read_note("running"))
            direct.open(f"{running['address']}/healthz", timeout=5).close()
            if running["version"] != version("sevenmarks"):
                raise CommandError(
                    f"Seven Marks {running['version']} is running. Close its window, and start this again."
                )
            return str(running["address"])
        time.sleep(0.2)
    raise CommandError("Seven Marks is running already, and does not answer. Close its window, and start it again.")
