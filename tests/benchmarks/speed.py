"""Hands, standings and a hall full of phones, against a real server on SQLite. Exits with 1 if a target is missed.

Each event has five rounds played and a sixth at the tables. The clients run on the same machine.
"""

import asyncio
import os
import platform
import resource
import sys
import tempfile
import time
from functools import partial
from pathlib import Path
from random import Random
from statistics import median
from urllib.request import urlopen

from tests.benchmarks import bare
from tests.benchmarks.load import Connection, desk_cookie, megabytes, misses, p99, rate_of, report
from tests.support.events import A, B, Event, rounds, sheet, teams_in
from tests.support.server import Server

HALL_SECONDS, BURST_SECONDS, POLL_SECONDS = 30, 5, 2
WHOLE_GAME = [A, B] * 4 + [A] * 3
PLAY_ROUNDS = """
from random import Random
from uuid import uuid4
from players.models import User
from tournaments.turns import writing
from tournaments.actions.advancing import advance
from tournaments.actions.sheets import Offer, submit_sheet
from tournaments.actors import Actor
from tournaments.models import Tournament

random, tournament, desk = Random(1), Tournament.objects.get(), Actor(User.objects.get())
with writing():
    for _ in range(5):
        advance(tournament, desk)
        for match in tournament.matches.filter(location="table"):
            score = dict(zip(random.sample("ab", 2), (7, random.randrange(7))))
            submit_sheet(match, Offer(uuid4(), 1, {"score": score}), desk)
    advance(tournament, desk)
"""


class Table:
    def __init__(self, port, match, keys):
        self.keys = [f"Team {keys[number]}" for number in teams_in(match)]
        self.keeper, self.path = Connection(port, self.keys[0]), f"/api/v1/matches/{match['id']}/games/1/sheets/"
        self.id, self.last, self.hands, self.sent_at = match["id"], None, 0, {}

    async def send(self, hands):
        self.hands, sent = hands, sheet(self.last, hands=WHOLE_GAME[:hands], confirmed=hands == len(WHOLE_GAME))
        status, _, seconds = await self.keeper.ask(self.path, {**sent, "device": "seat0"})
        assert status == 200, status
        self.last, self.sent_at[self.keeper.json()["match"]["version"]] = sent["id"], time.perf_counter() - seconds
        return seconds

    def delays(self, sightings):
        """From sending each change until a phone had it. One that never arrived counts for as long as it has waited."""
        return [
            next((at for seen, at in sightings if seen >= version), time.perf_counter()) - sent_at
            for version, sent_at in self.sent_at.items()
            if version > sightings[0][0]
        ]

    def sighting(self, phone):
        return next(each["version"] for each in phone.json()["matches"] if each["id"] == self.id), time.perf_counter()

    async def hand(self):
        """Back to the start before the game would end."""
        return await self.send(self.hands % (len(WHOLE_GAME) - 1) + 1)


def prepare(server, teams):
    event = Event(server.organiser(), teams, stages=rounds(6, cut=64))
    played = server.run("shell", "-c", PLAY_ROUNDS, timeout=1200)
    assert played.returncode == 0, played.stderr
    keys = {entry["number"]: entry["key"] for entry in event.entries()}
    return [Table(server.port, match, keys) for match in event.ready()], f"/e/{event.slug}/standings/"


async def one_at_a_time(server, tables, page):
    """Medians in milliseconds: a hand, a hand that ends a game, and the standings just after it."""
    hands = [await table.hand() for _ in range(8) for table in tables[:20]]
    reader, endings, pages = Connection(server.port), [], []
    _, tag, _ = await reader.ask(page)
    for table in tables[:9]:
        # A page that is slow to draw is not drawn again at once, and an old one would flatter the figure.
        await asyncio.sleep(0.7 if len(tables) < 100 else 2.1)
        endings.append(await table.send(len(WHOLE_GAME)))
        before, (_, tag, seconds) = tag, await reader.ask(page)
        assert tag != before
        pages.append(seconds)
    return [1000 * median(each) for each in (hands, endings, pages)]


async def all_writing(tables):
    return await rate_of([table.hand for table in tables], BURST_SECONDS)


async def bare_writes(server, clients):
    async def write(connection):
        assert (await connection.ask("/bare/", sheet(hands=WHOLE_GAME[:5])))[0] == 200

    with Server(server.folder, program=bare.PROGRAM) as floor:
        return await rate_of([partial(write, Connection(floor.port)) for _ in range(clients)], BURST_SECONDS)


async def floor_page(server, tables, slug):
    """Medians in milliseconds: just after a hand, and just after a result."""
    desk, times = Connection(server.port, cookie=desk_cookie(server)), []
    for hands in (4, len(WHOLE_GAME)):
        for table in tables[:9]:
            await table.send(hands)
            status, _, seconds = await desk.ask(f"/desk/{slug}/")
            assert status == 200
            times.append(1000 * seconds)
    return median(times[:9]), median(times[9:])


async def report_floor_page(server, tables, slug, most):
    after_a_hand, after_a_result = await floor_page(server, tables, slug)
    report("The floor page after a hand", after_a_hand, "ms", most=most)
    report("  and after a result", after_a_result, "ms")


