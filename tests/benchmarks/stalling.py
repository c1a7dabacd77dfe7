"""A hand's time while 500 senders and 500 readers are stalled, and how long they stay. Linux only."""

import asyncio
import resource
import socket
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path
from statistics import median

from tests.benchmarks.load import megabytes, misses, report
from tests.benchmarks.speed import prepare
from tests.support.server import Server
from tests.support.stalling import stalled_reader, stalled_sender

STALLED = 500


async def hand_time(tables):
    return 1000 * median([await table.hand() for _ in range(8) for table in tables[:20]])


def is_open(line):
    return line.getsockopt(socket.IPPROTO_TCP, socket.TCP_INFO, 1) == b"\x01"


async def measure(server):
    tables, _ = prepare(server, 150)
    await hand_time(tables)
    usual = await hand_time(tables)
    report("A hand, median", usual, "ms")
    with ExitStack() as stack:
        began, path, key = time.perf_counter(), tables[0].path, tables[0].keys[0]
        lines = [stack.enter_context(stalled_sender(server.port, path, key)) for _ in range(STALLED)]
        lines += [stack.enter_context(stalled_reader(server.port)) for _ in range(STALLED)]
        # Until the readers' replies have filled their buffers, they are load and not yet stalled.
        await asyncio.sleep(5)
        report("  with 500 senders and 500 readers stalled, against that", await hand_time(tables) / usual, "×", most=2)
        report("  connections still stalled by then", sum(map(is_open, lines)), "", least=2 * STALLED)
        report("  memory of all the server's processes", megabytes(server), "MB")
        while any(map(is_open, lines)) and time.perf_counter() - began < 60:
            await asyncio.sleep(0.1)
        report("  until the last was dropped", time.perf_counter() - began, "s", most=30)


if __name__ == "__main__":
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(4096, hard := resource.getrlimit(resource.RLIMIT_NOFILE)[1]), hard))
    with tempfile.TemporaryDirectory() as scratch, Server(Path(scratch)) as running:
        asyncio.run(measure(running))
    sys.exit(bool(misses))
