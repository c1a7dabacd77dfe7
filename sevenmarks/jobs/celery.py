"""Jobs as Celery tasks. A message is only a nudge: one that is lost, or dies with its worker, is sent again."""

import logging
import sys
import threading
import time
from contextlib import closing
from typing import Any, NoReturn
from uuid import UUID

from celery import Celery
from celery.signals import worker_process_init, worker_ready
from django.conf import settings
from django.db import DatabaseError, connection
from kombu.exceptions import OperationalError

from sevenmarks.jobs.polling import SWEEP_SECONDS
from sevenmarks.jobs.running import has_pango, run_job, warm_up
from sevenmarks.mail.links import start_mailing
from tournaments.actions.jobs import clear_old_jobs, revive_jobs

logger = logging.getLogger(__name__)
REDIS_TIMEOUT_SECONDS = 2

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
)


@app.task(name="sevenmarks.make_document")
def make_document(job_id: str) -> None:
    run_job(UUID(job_id))


def send(job_id: UUID) -> None:
    """Never waits long for Redis. The job is already stored, and a worker's sweep will find it."""
    impatient = {
        "max_retries": 0,
        "socket_timeout": REDIS_TIMEOUT_SECONDS,
        "socket_connect_timeout": REDIS_TIMEOUT_SECONDS,
    }
    try:
        with app.connection_for_write(transport_options=impatient) as redis:
            make_document.apply_async((str(job_id),), producer=redis.Producer(), retry=False)
    except OperationalError as error:
        logger.warning("Redis did not take a document, which will be sent again: %s", error)


def work(processes: int) -> None:
    # Loads WeasyPrint once, for every process of the pool.
    has_pango()
    worker_process_init.connect(_warm_up)
    worker_ready.connect(_start_sweeping)
    pool = "solo" if sys.platform == "win32" else "prefork"
    quietly = ["--without-gossip", "--without-mingle", "--without-heartbeat"]
    app.worker_main(["--quiet", "worker", f"--pool={pool}", f"--concurrency={processes}", *quietly])


def _warm_up(**_: Any) -> None:
    warm_up()


def _start_sweeping(**_: Any) -> None:
    threading.Thread(target=_sweep, name="sweep", daemon=True).start()
    start_mailing()


def _sweep() -> NoReturn:
    while True:
        try:
            # Closed each time, so that a process that the pool forks later does not inherit the connection.
            with closing(connection):
                for job_id in revive_jobs():
                    send(job_id)
                clear_old_jobs()
        except DatabaseError as error:
            logger.warning("The print worker cannot use the database, and will try again: %s", error)
        time.sleep(SWEEP_SECONDS)
