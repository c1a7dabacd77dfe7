"""Two web nodes and a worker, on PostgreSQL and Redis."""

import gzip
import math
import os
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path
from urllib.error import HTTPError
from urllib.parse import urlsplit
from urllib.request import urlopen

import pytest

from tests.support.clients import Api
from tests.support.events import A, Event, score, sheet
from tests.support.metrics import metrics_at
from tests.support.postgresql import FOR_TESTS, PostgreSql, programs, url_at
from tests.support.server import Server, free_port, prepared_data
from tests.support.workers import celery_worker, redis_server, wait_until

pytestmark = pytest.mark.postgresql
DUMPS = Path(__file__).parents[2] / "deploy" / "dumps.sh"


@pytest.fixture(scope="module")
def database():
    with PostgreSql(free_port(), FOR_TESTS) as server:
        server.ask("CREATE DATABASE sevenmarks")
        yield server


def node_in(folder, database, **options):
    """With its static files collected already."""
    (folder / "data").mkdir(parents=True)
    (folder / "data" / "static").symlink_to(prepared_data() / "static")
    shared = {"DATABASE_URL": url_at(database.port, "sevenmarks"), "SEVENMARKS_SECRET": "the same on every node"}
    return Server(folder, **shared, **options)


def takes(node, entry, code):
    try:
        return urlopen(f"http://127.0.0.1:{node.port}/code/?number={entry['number']}&code={code}").status == 200
    except HTTPError:
        return False


def printed(event, asked_of, fetched_from):
    url = urlsplit(asked_of.post(f"{event.path}/documents/", {"kind": "standings", "stage": "qualifying"})["url"]).path
    file = wait_until(lambda: fetched_from.get(url).get("file"))
    return fetched_from.send("GET", urlsplit(file).path).body[:5]


@pytest.mark.redis
@pytest.mark.pdf
def test_an_event_is_played_across_two_nodes_and_goes_on_while_redis_is_down(tmp_path, database):
    redis_port, metrics = free_port(), free_port()
    with ExitStack() as running, ExitStack() as redis:
        redis.enter_context(redis_server(tmp_path, redis_port))
        nodes = [
            node_in(tmp_path / name, database, options=options, REDIS_URL=f"redis://127.0.0.1:{redis_port}")
            for name, options in (("a", ["--metrics-port", str(metrics)]), ("b", []))
        ]
        with ThreadPoolExecutor() as together:
            list(together.map(running.enter_context, nodes))
        one = nodes[0].organiser()
        other = Api(one.authorization, nodes[1].port)
        event = Event(one)

        with ThreadPoolExecutor() as together:
            presses = together.map(lambda api: api.attempt(f"{event.path}/advance/").status, [one, other] * 2)
            assert sorted(presses) == [200, 409, 409, 409]
            match, same = event.ready()[0], sheet(score=score(7, 1))
            assert {
                reply.status for reply in together.map(lambda api: event.offer(match, same, api), [one, other] * 2)
            } == {200}
        assert len(other.listing(f"/matches/{match['id']}/sheets/")) == 1

        event.do("documents", {"kind": "standings", "stage": "qualifying"})
        database.ask("UPDATE tournaments_job SET due_at = due_at - interval '1 hour'", "sevenmarks")
        seen = metrics_at(metrics)
        assert seen["oldest_job_age_seconds"] == pytest.approx(3600, abs=60)
        expected = {"jobs_waiting document": 1, "events_in_play": 1, "database_up": 1}
        expected |= {"backup_age_seconds events": math.inf, "request_seconds_count sheet 200": 2}
        assert {name: seen[name] for name in expected} == expected
        running.enter_context(celery_worker(nodes[0]))
        assert printed(event, one, other) == b"%PDF-"
        wait_until(lambda: metrics_at(metrics)["backup_age_seconds events"] < 60)
        assert metrics_at(metrics)["jobs_waiting document"] == 0
        kept = nodes[0].folder / "data" / "backups" / f"{event.slug}.sevenmarks"
        assert same["id"] in gzip.decompress(kept.read_bytes()).decode()

        entry = event.entry(1)
        assert not any(takes(node, entry, f"{entry['code'][:2]}0000") for node in nodes * 3)
        assert not takes(nodes[0], entry, entry["code"])

        redis.close()
        match = event.ready()[0]
        phone = Api(event.phones(match)[0].authorization, nodes[1].port)
        assert event.submit(match, sheet(hands=[A] * 7, confirmed=True), phone)["match"]["status"] == "done"
        assert takes(nodes[0], entry, entry["code"])
        while event.status != "finished":
            event.api = other if event.api is one else one
            event.play_ready() or event.advance()
        redis.enter_context(redis_server(tmp_path, redis_port))
        assert printed(event, other, one) == b"%PDF-"


def test_a_dump_is_restored_and_the_play_since_comes_back_from_the_events_file(tmp_path, database):
    metrics, backups = free_port(), tmp_path / "data" / "backups"
    node = node_in(tmp_path, database, options=["--metrics-port", str(metrics)])

    def dumps(*arguments):
        names = {
            "PGHOST": "127.0.0.1",
            "PGPORT": str(database.port),
            "PGUSER": "sevenmarks",
            "PGDATABASE": "sevenmarks",
        }
        names |= {"PATH": f"{programs()}:{os.environ['PATH']}", "DUMPS": str(backups / "dumps")}
        return subprocess.run(["sh", DUMPS, *arguments], env=names, capture_output=True, text=True)

    (backups / "dumps").mkdir(parents=True)
    for day in range(1, 15):
        (old := backups / "dumps" / f"sevenmarks-2020-01-{day:02}.dump").touch()
        os.utime(old, (0, 0))
    with node:
        event = Event(node.organiser("restorer"), 3, name="Fall Open")
        event.do("entries", {"players": [{"name": "Cora Quill", "email": "cora@example.org"}, {"name": "Al Ruiz"}]})
        at_the_dump = event.play_rounds(1).standings()
        assert (dumps("once").stderr, metrics_at(metrics)["backup_age_seconds database"] < 60) == ("", True)
        first, *_, dump = kept = sorted((backups / "dumps").iterdir())
        assert (len(kept), first.name, dump.stat().st_mode & 0o777) == (14, "sevenmarks-2020-01-02.dump", 0o600)
        at_the_end = event.play_rounds(1).standings()
        event.api.post(f"/roster/{event.api.listing('/roster/?q=quill')[0]['id']}/erase/")
    assert dumps("restore", first.name).returncode == 1
    assert dumps("restore", dump.name).stdout.startswith("Restored")
    with node:
        assert event.standings() == at_the_dump != at_the_end
    (since,) = backups.glob("before-restore-fall-open-*")
    with node:
        assert event.entry(4)["players"][0]["email"] == ""
        assert node.run("restore", str(since), "--account", "restorer", "--replace").stdout == "Opened Fall Open.\n"
        assert event.standings() == at_the_end
