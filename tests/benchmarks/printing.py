"""How long documents take from request to finished file, and whether scoring feels it.

A real server with its supervised worker, on loopback. Throughout, one phone enters about twenty hands a second.
Brackets are played to the end first, which is when they hold the most text. The floor is WeasyPrint on as many empty
pages of the same size. Exits with 1 if a target is missed.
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
from weasyprint import HTML

from tests.support.events import KNOCKOUT, A, B, Event, sheet
from tests.support.paper import Pdf, ask, path_of, wait_for
from tests.support.server import Server
from tests.support.workers import supervised_workers

RUNS = 3
MOST_MEGABYTES, MOST_HAND_MS, MOST_SECONDS_TO_BRACKETS = 300, 50, 3
PAUSE_SECONDS, MOST_HANDS, SECONDS_AT_REST = 0.04, 20_000, 5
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


def fetch(event, *jobs):
    files = [wait_for(event.api, job, "done", pause=0.05)["file"] for job in jobs]
    return [event.api.send("GET", path_of(file)).body for file in files]


def seconds_to_make(event, kind, names):
    """With the sizes of its pages. The event is renamed first, so that the last run's file is not reused."""
    event.api.post(f"{event.path}/", {"name": f"Spring Open {next(names)}"}, "PATCH")
    started = time.perf_counter()
    (file,) = fetch(event, ask(event, kind))
    return time.perf_counter() - started, Pdf(file).sizes


def seconds_for_empty_pages(sizes):
    size = "{}pt {}pt".format(*sizes[0])
    html = f"<style>@page {{ size: {size} }} p + p {{ break-before: page }}</style>" + "<p></p>" * len(sizes)
    started = time.perf_counter()
    file = HTML(string=html).write_pdf()
    seconds = time.perf_counter() - started
    assert len(Pdf(file).sizes) == len(sizes)
    return seconds


def seconds_to_both_brackets(event):
    started = time.perf_counter()
    event.advance()
    files = fetch(event, *(ask(event, "bracket", stage=stage) for stage in ("championship", "consolation")))
    seconds = time.perf_counter() - started
    assert all(Pdf(file).sizes for file in files)
    return seconds


def peak_megabytes(pid):
    """Only Linux tells."""
    status = Path(f"/proc/{pid}/status")
    return int(re.search(r"VmHWM:\s*(\d+)", status.read_text())[1]) / 1024 if status.exists() else float("nan")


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
            ("147 team cards", hall, "team-cards", 3),
            ("73 score sheets", hall, "score-sheets", 1.5),
            ("750 score sheets", Event(api, 1500, stages=ONE_ROUND).advance(), "score-sheets", 12),
            ("256-team bracket", Event(api, 256, stages=KNOCKOUT).finish(), "bracket", 2),
        ]
        qualified = [Event(api, 147).play_rounds(5) for _ in range(RUNS)]
        print(f"{platform.machine()}, {os.cpu_count()} cores, load {os.getloadavg()[0]:.1f}")
        phone, is_missed = Phone(hall), False
        (worker,) = supervised_workers(server)
        phone.start()
        time.sleep(SECONDS_AT_REST)
        at_rest = len(phone.times)
        runs = [[seconds_to_make(event, kind, names) for _ in range(RUNS)] for _, event, kind, _ in cases]
        while_printing = phone.times[at_rest:]
        closing = median(map(seconds_to_both_brackets, qualified))
        assert phone.is_alive()
        phone.stopping.set()
        phone.join()
        for (name, *_, target), own in zip(cases, runs, strict=True):
            seconds, floor = median(each for each, _ in own), median(seconds_for_empty_pages(each) for _, each in own)
            print(f"{name}: {seconds:.2f} s, {seconds / floor:.1f} times the floor of {floor:.2f} s")
            is_missed |= seconds > target
        print(f"From closing qualifying to both brackets: {closing:.2f} s")
        print(f"The worker’s peak memory: {(megabytes := peak_megabytes(worker)):.0f} MB")
    report_hands("with nothing printing", phone.times[:at_rest])
    slow_hand = report_hands("while printing", while_printing)
    return int(
        is_missed or closing > MOST_SECONDS_TO_BRACKETS or megabytes > MOST_MEGABYTES or slow_hand > MOST_HAND_MS
    )


if __name__ == "__main__":
    sys.exit(main())
