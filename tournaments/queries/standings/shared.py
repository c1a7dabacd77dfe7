"""Standings worked out once for every phone and public page, since each result sends them all for the same ones."""

import threading
import time
from dataclasses import dataclass

from tournaments.models import Stage, Tournament
from tournaments.queries import often
from tournaments.queries.standings import standings_of
from tournaments.queries.standings.field import Field, caught_up, read_field
from tournaments.queries.standings.tables import Standings
from tournaments.turns import out_of_turn

MOST_KEPT = 32
# In a larger field than this, results arrive faster than the standings should be worked out.
LARGEST_FIELD_KEPT_EXACT = 300
TEAMS_FOR_A_SECOND_OF_REST = 600


@dataclass(frozen=True)
class Shared:
    """`version` is the event's `standings_version` when they were made."""

    table: Standings
    field: Field
    version: int
    made_at: float


_kept: dict[object, Shared] = {}
_working = threading.Lock()


def shared_standings(stage: Stage, tournament: Tournament, *, exact: bool = False) -> Shared:
    """In a very large field they can be some seconds behind, unless `exact`."""
    key = tournament.uuid, stage.pk
    if (shared := _kept.get(key)) and _will_do(shared, tournament, exact, is_being_made=_working.locked()):
        return shared
    with out_of_turn(), _working:
        if key in _kept and _kept[key].version > tournament.standings_version:
            # Either another request has got ahead of this one, or a backup was restored.
            tournament = often.tournament.first(tournament.pk) or tournament
        if (shared := _kept.get(key)) and _will_do(shared, tournament, exact):
            return shared
        if shared and _lacks_only_results(shared, tournament):
            field = caught_up(shared.field, shared.version)
        else:
            field = read_field(often.stages.first([stage.pk]) or stage)
        shared = Shared(standings_of(field), field, tournament.standings_version, time.monotonic())
        if key not in _kept and len(_kept) >= MOST_KEPT:
            _kept.clear()
        _kept[key] = shared
        return shared


def _lacks_only_results(shared: Shared, tournament: Tournament) -> bool:
    return tournament.notice_version <= shared.version <= tournament.standings_version


def _will_do(shared: Shared, tournament: Tournament, exact: bool, *, is_being_made: bool = False) -> bool:
    if shared.version == tournament.standings_version:
        return True
    rest = _rest(shared.field)
    is_resting = rest > 0 and (is_being_made or time.monotonic() < shared.made_at + rest)
    return is_resting and not exact and _lacks_only_results(shared, tournament)


def _rest(field: Field) -> float:
    teams = len(field.entrants)
    return teams / TEAMS_FOR_A_SECOND_OF_REST if teams > LARGEST_FIELD_KEPT_EXACT else 0


def current_standings(stage: Stage, tournament: Tournament) -> Standings:
    """For showing. An action reads its own, since it may yet be rolled back."""
    return shared_standings(stage, tournament, exact=True).table
