"""The service that deploy/ describes, on loopback: Caddy, web nodes, a Celery worker, PostgreSQL and Redis."""

import asyncio
import resource
import time
from contextlib import ExitStack, contextmanager
from random import Random

import psutil

from tests.benchmarks.load import Connection
from tests.support.events import A, B, Event, rounds, sheet, teams_in
from tests.support.postgresql import PostgreSql, url_at
from tests.support.proxy import caddy
from tests.support.server import Server, free_port
from tests.support.workers import celery_worker, redis_server

EVENTS, TEAMS = 20, 40
HANDS = [A, B] * 5
PAUSE_BEFORE_RETRYING = 0.5


class Service(ExitStack):
    """PostgreSQL syncs every commit, as it does by default."""

    def __init__(self, folder):
        super().__init__()
        self.folder, self.port, self.redis_port = folder, free_port(), free_port()
        self.redis_run, self.worker_run = self.enter_context(ExitStack()), self.enter_context(ExitStack())
        _, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        resource.setrlimit(resource.RLIMIT_NOFILE, (min(10_000, hard), hard))

    def open(self):
        """Gives its events, each of its own club and with a round at the tables."""
        self.database = self.enter_context(PostgreSql(free_port(), {"shared_preload_libraries": "pg_stat_statements"}))
        self.database.ask("CREATE EXTENSION pg_stat_statements")
        self.start_redis()
        with self.node() as first:
            self.events = [
                Event(first.organiser(f"club{club}"), TEAMS, stages=rounds(5, cut=16)).advance()
                for club in range(EVENTS)
            ]
            self.tables = [Table(self.port, *each) for event in self.events for each in _matches_and_keys(event)]
        for event in self.events:
            event.api.port = self.port
        self.database.ask("ANALYZE")
        self.start_worker()

    def node(self, *options):
        addresses = {"DATABASE_URL": url_at(self.database.port), "REDIS_URL": f"redis://127.0.0.1:{self.redis_port}"}
        return Server(self.folder, options=options, **addresses)

    def start_redis(self):
        self.redis = self.redis_run.enter_context(redis_server(self.folder, self.redis_port))

    def start_worker(self):
        self.worker = self.worker_run.enter_context(celery_worker(self.node()))

    @contextmanager
    def serving(self, count):
        with ExitStack() as running:
            self.nodes = [running.enter_context(self.node()) for _ in range(count)]
            self.proxy = running.enter_context(caddy(self.folder, self.port, [each.port for each in self.nodes]))
            yield

    def work_done(self):
        """So far: statements, seconds spent running them, and each part's seconds of processor."""
        sums = "SELECT sum(calls)::int, sum(total_exec_time) / 1000 FROM pg_stat_statements"
        ((queries, seconds),) = self.database.ask(sums)
        parts = {"nodes": [each.process for each in self.nodes], "PostgreSQL": [self.database.process]}
        processor = {name: sum(map(_seconds, own)) for name, own in (parts | {"Caddy": [self.proxy]}).items()}
        return {"queries": queries, "database": seconds, **processor}


def _seconds(process):
    own = psutil.Process(process.pid)
    return sum(own.cpu_times()[:4]) + sum(sum(each.cpu_times()[:2]) for each in own.children())


def _matches_and_keys(event):
    keys = {entry["number"]: f"Team {entry['key']}" for entry in event.entries()}
    return [(match, [keys[number] for number in teams_in(match)]) for match in event.ready()]


class Table:
    """It sends a sheet until it is acknowledged, as a phone does, and starts again before its game would end."""

    def __init__(self, port, match, keys):
        self.port, self.keys, self.path = port, keys, f"/api/v1/matches/{match['id']}/games/1/sheets/"
        self.keeper, self.acknowledged, self.retries = Connection(port, keys[0]), [], 0

    async def hand(self):
        """Gives the seconds until it was acknowledged."""
        began, count = time.perf_counter(), len(self.acknowledged)
        sent = sheet(self.acknowledged[-1] if count else None, hands=HANDS[: count % len(HANDS) + 1], device="seat0")
        while (status := await status_of(self.keeper, self.path, sent)) >= 500:
            self.retries += 1
            await asyncio.sleep(PAUSE_BEFORE_RETRYING)
        assert (status, self.keeper.json().get("verdict")) == (200, "accepted"), self.keeper.json()
        self.acknowledged.append(sent["id"])
        return time.perf_counter() - began


async def status_of(connection, path, data):
    try:
        return (await connection.ask(path, data))[0]
    except (OSError, asyncio.IncompleteReadError):
        connection.close()
        return 599


class Hall:
    """Four phones at each table poll as the server asks, while the tables send hands in turn."""

    def __init__(self, tables, hands_a_second):
        self.tables, self.hands_a_second = tables, hands_a_second
        self.hands, self.polls, self.is_over, self.random = [], [], False, Random(1)

    async def __aenter__(self):
        self.tasks = []
        for table in self.tables:
            for seat, key in enumerate(table.keys * 2):
                phone, path = Connection(table.port, key), f"/api/v1/phone/?device=seat{seat}"
                _, tag, _ = await phone.ask(path)
                self.tasks.append(self._poll(phone, path, tag, phone.json()["poll_seconds"]))
        self.tasks = asyncio.gather(*self.tasks, *map(self._play, self.tables))
        return self

    async def __aexit__(self, *_):
        self.is_over = True
        await self.tasks

    async def _poll(self, phone, path, tag, interval):
        await asyncio.sleep(self.random.uniform(0, interval))
        while not self.is_over:
            status, fresh, seconds = await phone.ask(path, tag=tag)
            assert status in (200, 304) or status >= 500, status
            tag = fresh or tag
            self.polls.append(seconds)
            await asyncio.sleep(max(0, interval - seconds))
        phone.close()

    async def _play(self, table):
        interval = len(self.tables) / self.hands_a_second
        due = time.perf_counter() + self.random.uniform(0, interval)
        while not self.is_over:
            await asyncio.sleep(min(1, due - time.perf_counter()))
            if time.perf_counter() >= due:
                self.hands.append(await table.hand())
                due += interval
