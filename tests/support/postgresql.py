"""A real PostgreSQL, on loopback, that lasts as long as a `with` block."""

import os
import shutil
import signal
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

import psycopg

from tests.support.workers import wait_until

# Tests' rows are never committed, so autovacuum would find every table empty, and plan each query for that.
FOR_TESTS = {"fsync": "off", "autovacuum": "off"}


def url_at(port, name="postgres"):
    return f"postgresql://sevenmarks@127.0.0.1:{port}/{name}"


def programs():
    """Debian keeps the server's programs off the PATH."""
    return Path(shutil.which("initdb") or max(Path("/usr/lib/postgresql").glob("*/bin/initdb"))).resolve().parent


class PostgreSql:
    def __init__(self, port, settings):
        self.port, self.settings = port, settings

    def __enter__(self):
        self.folder = tempfile.mkdtemp(prefix="sevenmarks-postgresql-")
        # PostgreSQL refuses to run as root.
        owner = {"user": "nobody"} if os.geteuid() == 0 else {}
        if owner:
            shutil.chown(self.folder, **owner)
        self.quietly = {"cwd": self.folder, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL, **owner}
        create = ["data", "-U", "sevenmarks", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync"]
        subprocess.run([programs() / "initdb", *create], check=True, **self.quietly)
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self.folder)

    def start(self):
        serve = [programs() / "postgres", "-D", "data", "-h", "127.0.0.1", "-p", str(self.port), "-k", ""]
        serve += [f"--{name}={value}" for name, value in self.settings.items()]
        self.process = subprocess.Popen(serve, **self.quietly)
        wait_until(self._answers)

    def stop(self, how=signal.SIGINT):
        """With SIGQUIT it writes nothing more, and must recover as from a crash."""
        self.process.send_signal(how)
        self.process.wait()

    def ask(self, statement, database="postgres"):
        with psycopg.connect(url_at(self.port, database), autocommit=True) as connection:
            reply = connection.execute(statement)
            return reply.fetchall() if reply.description else None

    def _answers(self):
        try:
            return self.ask("SELECT 1")
        except psycopg.OperationalError:
            return False


@contextmanager
def postgresql_server(port):
    with PostgreSql(port, FOR_TESTS):
        yield url_at(port)
