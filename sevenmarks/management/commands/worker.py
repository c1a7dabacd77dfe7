import _thread
import argparse
import os
import signal
import sys
import threading
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.core.management import CommandError

from sevenmarks.jobs.running import work_without_redis
from sevenmarks.management.base import OwnCommand

# Scoring comes first on a machine that does both.
NICENESS = 5


class Command(OwnCommand):
    help = "Make documents and send e-mail. With REDIS_URL this is a Celery worker; without, `serve` runs its own."

    def add_arguments(self, parser: argparse.ArgumentParser) -> None:
        parser.add_argument("--processes", type=int, default=2, help="documents at once, with Celery (default: 2)")
        parser.add_argument("--supervised", action="store_true", help=argparse.SUPPRESS)

    def handle(self, *args: Any, **options: Any) -> None:
        if options["processes"] < 1:
            raise CommandError("--processes must be at least 1.")
        if sys.platform != "win32":
            os.nice(NICENESS)
        if settings.REDIS_URL:
            from sevenmarks.jobs import celery

            celery.work(options["processes"])
            return
        # Leaving by an exception lets WeasyPrint remove its temporary files.
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        with suppress(KeyboardInterrupt):
            if options["supervised"]:
                threading.Thread(target=_stop_with_the_server, daemon=True).start()
            work_without_redis(is_alone=options["supervised"])


def _stop_with_the_server() -> None:
    """The server holds the other end of standard input, and never writes to it."""
    os.read(sys.stdin.fileno(), 1)
    _thread.interrupt_main(signal.SIGTERM)
