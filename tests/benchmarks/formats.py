"""How long the slowest draws take, and a result in a large bracket.

Each figure is one whole action, stored and seated, on the usual SQLite file with full syncing.
Exits with 1 if a median misses its target.
"""

import os
import platform
import sys
import time
from functools import partial
from random import Random
from statistics import median
from uuid import uuid4

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from scoring.rules import Rules
from sevenmarks.samples.teams import sample_teams
from sevenmarks.serving.preparing import upgrade_database
from tournaments.actions.accounts import ensure_organiser
from tournaments.actions.advancing import advance
from tournaments.actions.entries import import_entries
from tournaments.actions.events import NewTournament, create_tournament
from tournaments.actions.sheets import Offer, submit_sheet
from tournaments.actors import Actor
from tournaments.formats.stages import read_stages
from tournaments.models import Location, Progress
from tournaments.queries.access import home_club

random = Random(42)


def new_event(actor, teams, *later, **stage):
    stages = read_stages([{"key": "main", **stage}, *later], Rules())
    new = NewTournament("Benchmark", stages, seed=random.getrandbits(32))
    event = create_tournament(home_club(actor.user), new, actor)
    import_entries(event, sample_teams(teams, random), actor)
    return event


def ready(event):
    return list(event.matches.filter(location=Location.TABLE, progress=Progress.UNSCORED).order_by("number"))


def enter_result(actor, match):
    a, b = random.sample([7, random.randrange(7)], 2)
    submit_sheet(match, Offer(uuid4(), 1, {"score": {"a": a, "b": b}}), actor)


def swiss_rounds(actor, teams, rounds):
    """Every round after the first, which is the only one that needs no matching."""
    event = new_event(actor, teams, format="swiss", rounds=rounds)
    advance(event, actor)
    for _ in range(rounds - 1):
        for match in ready(event):
            enter_result(actor, match)
        yield partial(advance, event, actor)


def random_draws(actor, teams):
    for _ in range(3):
        yield partial(advance, new_event(actor, teams, format="random", rounds=5), actor)


def double_elimination_results(actor, teams):
    event = new_event(actor, teams, format="double")
    advance(event, actor)
    while matches := ready(event):
        yield from (partial(enter_result, actor, match) for match in matches)


def cases(actor):
    return [
        ("A Swiss round, 150 teams", 150, swiss_rounds(actor, 150, rounds=7)),
        ("A Swiss round, 1,500 teams", 2000, swiss_rounds(actor, 1500, rounds=4)),
        ("Five random rounds, 1,500 teams", 2000, random_draws(actor, 1500)),
        ("A result in a double elimination of 256", 50, double_elimination_results(actor, 256)),
    ]


def milliseconds(action):
    """On the clock, and on the processor: they differ by the wait for the disk, and for other programs."""
    started = time.perf_counter(), time.process_time()
    action()
    return 1000 * (time.perf_counter() - started[0]), 1000 * (time.process_time() - started[1])


def main():
    upgrade_database()
    print(f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    missed = False
    for name, target, actions in cases(Actor(ensure_organiser("director"))):
        clock, processor = zip(*map(milliseconds, actions), strict=True)
        missed |= median(clock) > target
        print(f"{name}: median {median(clock):,.0f} ms of {len(clock)}, slowest {max(clock):,.0f} ms, ", end="")
        print(f"processor {median(processor):,.0f} ms (target {target:,} ms)", flush=True)
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
