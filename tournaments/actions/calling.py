"""Calling matches to tables as teams and tables come free."""

from collections import defaultdict
from uuid import UUID

from tournaments.actions.acting import Act
from tournaments.actions.seating import seat_players
from tournaments.actions.tables import spare_tables
from tournaments.formats.resolver import Presence
from tournaments.models import AT_TABLE, Match, MatchStatus, Round, Slot
from tournaments.queries.games import status_at_table
from tournaments.queries.steps import ITS_TURN_HAS_COME


def call_matches(act: Act) -> None:
    due = _due(act)
    if not due:
        return
    taken = set(act.tournament.matches.filter(status__in=AT_TABLE).values_list("table", flat=True))
    called, unplaced = [], []
    for match in due:
        if match.table and match.table.in_use and match.table_id not in taken:
            taken.add(match.table.pk)
            called.append(match)
        else:
            unplaced.append(match)
    for match, table in zip(unplaced, spare_tables(act, len(unplaced), taken), strict=False):
        match.table = table
        called.append(match)
    seat_players([match for match in called if not match.called_at])
    for match in called:
        match.status = status_at_table(match) if match.called_at else MatchStatus.READY
        match.called_at, match.version = act.now, act.revision
    Match.objects.bulk_update(called, ["table", "status", "called_at", "version"])
    Round.objects.filter(pk__in={match.round_id for match in called}, started_at=None).update(started_at=act.now)


def _due(act: Act) -> list[Match]:
    """Waiting matches whose turn has come and whose teams are known and free, earliest round first."""
    waiting = list(
        act.tournament.matches.filter(ITS_TURN_HAS_COME, status=MatchStatus.WAITING)
        .exclude(slots__presence__in=[Presence.UNKNOWN, Presence.NOBODY])
        .select_related("table")
        .order_by("round__number", "stage__position", "number")
    )
    if not waiting:
        return []
    playing = Slot.objects.filter(match__tournament=act.tournament, match__status__in=AT_TABLE)
    busy = {entry for pair in playing.values_list("entry", "partner") for entry in pair}
    teams: dict[UUID, set[int]] = defaultdict(set)
    for slot in Slot.objects.filter(match__in=waiting):
        teams[slot.match_id].update(slot.entries)
    due = []
    for match in waiting:
        if busy.isdisjoint(teams[match.pk]):
            busy |= teams[match.pk]
            due.append(match)
    return due
