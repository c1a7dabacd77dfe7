"""The whole rehearsal: the entries, the director's steps, and every table that is in play."""

import sys
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from random import Random
from typing import NoReturn

from tqdm import tqdm

from scoring.notation import read_rules
from scoring.notation.fields import Json
from sevenmarks.samples.rehearsal.client import Client, Refused
from sevenmarks.samples.rehearsal.table import IN_PLAY, Table, Traffic
from sevenmarks.samples.teams import sample_teams
from tournaments.formats.presets import PRESETS
from tournaments.formats.sizing import SizedStage, size_stages
from tournaments.formats.stages import read_stages

PHONES_AT_ONCE = 8
SECONDS_BETWEEN_LOOKS = 1.0
PATIENCE_SECONDS = 60
MOST_REFUSALS = 5
# The director got there first, or is still dealing with a table.
NOT_YET = ("tables_out", "no_step", "finished")

# What is being done, and how much of how many is done.


@dataclass(frozen=True)
class Script:
    """`pace` is the seconds that a hand takes, on average."""

    teams: int
    preset: str
    pace: float
    drop_share: float
    seed: int
    takes_steps: bool

    @property
    def stages(self) -> list[SizedStage]:
        preset = PRESETS[self.preset]
        return size_stages(read_stages(preset.stages, read_rules(preset.rules)), self.teams, {})


@dataclass
class _Sitting:
    table: Table
    teams: set[int]
    hands: Iterator[None]
    due: float = 0


class Rehearsal:
    def __init__(self, desk: Client, script: Script) -> None:
        """Creates the tournament."""
        event = {"name": "Rehearsal", "preset": script.preset, "seed": script.seed, "practice": True}
        self.slug: str = desk.post("/tournaments/", event)["slug"]
        self.desk, self.script = desk, script
        self.path = f"/tournaments/{self.slug}"
        self.traffic = Traffic()
        self.expected = sum(held for stage in script.stages for held, _ in stage.outline)
        self.over: set[str] = set()
        self.refusals: Counter[str] = Counter()
        self.sittings: dict[str, _Sitting] = {}

    def enter_teams(self) -> None:
        size = 1 if self.script.stages[0].plan.form.rotates_partners else 2
        teams = sample_teams(self.script.teams, Random(self.script.seed))
        for team in tqdm(teams, "Entering", unit=" teams", file=sys.stdout):
            players = [{"name": each.name, "hometown": each.hometown} for each in team.players[:size]]
            self.desk.post(f"{self.path}/entries/", {"players": players})

    def play(self, bar: "tqdm[NoReturn]") -> int:
        """Gives the number of matches played. Every request is safe to repeat, so it outlasts a restart."""
        self.desk, self.bar = replace(self.desk, patience=PATIENCE_SECONDS), bar
        looked_at, pace = 0.0, Random(self.script.seed)
        with ThreadPoolExecutor(PHONES_AT_ONCE) as phones:
            while True:
                if not self.sittings or time.monotonic() - looked_at > SECONDS_BETWEEN_LOOKS:
                    self._seat_tables()
                    looked_at = time.monotonic()
                if self.sittings:
                    self._play_hands(phones, pace)
                elif self.desk.get(f"{self.path}/")["status"] == "finished":
                    played = len(self.desk.listing(f"{self.path}/matches/", "status=done"))
                    bar.desc, bar.n, bar.total = "Finished", played, played
                    return played
                elif not (self.script.takes_steps and self._take_step()):
                    self._report("Waiting for the desk")
                    time.sleep(SECONDS_BETWEEN_LOOKS)

    def _take_step(self) -> bool:
        try:
            self.desk.post(f"{self.path}/advance/", {"draw_lots": True})
        except Refused as refusal:
            if refusal.code not in NOT_YET:
                raise
            return False
        return True

    def _seat_tables(self) -> None:
        """In a league every match is ready at once, and a team plays one at a time."""
        called = [each for status in IN_PLAY for each in self.desk.listing(f"{self.path}/matches/", f"status={status}")]
        busy = {team for sitting in self.sittings.values() for team in sitting.teams}
        keys: dict[int, str] = {}
        for match in called:
            teams = {*match["a"]["entries"], *match["b"]["entries"]}
            if match["id"] not in self.sittings and not teams & busy:
                # Read afresh, since the director may enter a late team or replace a key.
                keys = keys or {each["number"]: each["key"] for each in self.desk.listing(f"{self.path}/entries/")}
                self._seat(match, teams, keys[min(teams)])
                busy |= teams

    def _seat(self, match: Json, teams: set[int], key: str) -> None:
        seed = f"{self.script.seed}/{match['stage']}/{match['number']}"
        table = Table(self.desk.as_team(key), match["id"], seed, self.script.drop_share)
        self.sittings[match["id"]] = _Sitting(table, teams, table.play())

    def _play_hands(self, phones: ThreadPoolExecutor, pace: Random) -> None:
        soonest = min(sitting.due for sitting in self.sittings.values())
        time.sleep(min(SECONDS_BETWEEN_LOOKS, max(0, soonest - time.monotonic())))
        due = [sitting for sitting in self.sittings.values() if sitting.due <= time.monotonic()]
        for sitting, is_over in zip(due, phones.map(lambda each: next(each.hands, True), due), strict=True):
            sitting.due = time.monotonic() + self.script.pace * pace.uniform(0.5, 1.5)
            if is_over:
                self._clear(sitting.table)
        self._report("Playing")

    def _clear(self, table: Table) -> None:
        """A refused table starts again from what the server holds, which mends it unless something is wrong."""
        del self.sittings[table.match_id]
        self.traffic.replies += table.traffic.replies
        self.traffic.dropped += table.traffic.dropped
        if table.is_match_over:
            self.over.add(table.match_id)
        if table.refusal:
            self.refusals[table.match_id] += 1
            if self.refusals[table.match_id] == MOST_REFUSALS:
                raise table.refusal

    def _report(self, doing: str) -> None:
        """A second final or a late entry can take the day past its plan."""
        self.bar.total = max(self.expected, len(self.over | self.sittings.keys()))
        self.bar.update(len(self.over) - self.bar.n)
        if doing != self.bar.desc:
            self.bar.set_description_str(doing)
