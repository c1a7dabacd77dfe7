"""The worker that needs no Redis: it takes its jobs straight from the database."""

import logging
import time
from datetime import timedelta
from typing import NoReturn

from django.db import DatabaseError, connection

from sevenmarks.jobs.running import run_job, warm_up
from tournaments.actions.jobs import clear_old_jobs, revive_jobs
from tournaments.queries.jobs import next_in_queue

logger = logging.getLogger(__name__)
POLL_SECONDS, SWEEP_SECONDS = 0.05, 5


def work(*, is_alone: bool) -> NoReturn:
    """A worker that `is_alone` knows that any job still marked as running was cut short."""
    if is_alone:
        revive_jobs(silent_for=timedelta())
    warm_up()
    next_sweep = 0.0
    while True:
        try:
            if time.monotonic() >= next_sweep:
                next_sweep = time.monotonic() + SWEEP_SECONDS
                revive_jobs()
                clear_old_jobs()
            if job_id := next_in_queue():
                run_job(job_id)
            else:
                time.sleep(POLL_SECONDS)
        except DatabaseError as error:
            logger.warning("The print worker cannot use the database, and will try again: %s", error)
            connection.close()
            time.sleep(SWEEP_SECONDS)
