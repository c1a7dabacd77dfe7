"""A real Redis and a real `sevenmarks worker`, on loopback."""

import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress


def wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (outcome := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return outcome


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def redis_server(folder, port):
    """It is killed without warning when the block ends."""
    command = ["redis-server", "--bind", "127.0.0.1", "--port", str(port), "--save", "", "--dir", str(folder)]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        try:
            wait_until(lambda: is_listening(port))
            yield process
        finally:
            process.kill()


@contextmanager
def celery_worker(server):
    """It shares the server's database, and is killed without warning when the block ends."""
    command = [sys.executable, "-m", "sevenmarks", "worker", "--processes", "1"]
    with (
        (server.folder / "worker.log").open("ab") as log,
        subprocess.Popen(command, env=server.environment, stdout=log, stderr=log, start_new_session=True) as process,
    ):
        try:
            yield process
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


def supervised_workers(server):
    """The ids of the print workers that this server has started."""
    command = ["pgrep", "-P", str(server.process.pid), "-f", "worker --supervised"]
    return [int(pid) for pid in subprocess.run(command, capture_output=True, text=True).stdout.split()]


def without_pango(folder):
    """Variables under which WeasyPrint fails to load, as it does where Pango is missing."""
    (folder / "no-pango").mkdir()
    (folder / "no-pango" / "weasyprint.py").write_text("raise OSError(\"cannot load library 'libpango-1.0-0'\")")
    return {"PYTHONPATH": str(folder / "no-pango")}
