import gc
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from tempfile import TemporaryDirectory

from django.core.management import execute_from_command_line


def main() -> None:
    # Loading and migrating make a great many objects, and keep nearly all of them.
    gc.set_threshold(10_000)
    os.environ["DJANGO_SETTINGS_MODULE"] = "sevenmarks.settings"
    with _throwaway_data() if sys.argv[1:2] == ["demo"] else nullcontext():
        execute_from_command_line(["sevenmarks", *sys.argv[1:]])


@contextmanager
def _throwaway_data() -> Iterator[None]:
    """The settings are read before any command runs, so the demo has to be steered from real data here."""
    with TemporaryDirectory(prefix="sevenmarks-demo-", ignore_cleanup_errors=True) as folder:
        for name in ("DATABASE_URL", "REDIS_URL", "SEVENMARKS_SECRET"):
            os.environ.pop(name, None)
        os.environ.update(SEVENMARKS_DATA=folder, SEVENMARKS_DEMO="1")
        yield


if __name__ == "__main__":
    main()
