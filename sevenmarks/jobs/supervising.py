"""Keeping a worker running beside the server. In a thread of the server itself, WeasyPrint would hold up scoring."""

import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings

FIRST_PAUSE_SECONDS, LONGEST_PAUSE_SECONDS = 0.5, 5.0
SECONDS_TO_STOP = 5


@contextmanager
def supervised_worker() -> Iterator[None]:
    """With REDIS_URL there is nothing to do: `sevenmarks worker` is then run on its own."""
    if settings.REDIS_URL:
        yield
        return
    supervisor = _Supervisor()
    supervisor.start()
    try:
        yield
    finally:
        supervisor.stop()


class _Supervisor(threading.Thread):
    def __init__(self) -> None:
        super().__init__(name="print worker", daemon=True)
        self.stopping = threading.Event()
        # Started here and not in the thread, where it could race with the server's fork.
        self.child = _start_child()

    def run(self) -> None:
        pause = FIRST_PAUSE_SECONDS
        while True:
            self.child.wait()
            if self.child.stdin:
                self.child.stdin.close()
            if self.stopping.wait(pause):
                return
            print("The print worker stopped, and is being started again.", file=sys.stderr, flush=True)
            self.child, pause = _start_child(), min(2 * pause, LONGEST_PAUSE_SECONDS)

    def stop(self) -> None:
        self.stopping.set()
        self.child.terminate()
        self.join(SECONDS_TO_STOP)
        self.child.kill()


def _start_child() -> "subprocess.Popen[bytes]":
    """It watches its end of the pipe, so it stops even if this process is killed."""
    command = [sys.executable, "-m", "sevenmarks", "worker", "--supervised"]
    if sys.platform == "win32":
        flags = subprocess.BELOW_NORMAL_PRIORITY_CLASS
        return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, creationflags=flags)
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL)
