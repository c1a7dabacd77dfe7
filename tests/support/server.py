"""The real `sevenmarks serve`, on loopback, with a data folder of its own."""

import atexit
import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from functools import cache
from pathlib import Path
from urllib.request import urlopen

from filelock import FileLock

from tests.support.clients import Api

# Browsers treat 127.0.0.1 as secure, which would hide everything that differs on a hall's plain http.
HALL_HOST = "hall.test"
CHECKOUT = (sys.executable, "-m", "sevenmarks")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@cache
def prepared_data():
    """A new data folder as a first start leaves it, which takes seconds to make and none to copy. Workers share it."""
    folder = Path(os.environ.get("SEVENMARKS_TEST_RUN") or _folder_until_exit())
    with FileLock(folder / "preparing.lock"):
        if not (folder / "prepared").exists():
            prepare = "from sevenmarks.serving.preparing import *; upgrade_database(); collect_static_files()"
            Server(folder).run("shell", "-c", prepare).check_returncode()
            (folder / "data").rename(folder / "prepared")
    return folder / "prepared"


def _folder_until_exit():
    folder = tempfile.mkdtemp(prefix="sevenmarks-prepared-")
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return folder


class Server:
    def __init__(self, folder, command="serve", program=CHECKOUT, options=(), **environment):
        self.program, self.options = program, options
        self.folder, self.command, self.port = folder, command, free_port()
        self.log = folder / "server.log"
        self.url = f"http://{HALL_HOST}:{self.port}"
        inherited = {name: value for name, value in os.environ.items() if name not in ("DATABASE_URL", "REDIS_URL")}
        self.environment = {**inherited, "SEVENMARKS_DATA": str(folder / "data"), "PYTHONUTF8": "1", **environment}

    def __enter__(self):
        is_usual = self.program == CHECKOUT and self.command == "serve" and "DATABASE_URL" not in self.environment
        if is_usual and not (self.folder / "data").exists():
            shutil.copytree(prepared_data(), self.folder / "data", ignore=shutil.ignore_patterns("secret-key"))
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()

    def start(self):
        arguments = [*self.program, self.command, "--host", "127.0.0.1", "--port", str(self.port), *self.options]
        with self.log.open("ab") as log:
            self.process = subprocess.Popen(
                arguments,
                env=self.environment,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
        deadline = time.monotonic() + 120
        while self.process.poll() is None and time.monotonic() < deadline:
            try:
                with urlopen(f"http://127.0.0.1:{self.port}/healthz", timeout=5):
                    return
            except OSError:
                time.sleep(0.05)
        self.stop()
        raise AssertionError(f"The server did not start:\n{self.output}")

    def stop(self):
        self.process.terminate()
        self.process.wait(30)

    def kill(self):
        """As a power cut would: every process of the server at once, with no warning."""
        os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()

    @property
    def output(self):
        return self.log.read_text(encoding="utf-8")

    def run(self, *arguments, timeout=120):
        command = [*self.program, *arguments]
        return subprocess.run(command, env=self.environment, capture_output=True, text=True, timeout=timeout)

    def organiser(self, name="director"):
        return Api(f"Token {self.run('token', name).stdout.split()[-1]}", self.port)
