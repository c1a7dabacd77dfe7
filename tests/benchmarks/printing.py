"""How long documents take from request to finished file, and whether scoring feels it.

A real server with its supervised worker, on loopback. Throughout, one phone enters about twenty hands a second.
Brackets are played to the end first, which is when they hold the most text. Exits with 1 if a target is missed.
"""

import os
import platform
import re
import sys
import tempfile
import threading
import time
from itertools import count
from pathlib import Path
from statistics import median

from django.conf import settings

from tests.support.events import KNOCKOUT, A, B, Event, sheet
from tests.support.paper import ask, path_of, wait_for
from tests.support.server import Server
from tests.support.workers import supervised_workers

RUNS = 3
MOST_MEGABYTES, MOST_HAND_MS = 300, 50
PAUSE_SECONDS, MOST_HANDS, SECONDS_AT_REST = 0.04, 20_000, 15
ONE_ROUND = [{"key": "main", "format": "random", "rounds": 1}]


class Phone(threading.Thread):
    """Enters hands and takes them back, never finishing its game."""

    def __init__(self, event):
        super().__init__(daemon=True)
        self.event, self.match = event, event.ready()[0]
        self.api, self.stopping, self.times = event.phones(self.match)[0], threading.Event(), []

    def run(self):
        last = None
        for number in range(MOST_HANDS):
            sent = sheet(last, hands=([A, B] * 6)[: number % 12 + 1])
            started = time.perf_counter()
            assert self.event.submit(self.match, sent, self.api)["verdict"] == "accepted"
            self.times.append(1000 * (time.perf_counter() - started))
            last = sent["id"]
            if self.stopping.wait(PAUSE_SECONDS):
                return


def seconds_to_make(event, kind, names):
    """The event is renamed first, so that the last run's file is not reused."""
    event.api.post(f"{event.path}/", {"name": f"Spring Open {next(names)}"}, "PATCH")
    started = time.perf_counter()
    job = wait_for(event.api, ask(event, kind), "done", pause=0.1)
    assert event.api.send("GET", path_of(job["file"])).body.startswith(b"%PDF")
    return time.perf_counter() - started


def peak_megabytes(pid):
    """Only Linux tells."""
    status = Path(f"/proc/{pid}/status")
    return int(re.search(r"VmHWM:\s*(\d+)", status.read_text())[1]) / 1024 if status.exists() else float("nan")


def processor_seconds(pid):
    """Unlike the clock, this is little moved by whatever else the machine is doing. Only Linux tells."""
    stat = Path(f"/proc/{pid}/stat")
    if not stat.exists():
        return float("nan")
    return sum(map(int, stat.read_text().rpartition(")")[2].split()[11:13])) / os.sysconf("SC_CLK_TCK")


def report_hands(when, times):
    slow = sorted(times)[len(times) * 99 // 100]
    print(f"{len(times):,} hands {when}: median {median(times):.0f} ms, 99th percentile {slow:.0f} ms")
    return slow


def main():
    settings.configure()  # Uploading the entry list uses Django's multipart encoder.
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder)) as server:
        api, names = server.organiser(), count()
        hall = Event(api, 147).advance()
        cases = [
            ("73 score sheets", hall, "score-sheets", 3),
            ("750 score sheets", Event(api, 1500, stages=ONE_ROUND).advance(), "score-sheets", 30),
            ("64-team bracket", Event(api, 64, stages=KNOCKOUT).finish(), "bracket", 1),
            ("256-team bracket", Event(api, 256, stages=KNOCKOUT).finish(), "bracket", 3),
            ("147 team cards", hall, "team-cards", None),
        ]
        print(f"{platform.machine()}, {os.cpu_count()} cores, load {os.getloadavg()[0]:.1f}")
        phone, is_missed = Phone(hall), False
        (worker,) = supervised_workers(server)
        phone.start()
        time.sleep(SECONDS_AT_REST)
        at_rest = len(phone.times)
        for name, event, kind, target in cases:
            before = processor_seconds(worker)
            times = sorted(seconds_to_make(event, kind, names) for _ in range(RUNS))
            work = (processor_seconds(worker) - before) / RUNS
            print(f"{name}: median {median(times):.2f} s, slowest {times[-1]:.2f} s, worker’s CPU {work:.2f} s")
            is_missed |= bool(target and median(times) > target)
        assert phone.is_alive()
        phone.stopping.set()
        phone.join()
        print(f"The worker’s peak memory: {(megabytes := peak_megabytes(worker)):.0f} MB")
    report_hands("with nothing printing", phone.times[:at_rest])
    slow_hand = report_hands("while printing", phone.times[at_rest:])
    return int(is_missed or megabytes > MOST_MEGABYTES or slow_hand > MOST_HAND_MS)


if __name__ == "__main__":
    sys.exit(main())
