"""Standings worked out once for every phone and public page, since each result sends them all for the same ones."""

import threading
import time
from dataclasses import dataclass

from tournaments.models import Stage, Tournament
from tournaments.queries import often
from tournaments.queries.prepared import first
from tournaments.queries.standings import standings_of
from tournaments.queries.standings.field import Field, caught_up, read_field
from tournaments.queries.standings.tables import Standings

MOST_KEPT = 32
# In a larger field than this, results arrive faster than the standings should be worked out.
LARGEST_FIELD_KEPT_EXACT = 300
TEAMS_FOR_A_SECOND_OF_REST = 1000


@dataclass(frozen=True)
class Shared:
    """`version` is the event's `standings_version` when they were made."""

    table: Standings
    field: Field
    version: int
    rests_until: float


_kept: dict[object, Shared] = {}
_working = threading.Lock()


def shared_standings(stage: Stage, tournament: Tournament, *, exact: bool = False) -> Shared:
    """In a very large field they can be a second or two behind, unless `exact`."""
    key = tournament.uuid, stage.pk
    if (shared := _kept.get(key)) and _will_do(shared, tournament, exact):
        return shared
    with _working:
        if key in _kept and _kept[key].version > tournament.standings_version:
            # Either another request has got ahead of this one, or a backup was restored.
            tournament = first(often.tournament(tournament.pk)) or tournament
        if (shared := _kept.get(key)) and _will_do(shared, tournament, exact):
            return shared
        if shared and _lacks_only_results(shared, tournament):
            field = caught_up(shared.field, shared.version)
        else:
            field = read_field(first(often.stages([stage.pk])) or stage)
        teams = len(field.entrants)
        rest = teams / TEAMS_FOR_A_SECOND_OF_REST if teams > LARGEST_FIELD_KEPT_EXACT else 0
        shared = Shared(standings_of(field), field, tournament.standings_version, time.monotonic() + rest)
        if key not in _kept and len(_kept) >= MOST_KEPT:
            _kept.clear()
        _kept[key] = shared
        return shared


def _lacks_only_results(shared: Shared, tournament: Tournament) -> bool:
    return tournament.notice_version <= shared.version <= tournament.standings_version


def _will_do(shared: Shared, tournament: Tournament, exact: bool) -> bool:
    is_resting = _lacks_only_results(shared, tournament) and time.monotonic() < shared.rests_until
    return shared.version == tournament.standings_version or (is_resting and not exact)


def current_standings(stage: Stage, tournament: Tournament) -> Standings:
    """For showing. An action reads its own, since it may yet be rolled back."""
    return shared_standings(stage, tournament, exact=True).table
