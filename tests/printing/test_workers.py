"""Both ways of running jobs, with real processes."""

import os
import shutil
import signal
import sqlite3
import subprocess
from contextlib import closing

import pytest

from tests.support.clients import Api
from tests.support.events import Event
from tests.support.paper import ask, collect, id_of, printed, wait_for
from tests.support.server import Server, free_port
from tests.support.workers import celery_worker, redis_server, supervised_workers

pytestmark = pytest.mark.pdf
LONG_ENOUGH_TO_INTERRUPT = 60


def in_database(server, statement, *values):
    with closing(sqlite3.connect(server.folder / "data" / "sevenmarks.sqlite3", timeout=30)) as database, database:
        return database.execute(statement, values).fetchall()


def attempts(server, job):
    return in_database(server, "SELECT attempts FROM tournaments_job WHERE id = ?", id_of(job).replace("-", ""))[0][0]


def skip_the_silence(server):
    in_database(server, "UPDATE tournaments_job SET seen_at = datetime(seen_at, '-1 minute')")


def is_running(pid):
    state = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True, text=True).stdout.strip()
    return state[:1] not in ("", "Z")


def test_the_server_replaces_a_killed_worker_and_takes_its_worker_with_it(tmp_path):
    with Server(tmp_path) as server:
        event = Event(server.organiser(), 4).advance()
        job = wait_for(event.api, ask(event, "table-numbers", count=LONG_ENOUGH_TO_INTERRUPT), "running")
        (first,) = supervised_workers(server)
        os.kill(first, signal.SIGKILL)
        event.play_ready()
        assert (len(collect(event.api, job).pages), attempts(server, job)) == (LONG_ENOUGH_TO_INTERRUPT, 2)
        (second,) = supervised_workers(server)
    assert not is_running(second)


def test_accents_outlast_the_clearing_of_temporary_files(tmp_path):
    (temporary := tmp_path / "temporary").mkdir()
    with Server(tmp_path, TMPDIR=str(temporary)) as server:
        event = Event(server.organiser(), 0)
        printed(event, "table-numbers", count=1)
        for folder in temporary.iterdir():
            shutil.rmtree(folder)
        event.enter("Jiří Dvořák", "Łucja Żółtek")
        cards = printed(event, "team-cards")
    assert ("Dvořák & Żółtek" in cards.text, "DejaVu" in "".join(cards.typefaces)) == (True, False)


@pytest.mark.redis
def test_celery_makes_documents_through_a_lost_message_and_a_killed_worker(tmp_path):
    port = free_port()
    redis = {"REDIS_URL": f"redis://127.0.0.1:{port}/0"}
    with Server(tmp_path, **redis) as server, Server(tmp_path, **redis) as other_node:
        event = Event(server.organiser(), 4).advance()
        while_redis_is_down = ask(event, "pairings")
        assert while_redis_is_down["status"] == "queued"
        skip_the_silence(server)
        with redis_server(tmp_path, port):
            with celery_worker(server):
                assert collect(event.api, while_redis_is_down).lines[0][1] == "Pairings · Qualifying · Round 1"
                assert len(printed(event, "score-sheets").pages) == 2
                job = wait_for(event.api, ask(event, "table-numbers", count=LONG_ENOUGH_TO_INTERRUPT), "running")
            skip_the_silence(server)
            with celery_worker(server):
                elsewhere = Api(event.api.authorization, other_node.port)
                assert (len(collect(elsewhere, job).pages), attempts(server, job)) == (LONG_ENOUGH_TO_INTERRUPT, 2)
