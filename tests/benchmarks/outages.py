"""Each part of the service is killed under load, and started three seconds later, as a restart policy would.

Nothing else is touched. A document is asked for just before each, and another once the part is back. Exits with 1 if
an acknowledged hand is lost or doubled.
"""

import asyncio
import signal
import sys
import tempfile
import time
from functools import partial
from itertools import count
from pathlib import Path

from tests.benchmarks.load import report
from tests.benchmarks.service import Hall, Service
from tests.support.paper import ask, path_of
from tests.support.workers import wait_until

HANDS_A_SECOND, SECONDS_DOWN, SECONDS_TO_SETTLE = 10, 3, 5
sizes = count(60)


def outages(service):
    node, database = service.nodes[0], service.database
    return {
        "A node is killed": (node.kill, node.start),
        "The worker is killed": (service.worker_run.close, service.start_worker),
        "Redis is killed": (service.redis_run.close, service.start_redis),
        "PostgreSQL is restarted": (database.stop, database.start),
        "PostgreSQL crashes": (partial(database.stop, signal.SIGQUIT), database.start),
    }


def state_of(event, job):
    reply = event.api.send("GET", path_of(job["url"]))
    time.sleep(0.1)
    return reply.json["status"] if reply.status == 200 else ""


def live_through(event, stop, start):
    """Gives the seconds from starting the part until the new document was made, and until the interrupted one was."""
    interrupted = ask(event, "table-numbers", count=next(sizes))
    wait_until(lambda: state_of(event, interrupted) != "queued")
    stop()
    time.sleep(SECONDS_DOWN)
    began = time.perf_counter()
    start()
    fresh, seconds = ask(event, "team-cards", teams=[next(sizes) - 59]), []
    for job in (fresh, interrupted):
        wait_until(lambda job=job: state_of(event, job) == "done", seconds=120)
        seconds.append(time.perf_counter() - began)
    time.sleep(SECONDS_TO_SETTLE)
    return seconds


async def measure(service):
    async with Hall(service.tables, HANDS_A_SECOND) as hall:
        for name, (stop, start) in outages(service).items():
            hall.hands.clear()
            fresh, interrupted = await asyncio.to_thread(live_through, service.events[0], stop, start)
            print(name)
            report(f"  the longest wait of {len(hall.hands)} hands", max(hall.hands), "s")
            report("  until a new document was made", fresh, "s")
            report("  until the one in hand was made", interrupted, "s")
        recovered, kept = time.time(), service.folder / "data" / "backups" / f"{service.events[0].slug}.sevenmarks"
        await asyncio.to_thread(wait_until, lambda: time.sleep(0.5) or kept.stat().st_mtime > recovered, 120)
        report("Until an event's file was written again", time.time() - recovered, "s")


def is_whole(service):
    ask_database, tables = service.database.ask, service.tables
    acknowledged = {each for table in tables for each in table.acknowledged}
    stored = {str(pk) for (pk,) in ask_database("SELECT id FROM tournaments_sheet")}
    ((lines,),) = ask_database("SELECT count(*) FROM tournaments_change WHERE kind = 'phone-sheet'")
    in_force = {str(pk) for (pk,) in ask_database("SELECT sheet_id FROM tournaments_game")}
    print(f"{len(acknowledged):,} hands acknowledged, {len(acknowledged - stored)} lost, {lines - len(stored)} doubled")
    print(f"{sum(table.retries for table in tables):,} tries were refused or cut off, and made again")
    latest = {table.acknowledged[-1] for table in tables if table.acknowledged}
    return (acknowledged, len(acknowledged), latest) == (stored, lines, in_force)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, Service(Path(scratch)) as running:
        running.open()
        with running.serving(2):
            asyncio.run(measure(running))
        sys.exit(not is_whole(running))
