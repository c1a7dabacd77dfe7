"""Doing jobs, and taking them straight from the database."""

import logging
import threading
import time
from collections.abc import Callable
from functools import partial
from typing import NoReturn
from uuid import UUID

from django.conf import settings
from django.db import DatabaseError, connection

from sevenmarks.mail.links import send_link
from sevenmarks.mail.reminders import send_reminder
from sevenmarks.printing.making import make_document, warm_up
from tournaments.actions.breaks import keep_breaks
from tournaments.actions.jobs import claim_job, clear_old_jobs, revive_jobs
from tournaments.actions.leagues import queue_reminders
from tournaments.actions.prospects import make_prospects, queue_prospects
from tournaments.models import Task
from tournaments.queries.jobs import next_in_queue

logger = logging.getLogger(__name__)
# Each finishes its job, fails it, or has it tried again later.
WORK = {
    Task.DOCUMENT: make_document,
    Task.LINK_EMAIL: send_link,
    Task.PROSPECTS: make_prospects,
    Task.REMINDER: send_reminder,
}
MAIL, REMINDER_SECONDS = (Task.LINK_EMAIL, Task.REMINDER), 60
POLL_SECONDS, MAIL_SECONDS, PROSPECTS_SECONDS, SWEEP_SECONDS = 0.05, 2, 1, 5


def run_job(job_id: UUID) -> None:
    """Does nothing if another worker has the job, so a message may be delivered any number of times."""
    if job := claim_job(job_id):
        WORK[Task(job.task)](job)


def run_due(task: Task) -> None:
    while job_id := next_in_queue(task):
        run_job(job_id)


def sweep() -> list[UUID]:
    """Everything that falls due by itself. Gives the jobs, other than letters, that now want a worker."""
    revived = {task: revive_jobs(task) for task in Task}
    due = [*(job_id for task in Task if task not in MAIL for job_id in revived[task]), *queue_prospects()]
    clear_old_jobs()
    keep_breaks()
    return due


def send_mail_due() -> None:
    for task in MAIL:
        run_due(task)


def work_without_redis(*, is_alone: bool) -> NoReturn:
    """A worker that `is_alone` knows that any job still marked as running was cut short."""
    for task in Task if is_alone else ():
        revive_jobs(task, at_once=True)
    warm_up()
    _in_a_thread(sweep, SWEEP_SECONDS)
    _in_a_thread(partial(run_due, Task.PROSPECTS), PROSPECTS_SECONDS)
    if settings.EMAIL_HOST:
        # A thread of its own, so that a slow mail server holds up no document.
        _in_a_thread(send_mail_due, MAIL_SECONDS)
        _in_a_thread(queue_reminders, REMINDER_SECONDS)
    _repeat(partial(run_due, Task.DOCUMENT), POLL_SECONDS)


def _in_a_thread(step: Callable[[], object], seconds: float) -> None:
    threading.Thread(target=_repeat, args=(step, seconds), daemon=True).start()


def _repeat(step: Callable[[], object], seconds: float) -> NoReturn:
    while True:
        try:
            step()
        except DatabaseError as error:
            logger.warning("The worker cannot use the database, and will try again: %s", error)
            connection.close()
            time.sleep(SWEEP_SECONDS)
        except Exception:
            # Its job is queued again once it has been silent for long enough.
            logger.exception("A job went wrong.")
            time.sleep(SWEEP_SECONDS)
        time.sleep(seconds)
