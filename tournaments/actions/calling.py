"""Calling matches to tables as teams and tables come free."""

from collections import defaultdict
from itertools import groupby
from uuid import UUID

from django.db.models import Q, prefetch_related_objects

from tournaments.actions.acting import Act
from tournaments.actions.rows import update_rows
from tournaments.actions.seating import seat_players
from tournaments.actions.tables import fixed_tables, spare_tables
from tournaments.formats.resolver import Presence
from tournaments.models import Location, Match, Round, Slot, Table
from tournaments.queries.steps import CAN_BE_CALLED


def call_matches(act: Act) -> None:
    due = [] if act.tournament.is_calling_paused else _due(act)
    if not due:
        return
    taken = set(act.tournament.matches.filter(location=Location.TABLE).values_list("table", flat=True))
    fixed = fixed_tables(act)
    called = []
    for _, in_round in groupby(due, key=lambda match: match.round.number):
        called += _place(act, list(in_round), fixed, taken)
    seat_players([match for match in called if not match.called_at])
    for match in called:
        match.location, match.called_at, match.version = Location.TABLE, act.now, act.revision
        match.extra_seconds = match.paused_seconds = 0
    update_rows(called, ["table", "location", "called_at", "extra_seconds", "paused_seconds", "version"])
    Round.objects.filter(pk__in={match.round_id for match in called}, started_at=None).update(started_at=act.now)


def _place(act: Act, due: list[Match], fixed: dict[UUID, list[Table]], taken: set[int]) -> list[Match]:
    """A match waits for the table on its teams' cards, or for a fixed table. Any other takes what is free."""
    placed, unplaced = [], []
    for match in due:
        planned = match.table if match.table and match.table.in_use else None
        is_on_the_cards = planned and not match.called_at and not match.stage.is_bracket
        awaited = [planned] if is_on_the_cards else fixed.get(match.pk, [])
        table = next((each for each in awaited or [planned] if each and each.pk not in taken), None)
        if table:
            match.table = table
            taken.add(table.pk)
            placed.append(match)
        elif not awaited:
            unplaced.append(match)
    kept = {table.pk for tables in fixed.values() for table in tables}
    for stage, own in groupby(unplaced, key=lambda match: match.stage):
        matches = list(own)
        for match, table in zip(matches, spare_tables(act, stage, len(matches), taken, kept), strict=False):
            match.table = table
            taken.add(table.pk)
            placed.append(match)
    return placed


def sit_down_again(act: Act, match: Match) -> None:
    """A match that had to leave its table is back there, with its clock, unless it must wait for it or for a team."""
    teams = [entry for slot in match.slots.all() for entry in slot.entries]
    live = Slot.objects.filter(match__tournament=act.tournament, match__location=Location.TABLE)
    in_the_way = live.filter(Q(match__table=match.table_id) | Q(entry__in=teams) | Q(partner__in=teams))
    can_sit = not match.needs_table or (match.table_id and not in_the_way.exists())
    match.location, match.version = Location.TABLE if can_sit else Location.WAITING, act.revision
    match.save(update_fields=["location", "version"])


def _due(act: Act) -> list[Match]:
    """Waiting matches whose turn has come and whose teams are known and free, earliest round first."""
    in_turn = act.tournament.matches.filter(CAN_BE_CALLED, location=Location.WAITING)
    # After most results there is none, and the full query takes long to build.
    if not in_turn.exists():
        return []
    known = in_turn.exclude(slots__presence__in=[Presence.UNKNOWN, Presence.NOBODY]).select_related("table")
    if not (waiting := list(known.order_by("round__number", "stage__position", "number"))):
        return []
    prefetch_related_objects(waiting, "round", "stage")
    playing = Slot.objects.filter(match__tournament=act.tournament, match__location=Location.TABLE)
    busy = {entry for pair in playing.values_list("entry", "partner") for entry in pair}
    teams: dict[UUID, set[int]] = defaultdict(set)
    for match_id, *entries in Slot.objects.filter(match__in=waiting).values_list("match", "entry", "partner"):
        teams[match_id].update(filter(None, entries))
    due = []
    for match in waiting:
        if busy.isdisjoint(teams[match.pk]):
            busy |= teams[match.pk]
            due.append(match)
    return due
