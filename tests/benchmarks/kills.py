"""Kill the whole server at a random moment under load, again and again: `python -m tests.benchmarks.kills [TIMES]`.

Sixteen tables send hands without pause. After each start, every table's game must be as it was last acknowledged, or
as the sheet that was on its way, which is then sent again. The system's cache outlives a process, so this does not
show what a power cut would do. Exits with 1 if a hand is lost or doubled.
"""

import asyncio
import sqlite3
import sys
import tempfile
from contextlib import closing
from pathlib import Path
from random import Random
from uuid import UUID

from tests.benchmarks.load import Connection
from tests.support.events import A, B, Event, rounds, sheet
from tests.support.server import Server

TABLES, LONGEST_LIFE_SECONDS = 16, 0.6
HANDS = [A, B] * 6


class Table:
    def __init__(self, port, match, authorization):
        self.port, self.path, self.authorization = port, f"/api/v1/matches/{match['id']}/", authorization
        self.acknowledged, self.on_its_way, self.stored_unheard = [], None, 0

    async def reconnect(self):
        self.connection = Connection(self.port, self.authorization)
        await self.connection.ask(self.path)
        for game in self.connection.json()["games"] or [{"sheet": None, "hands": None}]:
            last = self.acknowledged[-1] if self.acknowledged else {"id": None, "hands": None}
            found = next(each for each in (last, self.on_its_way) if each and each["id"] == game["sheet"])
            assert game["hands"] == found["hands"]
            self.stored_unheard += found is self.on_its_way

    async def send(self):
        last, count = self.acknowledged[-1]["id"] if self.acknowledged else None, len(self.acknowledged)
        self.on_its_way = self.on_its_way or sheet(last, hands=HANDS[: count % len(HANDS) + 1])
        status, *_ = await self.connection.ask(f"{self.path}games/1/sheets/", self.on_its_way)
        assert (status, self.connection.json()["verdict"]) == (200, "accepted")
        self.acknowledged.append(self.on_its_way)
        self.on_its_way = None

    async def keep_score(self):
        try:
            while True:
                await self.send()
        except (OSError, asyncio.IncompleteReadError):
            self.connection.close()


async def play_until_killed(server, tables, seconds):
    await asyncio.gather(*(table.reconnect() for table in tables))
    await tables[0].send()
    scoring = asyncio.gather(*(table.keep_score() for table in tables))
    await asyncio.sleep(seconds)
    server.kill()
    await scoring


async def main(folder, kills):
    random = Random(42)
    with Server(folder) as server:
        event = Event(server.organiser(), 2 * TABLES, stages=rounds(1)).advance()
        tables = [Table(server.port, match, event.phones(match)[0].authorization) for match in event.ready()]
        for kill in range(1, kills + 1):
            await play_until_killed(server, tables, random.uniform(0, LONGEST_LIFE_SECONDS))
            server.start()
            if kill % 50 == 0:
                print(f"{kill} kills, {sum(len(table.acknowledged) for table in tables):,} hands", flush=True)
        for table in tables:
            await table.reconnect()
            await table.send()
    acknowledged = {UUID(each["id"]).hex for table in tables for each in table.acknowledged}
    with closing(sqlite3.connect(folder / "data" / "sevenmarks.sqlite3")) as database:
        stored = {pk for (pk,) in database.execute("SELECT id FROM tournaments_sheet")}
        ((lines,),) = database.execute("SELECT count(*) FROM tournaments_change WHERE kind = 'phone-sheet'")
        ((integrity,),) = database.execute("PRAGMA integrity_check")
    lost, doubled = len(acknowledged - stored), lines - len(acknowledged)
    print(f"{kills:,} kills: {len(acknowledged):,} hands acknowledged, {lost} lost, {doubled} doubled")
    print(
        f"{sum(table.stored_unheard for table in tables):,} were stored unheard, and sent again. Integrity: {integrity}"
    )
    return (lost, doubled, stored - acknowledged, integrity) != (0, 0, set(), "ok")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        sys.exit(asyncio.run(main(Path(scratch), int(sys.argv[1]) if sys.argv[1:] else 1000)))
