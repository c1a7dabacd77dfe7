"""Jobs as Celery tasks. A message is only a nudge: one that is lost, or dies with its worker, is sent again."""

import logging
import sys
from uuid import UUID

from celery import Celery
from celery.signals import worker_process_init, worker_ready
from django.conf import settings
from kombu.exceptions import OperationalError

from sevenmarks.jobs.running import run_job, start_threads
from sevenmarks.printing.making import has_pango, warm_up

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


@app.task(name="sevenmarks.run_job")
def run(job_id: str) -> None:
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
            run.apply_async((str(job_id),), producer=redis.Producer(), retry=False)
    except OperationalError as error:
        logger.warning("Redis did not take a document, which will be sent again: %s", error)


def work(processes: int) -> None:
    # Loads WeasyPrint once, for every process of the pool.
    has_pango()
    worker_process_init.connect(lambda **_: warm_up(), weak=False)
    worker_ready.connect(lambda **_: start_threads(nudge=send), weak=False)
    pool = "solo" if sys.platform == "win32" else "prefork"
    quietly = ["--without-gossip", "--without-mingle", "--without-heartbeat"]
    app.worker_main(["--quiet", "worker", f"--pool={pool}", f"--concurrency={processes}", *quietly])
