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


def url_at(port):
    return f"postgresql://sevenmarks@127.0.0.1:{port}/postgres"


def _answers(port):
    try:
        psycopg.connect(url_at(port)).close()
    except psycopg.OperationalError:
        return False
    return True


@contextmanager
def postgresql_server(port):
    # Debian keeps the server's programs off the PATH.
    programs = Path(shutil.which("initdb") or max(Path("/usr/lib/postgresql").glob("*/bin/initdb"))).resolve().parent
    # PostgreSQL refuses to run as root.
    owner = {"user": "nobody"} if os.geteuid() == 0 else {}
    with tempfile.TemporaryDirectory(prefix="sevenmarks-postgresql-") as folder:
        if owner:
            shutil.chown(folder, **owner)
        quietly = {"cwd": folder, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL, **owner}
        create = [
            programs / "initdb",
            "data",
            "-U",
            "sevenmarks",
            "-A",
            "trust",
            "-E",
            "UTF8",
            "--no-locale",
            "--no-sync",
        ]
        subprocess.run(create, check=True, **quietly)
        serve = [programs / "postgres", "-D", "data", "-h", "127.0.0.1", "-p", str(port), "-k", "", "-F"]
        # Tests' rows are never committed, so it would find every table empty, and plan each query for that.
        serve += ["-c", "autovacuum=off"]
        with subprocess.Popen(serve, **quietly) as process:
            try:
                wait_until(lambda: _answers(port))
                yield url_at(port)
            finally:
                process.send_signal(signal.SIGINT)
