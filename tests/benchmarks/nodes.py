"""One, two and four web nodes with 20 events in play, and from those what a million players would need."""

import asyncio
import os
import platform
import tempfile
from pathlib import Path

from tests.benchmarks.load import p99, rate_of, report
from tests.benchmarks.service import Hall, Service

BURST_SECONDS, HALL_SECONDS, HANDS_A_SECOND = 10, 30, 10
PLAYERS, SECONDS_A_HAND, SECONDS_A_POLL = 1_000_000, 150, 2


def since(service, before):
    return {name: figure - before[name] for name, figure in service.work_done().items()}


def report_cost(what, cost):
    report(f"  {what}: queries", cost["queries"], "")
    report(f"  {what}: time in the database's statements", 1000 * cost["database"], "ms")
    for part in ("nodes", "PostgreSQL", "Caddy"):
        report(f"  {what}: processor, {part}", 1000 * cost[part], "ms")


async def flat_out(service):
    """Four tables of each event send without pause."""
    tables, times = service.tables[::5], []

    def writer(table):
        async def write():
            times.append(await table.hand())

        return write

    await rate_of(map(writer, tables), 2)
    times.clear()
    report(f"  {len(tables)} tables writing at once", await rate_of(map(writer, tables), BURST_SECONDS), "/s")
    report("    a hand at p99", 1000 * p99(times), "ms")


async def cost_of_a_hand(service):
    """One at a time, so that waiting for a lock or a core is not counted."""
    before = service.work_done()
    for table in service.tables:
        await table.hand()
    return {name: figure / len(service.tables) for name, figure in since(service, before).items()}


async def in_play(service, hand):
    """Gives the cost of a poll: all the work but the hands', so with that of the polls that bring news."""
    async with Hall(service.tables, HANDS_A_SECOND) as hall:
        await asyncio.sleep(3)
        hall.hands.clear()
        hall.polls.clear()
        before = service.work_done()
        await asyncio.sleep(HALL_SECONDS)
        work, hands, polls = since(service, before), list(hall.hands), list(hall.polls)
    report(f"  {4 * len(service.tables):,} phones, {HANDS_A_SECOND} hands/s: polls", len(polls) / HALL_SECONDS, "/s")
    report("    a hand at p99", 1000 * p99(hands), "ms")
    report("    a poll at p99", 1000 * p99(polls), "ms")
    return {name: (figure - len(hands) * hand[name]) / len(polls) for name, figure in work.items()}


async def measure(service):
    for count in (1, 2, 4):
        print(f"{count} node{'s' * (count > 1)}")
        with service.serving(count):
            await flat_out(service)
            hand = await cost_of_a_hand(service)
            poll = await in_play(service, hand)
            for table in service.tables:
                table.keeper.close()
        report_cost("a hand", hand)
        report_cost("a poll", poll)
    assert not any(table.retries for table in service.tables)
    print(f"{PLAYERS:,} players at once, at four nodes' costs")
    for part in ("queries", "nodes", "PostgreSQL", "Caddy"):
        a_second = PLAYERS / 4 / SECONDS_A_HAND * hand[part] + PLAYERS / SECONDS_A_POLL * poll[part]
        report(f"  {part}", a_second, "/s" if part == "queries" else "cores")


if __name__ == "__main__":
    print(f"{platform.platform()}, {os.cpu_count()} cores, load {os.getloadavg()[0]:.1f}")
    with tempfile.TemporaryDirectory() as scratch, Service(Path(scratch)) as running:
        running.open()
        asyncio.run(measure(running))
