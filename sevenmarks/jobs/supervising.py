"""The one child of a server with no Redis, which makes its backups and does its jobs. Neither outlasts the other.

In a thread of the server itself, that work would hold up scoring.
"""

import _thread
import logging
import os
import signal
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from django.conf import settings

from sevenmarks.backups.keeping import Keeper, backing_up
from sevenmarks.jobs.awake import keep_awake_during_play
from sevenmarks.jobs.running import work_without_redis

logger = logging.getLogger(__name__)
FIRST_PAUSE_SECONDS, LONGEST_PAUSE_SECONDS = 0.5, 5.0
SECONDS_TO_STOP = 5
# A terminal sends these to the child too, which must go on until the server has finished.
FOR_THE_SERVER = [
    getattr(signal, name) for name in ("SIGINT", "SIGHUP", "SIGQUIT", "SIGBREAK") if hasattr(signal, name)
]


@contextmanager
def supervised_worker() -> Iterator[None]:
    """One more backup is made on the way out, which has the hands that came after the last."""
    with ExitStack() as on_the_way_out:
        on_the_way_out.callback(Keeper().keep_up)
        if not settings.REDIS_URL:
            supervisor = _Supervisor()
            supervisor.start()
            on_the_way_out.callback(supervisor.stop)
        yield


def work_for_the_server() -> None:
    """The child's side. If the server is killed, the last backup falls to it."""
    for number in FOR_THE_SERVER:
        signal.signal(number, signal.SIG_IGN)
    is_orphaned = threading.Event()

    # The server holds the other end, and never writes to it. On Windows, loading a library can touch the standard
    # input, and would wait for ever behind a read of it.
    lifeline = os.dup(sys.stdin.fileno())
    os.dup2(os.open(os.devnull, os.O_RDONLY), sys.stdin.fileno())

    def watch() -> None:
        os.read(lifeline, 1)
        is_orphaned.set()
        _thread.interrupt_main(signal.SIGTERM)

    with backing_up(once_more=is_orphaned.is_set):
        threading.Thread(target=watch, daemon=True).start()
        if not settings.PUBLIC_URL:
            threading.Thread(target=keep_awake_during_play, daemon=True).start()
        work_without_redis(is_alone=True)


class _Supervisor(threading.Thread):
    def __init__(self) -> None:
        super().__init__(name="supervisor", daemon=True)
        self.stopping, self.starting = threading.Event(), threading.Lock()
        self.child = _start_child()

    def run(self) -> None:
        pause = FIRST_PAUSE_SECONDS
        while True:
            self.child.wait()
            if self.child.stdin:
                self.child.stdin.close()
            self.stopping.wait(pause)
            with self.starting:
                if self.stopping.is_set():
                    return
                logger.warning("The worker for printing and backups stopped, and is being started again.")
                self.child, pause = _start_child(), min(2 * pause, LONGEST_PAUSE_SECONDS)

    def stop(self) -> None:
        with self.starting:
            self.stopping.set()
        self.child.terminate()
        self.join(SECONDS_TO_STOP)
        self.child.kill()


def _start_child() -> "subprocess.Popen[bytes]":
    command = [sys.executable, "-m", "sevenmarks", "worker", "--supervised"]
    flags = getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0)
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, creationflags=flags)
