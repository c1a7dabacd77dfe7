"""The rows that are read on every hand and every poll. Each is tested against the ORM, on both databases."""

from collections import Counter
from typing import Any
from uuid import UUID

from tournaments.models import Entry, Flag, Game, Match, Round, Sheet, Slot, Stage, Tournament
from tournaments.queries.sql import Lookup, as_uuid, fetch

tournament = Lookup(Tournament, "WHERE it.id = {}")
tournament_with_slug = Lookup(Tournament, "WHERE it.slug = {}")
entry_with_key = Lookup(Entry, "WHERE it.key = {}", "tournament")
match_with_key = Lookup(Match, "WHERE it.key = {}", "tournament")
match_in_event = Lookup(Match, "WHERE it.id = {}", "tournament")
match_in_round = Lookup(Match, "WHERE it.id = {}", "stage", "round", "table")
matches_at_tables = Lookup(Match, "WHERE it.id IN ({})", "table")
matches_to_come = Lookup(Match, "WHERE it.stage_id = {} AND it.location != 'left' ORDER BY it.number")
stages = Lookup(Stage, "WHERE it.id IN ({})")
rounds = Lookup(Round, "WHERE it.id IN ({})")
slots = Lookup(Slot, "WHERE it.match_id IN ({})")
games = Lookup(Game, "WHERE it.match_id IN ({}) ORDER BY it.number", "sheet")
raised_flags = Lookup(Flag, "WHERE it.match_id IN ({}) AND it.lowered_at IS NULL ORDER BY it.raised_at")
sheet = Lookup(Sheet, "WHERE it.id = {}")
sheets_of_game = Lookup(Sheet, "WHERE match_id = {} AND sitting = {} AND game_number = {} ORDER BY revision")
accepted_from = Lookup(Sheet, "WHERE match_id = {} AND based_on = {} AND verdict = 'accepted' ORDER BY revision")
last_stage_of = Lookup(
    Stage, "JOIN tournaments_entrant e ON e.stage_id = it.id WHERE e.entry_id = {} ORDER BY it.position DESC LIMIT 1"
)
VERSIONS_OF_MATCHES = """
    SELECT m.id, m.version, m.progress FROM tournaments_match m
    JOIN tournaments_stage s ON s.id = m.stage_id JOIN tournaments_round r ON r.id = m.round_id
    WHERE m.id IN (SELECT match_id FROM tournaments_slot WHERE entry_id = {} OR partner_id = {})
    ORDER BY s.position, r.number, m.number"""
MEMBERS = """
    SELECT e.id, e.number, e.name, e.withdrawn_in, e.is_disqualified, e.fixed_table, e.distinction, p.name, p.hometown
    FROM tournaments_member m JOIN tournaments_entry e ON e.id = m.entry_id JOIN players_player p ON p.id = m.player_id
    WHERE {which} ORDER BY e.number, m.position"""
HEARD = "SELECT match_id FROM tournaments_sheet WHERE match_id IN ({}) AND device = {} AND NOT is_held_over"
ROLES = """
    SELECT role FROM tournaments_membership
    WHERE user_id = {} AND (tournament_id = {} OR (tournament_id IS NULL AND club_id = {}))"""
QUEUED = "SELECT 1 FROM tournaments_job WHERE task = {} AND status = 'queued' LIMIT 1"
CHANGED_SLOTS = """
    SELECT m.version, m.id, s.entry_id, s.partner_id FROM tournaments_slot s
    JOIN tournaments_match m ON m.id = s.match_id WHERE m.tournament_id = {} AND m.version > {}"""


def slots_changed_since(tournament_id: int, revision: int) -> list[tuple[int, UUID, int | None, int | None]]:
    rows = fetch(CHANGED_SLOTS, tournament_id, revision)
    return [(version, as_uuid(match), entry, partner) for version, match, entry, partner in rows]


def versions_of_entrys_matches(entry_id: int) -> list[tuple[UUID, int, str]]:
    rows = fetch(VERSIONS_OF_MATCHES, entry_id, entry_id)
    return [(as_uuid(pk), version, progress) for pk, version, progress in rows]


def sheets_heard(match_ids: list[UUID], device: str) -> Counter[UUID]:
    return Counter(as_uuid(pk) for (pk,) in fetch(HEARD, match_ids, device))


def members(tournament_id: int, entry_ids: list[int] | None = None) -> list[tuple[Any, ...]]:
    which = "e.tournament_id = {}" if entry_ids is None else "e.id IN ({})"
    return fetch(MEMBERS.format(which=which), tournament_id if entry_ids is None else entry_ids)


def roles(user_id: int, event: Tournament) -> set[str]:
    return {role for (role,) in fetch(ROLES, user_id, event.pk, event.club_id)}


def has_queued(task: str) -> bool:
    return bool(fetch(QUEUED, task))
