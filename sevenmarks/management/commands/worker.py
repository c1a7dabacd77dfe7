import argparse
import os
import signal
import sys
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.core.management import CommandError

from sevenmarks.jobs.running import work_without_redis
from sevenmarks.jobs.supervising import work_for_the_server
from sevenmarks.management.base import OwnCommand

# Scoring comes first on a machine that does both.
NICENESS = 5


class Command(OwnCommand):
    help = "With REDIS_URL, the Celery worker for documents, e-mail and backups. Without it, `serve` runs its own."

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
            work_for_the_server() if options["supervised"] else work_without_redis(is_alone=False)
