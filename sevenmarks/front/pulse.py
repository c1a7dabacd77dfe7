"""What this process last saw of each event: enough to tell that nothing has changed, at almost no cost."""

import threading
import time
from dataclasses import dataclass, field

from tournaments.models import Tournament
from tournaments.queries import often
from tournaments.queries.database import database_life

# How late a change made by another process can be noticed. This process's own are noticed at once.
LONGEST_WAIT_SECONDS = 0.25
MOST_EVENTS = 200


@dataclass
class Pulse:
    """`changed` has the revision at which each match, and each entry's matches, last changed after `since`."""

    tournament: Tournament
    since: int
    taken: tuple[float, int]
    changed: dict[str, int] = field(default_factory=dict)


class Pulses:
    def __init__(self) -> None:
        self.writes, self.database_life = 0, ""
        self._known: dict[int, Pulse] = {}
        self._lock = threading.Lock()

    def of(self, tournament_id: int) -> Pulse | None:
        if pulse := self.if_fresh(tournament_id):
            return pulse
        with self._lock:
            return self.if_fresh(tournament_id) or self._take(tournament_id, self._known.get(tournament_id))

    def if_fresh(self, tournament_id: int) -> Pulse | None:
        if (pulse := self._known.get(tournament_id)) is None:
            return None
        at, writes = pulse.taken
        return pulse if writes == self.writes and time.monotonic() - at < LONGEST_WAIT_SECONDS else None

    def _take(self, tournament_id: int, earlier: Pulse | None) -> Pulse | None:
        taken, self.database_life = (time.monotonic(), self.writes), database_life()
        tournament = often.tournament.first(tournament_id)
        if len(self._known) > MOST_EVENTS:
            self._known.clear()
        if tournament is None:
            return None
        # Nothing from before a notice matters, since a notice outdates every phone.
        pulse = Pulse(tournament, tournament.notice_version, taken)
        seen = pulse.since
        if earlier and earlier.since == pulse.since and earlier.tournament.revision <= tournament.revision:
            pulse.changed, seen = earlier.changed, earlier.tournament.revision
        for version, *holders in often.slots_changed_since(tournament_id, seen) if seen < tournament.revision else ():
            for holder in map(str, filter(None, holders)):
                pulse.changed[holder] = max(version, pulse.changed.get(holder, 0))
        self._known[tournament_id] = pulse
        return pulse
