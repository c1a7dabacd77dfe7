"""Standings worked out once for every phone and public page, since each result sends them all for the same ones."""

import threading
import time
from dataclasses import dataclass

from tournaments.models import Stage, Tournament
from tournaments.queries.standings import Standings, standings

MOST_KEPT = 32
# In a larger field than this, results arrive faster than the standings should be worked out.
LARGEST_FIELD_KEPT_EXACT = 300
TEAMS_FOR_A_SECOND_OF_REST = 500


@dataclass(frozen=True)
class Shared:
    table: Standings
    version: int
    rests_until: float


_kept: dict[object, Shared] = {}
_working = threading.Lock()


def shared_standings(stage: Stage, tournament: Tournament, *, exact: bool = False) -> Shared:
    """`version` says how current they are: in a very large field they can be some seconds behind, unless `exact`."""
    key = tournament.uuid, stage.pk
    if (shared := _kept.get(key)) and _will_do(shared, tournament, exact):
        return shared
    with _working:
        if (shared := _kept.get(key)) and _will_do(shared, tournament, exact):
            return shared
        table = standings(stage)
        teams = len(table.rows)
        rest = teams / TEAMS_FOR_A_SECOND_OF_REST if teams > LARGEST_FIELD_KEPT_EXACT else 0
        shared = Shared(table, tournament.standings_version, time.monotonic() + rest)
        if len(_kept) >= MOST_KEPT:
            _kept.clear()
        _kept[key] = shared
        return shared


def _will_do(shared: Shared, tournament: Tournament, exact: bool) -> bool:
    is_resting = shared.version >= tournament.notice_version and time.monotonic() < shared.rests_until
    return shared.version == tournament.standings_version or (is_resting and not exact)
