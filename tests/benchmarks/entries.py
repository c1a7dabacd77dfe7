"""How long 1,500 teams take to preview and to import, with duplicate checks against a roster of 10,000.

A real server on loopback, from the request to its reply. Each run has a club of its own, and half of the list's
players are returning. Exits with 1 if a target is missed.
"""

import csv
import io
import os
import platform
import sys
import tempfile
import time
from pathlib import Path
from random import Random
from statistics import median

from sevenmarks.samples.teams import sample_teams
from tests.support.events import Event
from tests.support.server import Server
from tests.support.workbooks import workbook

RUNS, MOST_SECONDS = 3, 2
HEADER = ["Player 1", "Player 2", "Hometown", "Phone"]


def as_csv(rows):
    text = io.StringIO()
    csv.writer(text).writerows([HEADER, *rows])
    return text.getvalue().encode()


def seconds_to_import(api, roster, listed):
    assert Event(api, 0).upload(roster).json["created"] == 5000
    event = Event(api, 0)
    started = time.perf_counter()
    assert len(api.upload(f"{event.path}/entries/import/preview/", listed).json["rows"]) == 1501
    previewed, started = time.perf_counter() - started, time.perf_counter()
    reply = event.upload(listed)
    seconds = time.perf_counter() - started
    assert reply.json["created"] == 1500
    assert reply.json["queries"]
    return previewed, seconds


def main():
    rows = [[*(each.name for each in team.players), team.players[0].hometown] for team in sample_teams(5750, Random(1))]
    # A new phone number for every team, so that returning players' blanks are filled in too.
    roster, listed = as_csv(rows[:5000]), [[*row, f"555-{n:04}"] for n, row in enumerate(rows[-1500:])]
    files, is_missed = {"CSV": as_csv(listed), "xlsx": workbook(Entries=[HEADER, *listed])}, False
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder)) as server:
        print(f"{platform.machine()}, {os.cpu_count()} cores, load {os.getloadavg()[0]:.1f}")
        for kind, content in files.items():
            runs = [seconds_to_import(server.organiser(f"{kind}{run}"), roster, content) for run in range(RUNS)]
            for step, times in zip(("Preview", "Import"), zip(*runs, strict=True), strict=True):
                print(f"{step} from {kind}: median {median(times):.2f} s, slowest {max(times):.2f} s", flush=True)
                is_missed |= median(times) > MOST_SECONDS
    return int(is_missed)


if __name__ == "__main__":
    sys.exit(main())