async def all_reading(server, tables, page):
    """While a result arrives each second. Gives pages a second, and the longest that an old one was served."""
    results, stalest, ends = [], 0, time.perf_counter() + BURST_SECONDS

    async def read(reader):
        nonlocal stalest
        pages = 0
        while (asked_at := time.perf_counter()) < ends:
            _, tag, _ = await reader.ask(page)
            pages += 1
            stalest = max([stalest, *(asked_at - at for old, at in results if old == tag)])
        return pages

    async def finish_games(watcher):
        for table in tables[: BURST_SECONDS - 1]:
            await asyncio.sleep(1)
            _, old, _ = await watcher.ask(page)
            await table.send(len(WHOLE_GAME))
            results.append((old, time.perf_counter()))

    *pages, _ = await asyncio.gather(
        *(read(Connection(server.port)) for _ in range(16)), finish_games(Connection(server.port))
    )
    return sum(pages) / BURST_SECONDS, stalest


async def full_hall(server, tables, playing, page, hands_a_second):
    """Four phones at each table poll, sixteen readers watch the standings, and one hand in ten ends its game."""
    random, hands, delays, is_over = Random(1), [], [], False

    async def poll(table, connection, path, tag):
        sightings = [table.sighting(connection)] if table else []
        interval = connection.json()["poll_seconds"] if table else POLL_SECONDS
        await asyncio.sleep(random.uniform(0, interval))
        while not is_over:
            status, tag, seconds = await connection.ask(path, tag=tag)
            assert status in (200, 304), status
            if table and status == 200:
                sightings.append(table.sighting(connection))
            await asyncio.sleep(max(0, interval - seconds))
        connection.close()
        delays.extend(table.delays(sightings) if table else [])

    async def play(table, ends_game):
        hands.append(await (table.send(len(WHOLE_GAME)) if ends_game else table.hand()))

    phones = [(table, key, seat) for table in tables for seat, key in enumerate(table.keys * 2)]
    polling = [asyncio.create_task(poll(None, Connection(server.port), page, "")) for _ in range(16)]
    for table, key, seat in phones:
        connection, path = Connection(server.port, key), f"/api/v1/phone/?device=seat{seat}"
        polling.append(asyncio.create_task(poll(table, connection, path, (await connection.ask(path))[1])))
    began, sending = time.perf_counter(), []
    for number in range(HALL_SECONDS * hands_a_second):
        await asyncio.sleep(began + number / hands_a_second - time.perf_counter())
        table, ends_game = playing.pop(0), number % 10 == 9
        playing += [] if ends_game else [table]
        sending.append(asyncio.create_task(play(table, ends_game)))
    await asyncio.gather(*sending)
    memory = megabytes(server)
    await asyncio.sleep(6)
    is_over = True
    await asyncio.gather(*polling)
    return 1000 * p99(hands), max(delays), memory


def seconds_to_start(server):
    server.stop()
    began = time.perf_counter()
    server.start()
    with urlopen(f"http://127.0.0.1:{server.port}/") as page:
        page.read()
    return time.perf_counter() - began


async def measure(folder):
    with Server(folder / "small") as server:
        tables, page = prepare(server, 150)
        runs = [(await all_writing(tables), await bare_writes(server, len(tables))) for _ in range(3)]
        report("75 tables writing at once", median(ours for ours, _ in runs), "/s", least=200)
        report("  the floor: a bare view that stores one row", median(floor for _, floor in runs), "/s")
        report("  against the floor", median(ours / floor for ours, floor in runs), "×")
        small = await one_at_a_time(server, tables, page)
        for work, figure, most in zip(WORK, small, (10, 20, 25), strict=True):
            report(work, figure, "ms", most=most)
        await report_floor_page(server, tables[10:], page.split("/")[2], most=50)
        rate, stalest = await all_reading(server, tables[20:], page)
        report("Standings page, 16 clients", rate, "/s", least=1000)
        report("  longest that an old page was served", 1000 * stalest, "ms", most=1000)
        slowest, latest, small_memory = await full_hall(server, tables, tables[25:], page, hands_a_second=5)
        report("150 teams, 300 phones, 5 hands/s: a hand at p99", slowest, "ms")
        report("  longest from sending a hand until all four phones had it", latest, "s")
        report("  memory of all the server's processes", small_memory, "MB", most=216)
        report("Start to first page", median(seconds_to_start(server) for _ in range(3)), "s", most=3)
    with Server(folder / "large") as server:
        tables, page = prepare(server, 1500)
        for work, figure, before in zip(WORK, await one_at_a_time(server, tables, page), small, strict=True):
            report(f"1,500 teams against 150: {work.lower()}", figure / before, "×", most=10)
        for table in tables[20:]:
            await table.hand()
        await report_floor_page(server, tables[10:], page.split("/")[2], most=300)
        slowest, latest, memory = await full_hall(server, tables, tables[20:], page, hands_a_second=25)
        report("1,500 teams, 3,000 phones, 25 hands/s: a hand at p99", slowest, "ms", most=150)
        report("  longest from sending a hand until all four phones had it", latest, "s", most=5)
        report("  memory of all the server's processes", memory, "MB", most=300)
        report("  memory against 150 teams", memory / small_memory, "×", most=10)


WORK = ("Store a hand", "Store a hand that ends a game", "Standings page after a result")

if __name__ == "__main__":
    resource.setrlimit(
        resource.RLIMIT_NOFILE, (min(10_000, (hard := resource.getrlimit(resource.RLIMIT_NOFILE)[1])), hard)
    )
    print(f"{platform.platform()}, {os.cpu_count()} cores, load {os.getloadavg()[0]:.1f}")
    with tempfile.TemporaryDirectory() as scratch:
        for name in ("small", "large"):
            Path(scratch, name).mkdir()
        asyncio.run(measure(Path(scratch)))
    sys.exit(bool(misses))
