"""The prospects that still hold, read once for each version."""

from functools import lru_cache
from typing import NamedTuple
from uuid import UUID

from scoring.cut.needs import Need
from tournaments.models import Prospects, Tournament
from tournaments.queries.database import database_life
from tournaments.queries.standings import Row, Standings


class Prospect(NamedTuple):
    need: Need
    figure: int
    chance: float
    results: int


def prospect_of(row: Row, table: Standings, tournament: Tournament) -> Prospect | None:
    """Other tables' results leave a proof standing. Its own result, or anything that the desk does, may not."""
    if not (tournament.prospects_version and tournament.shows_prospects and table.ranks_may_change):
        return None
    revision, rows = _stored(tournament.uuid, table.stage.pk, tournament.prospects_version, database_life())
    found = rows.get(row.team.id) if revision >= tournament.notice_version else None
    return found if found and (found.results == len(row.record.results) or found.need is Need.NOTHING) else None


@lru_cache(maxsize=64)
def _stored(event: UUID, stage_id: int, version: int, life: str) -> tuple[int, dict[int, Prospect]]:
    stored = Prospects.objects.filter(stage=stage_id).first()
    if stored is None:
        return 0, {}
    return stored.revision, {int(entry): Prospect(Need(need), *rest) for entry, (need, *rest) in stored.rows.items()}
