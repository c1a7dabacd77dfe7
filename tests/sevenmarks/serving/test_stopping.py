"""However the server is ended, all of it ends, with a backup."""

import os
import signal
import socket
import sqlite3
import subprocess
from contextlib import closing

import pytest

from tests.support.events import Event
from tests.support.server import Server
from tests.support.stalling import stalled_sender
from tests.support.workers import wait_until


def processes_of(server):
    listed = subprocess.run(["ps", "-o", "stat=", "-g", str(server.process.pid)], capture_output=True, text=True)
    return [state for state in listed.stdout.split() if not state.startswith("Z")]


@pytest.mark.parametrize(
    ("send", "number"),
    [(os.killpg, signal.SIGHUP), (os.kill, signal.SIGKILL)],
    ids=["a closed terminal", "the main process killed"],
)
def test_nothing_is_left_but_a_backup(tmp_path, send, number):
    with Server(tmp_path) as server:
        Event(server.organiser(), 0)
        with stalled_sender(server.port, "/api/v1/score/", ""):
            send(server.process.pid, number)
            wait_until(lambda: not processes_of(server))
    socket.create_server(("127.0.0.1", server.port)).close()
    (backup,) = (tmp_path / "data" / "backups").glob("*.sqlite3")
    with closing(sqlite3.connect(backup)) as database:
        assert database.execute("SELECT name FROM tournaments_tournament").fetchall() == [("Spring Open",)]
    assert "Traceback" not in server.output
