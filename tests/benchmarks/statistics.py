"""How long statistics, career and season pages take, on a club with 100 events and over 500,000 hands.

A real server on loopback. Each request has an address of its own, so none is answered from the page cache.
Exits with 1 if the target is missed.
"""

import os
import platform
import sys
import tempfile
import time
from http.client import HTTPConnection
from pathlib import Path
from statistics import median

import django

from tests.support.server import Server

EVENTS, TEAMS, RUNS, MOST_MS = 100, 147, 15, 100


def pages_of_a_big_club():
    # Imported late, once the settings can name the server's data folder.
    from tests.benchmarks.big_club import build_club
    from tournaments.models import Hand

    event, season, champion = build_club(EVENTS, TEAMS)
    winners, other = (event.finishes.filter(place=place).first() for place in (1, 2))
    print(f"{EVENTS} events of {TEAMS} teams, {Hand.objects.count():,} hands")
    return {
        "A best-of-three match": f"/e/{event.slug}/matches/{event.matches.filter(best_of=3).first().pk}/?",
        "The winning team": f"/e/{event.slug}/teams/{winners.entry.number}/statistics/?",
        "An event": f"/e/{event.slug}/statistics/?",
        f"A career of {other.player.finishes.count()} events": f"/players/{other.player_id}/?",
        f"A career of {EVENTS} events, all won": f"/players/{champion.pk}/?",
        "That player’s statistics": f"/players/{champion.pk}/statistics/?",
        "That player’s opponents": f"/players/{champion.pk}/opponents/?",
        "A search for a player": "/players/?q=a&",
        f"A season of {EVENTS} events": f"/seasons/{season.pk}/?",
    }


def milliseconds(connection, path):
    started = time.perf_counter()
    connection.request("GET", path)
    response = connection.getresponse()
    assert (response.status, b"</html>" in response.read()) == (200, True)
    return 1000 * (time.perf_counter() - started)


def main():
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder)) as server:
        os.environ.pop("DATABASE_URL", None)
        os.environ.update(server.environment, DJANGO_SETTINGS_MODULE="sevenmarks.settings")
        django.setup()
        pages, connection, slowest = pages_of_a_big_club(), HTTPConnection("127.0.0.1", server.port), 0
        print(f"{platform.machine()}, {os.cpu_count()} cores, load {os.getloadavg()[0]:.1f}")
        for name, path in pages.items():
            times = [milliseconds(connection, f"{path}run={run}") for run in range(RUNS)]
            print(f"{name}: median {median(times):.0f} ms, fastest {min(times):.0f}, slowest {max(times):.0f}")
            slowest = max(slowest, median(times))
    return int(slowest > MOST_MS)


if __name__ == "__main__":
    sys.exit(main())
