"""All background work as Celery tasks.

A message is only a nudge: one that is lost, or dies with its worker, is sent again. Each worker keeps the schedule
itself, so none is special, and a task that two of them send does no harm.
"""

import logging
import sys
from contextlib import suppress
from threading import Thread
from uuid import UUID

from celery import Celery
from celery.beat import Scheduler, Service
from celery.signals import worker_process_init, worker_ready
from django.conf import settings
from filelock import FileLock, Timeout
from kombu.exceptions import OperationalError

from sevenmarks.backups.keeping import EVERY_SECONDS, Keeper
from sevenmarks.jobs import running
from sevenmarks.printing.making import has_pango, warm_up
from tournaments.actions.leagues import queue_reminders
from tournaments.queries.jobs import next_in_queue

logger = logging.getLogger(__name__)
REDIS_TIMEOUT_SECONDS = 2
SECONDS_BETWEEN = {"sweep": running.SWEEP_SECONDS, "remind": running.REMINDER_SECONDS, "back_up": EVERY_SECONDS}

app = Celery("sevenmarks", broker=settings.REDIS_URL)
app.conf.update(
    task_default_queue="sevenmarks",
    task_ignore_result=True,
    worker_proc_alive_timeout=60,
    worker_prefetch_multiplier=1,
    worker_enable_remote_control=False,
    worker_hijack_root_logger=False,
    broker_connection_retry_on_startup=True,
    broker_connection_max_retries=None,
    beat_schedule={
        name: {"task": f"sevenmarks.{name}", "schedule": seconds, "options": {"expires": 2 * seconds}}
        for name, seconds in SECONDS_BETWEEN.items()
    },
)
keeper = Keeper()


# With Redis, 9 goes last: backups and planned breaks do not wait behind a queue of documents.
@app.task(name="sevenmarks.run_job", priority=9)
def run(job_id: str) -> None:
    running.run_job(UUID(job_id))


@app.task(name="sevenmarks.sweep")
def sweep() -> None:
    for job_id in running.sweep():
        run.delay(str(job_id))
    if settings.EMAIL_HOST and any(map(next_in_queue, running.MAIL)):
        send_mail.apply_async(expires=running.SWEEP_SECONDS)


@app.task(name="sevenmarks.send_mail")
def send_mail() -> None:
    """In one process at a time, so that a slow mail server holds up no document."""
    with suppress(Timeout), FileLock(settings.DATA_FOLDER / "sending-mail.lock", blocking=False):
        running.send_mail_due()


@app.task(name="sevenmarks.remind")
def remind() -> None:
    if settings.EMAIL_HOST:
        queue_reminders()


@app.task(name="sevenmarks.back_up")
def back_up() -> None:
    keeper.keep_up()


def send(job_id: UUID) -> None:
    """Never waits long for Redis. The job is already stored, and a worker's sweep will find it."""
    impatient = {
        "max_retries": 0,
        "socket_timeout": REDIS_TIMEOUT_SECONDS,
        "socket_connect_timeout": REDIS_TIMEOUT_SECONDS,
    }
    try:
        with app.connection_for_write(transport_options=impatient) as redis:
            run.apply_async((str(job_id),), producer=redis.Producer(), retry=False)
    except OperationalError as error:
        logger.warning("Redis did not take a document, which will be sent again: %s", error)


def work(processes: int) -> None:
    # Loads WeasyPrint once, for every process of the pool.
    has_pango()
    worker_process_init.connect(lambda **_: warm_up(), weak=False)
    worker_ready.connect(_keep_the_schedule)
    pool = "solo" if sys.platform == "win32" else "prefork"
    quietly = ["--without-gossip", "--without-mingle", "--without-heartbeat"]
    # One more, for mail.
    app.worker_main(["--quiet", "worker", f"--pool={pool}", f"--concurrency={processes + 1}", *quietly])


def _keep_the_schedule(**_: object) -> None:
    """Starting with a backup, so that a worker that keeps being restarted still makes them."""
    Thread(target=Service(app, max_interval=1, scheduler_cls=Scheduler).start, name="beat", daemon=True).start()
    for task in (sweep, back_up):
        task.delay()
