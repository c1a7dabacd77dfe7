"""What a key opens, and what a phone shows of its day."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple
from uuid import UUID

from tournaments.actors import Actor
from tournaments.keys import CODE_LENGTH, CODE_LETTERS
from tournaments.models import Entry, Match, Tournament
from tournaments.queries import often
from tournaments.queries.standings import Row, Standings
from tournaments.queries.standings.shared import shared_standings


@dataclass(frozen=True)
class Standing:
    """A team's line in the standings of the last stage that it has reached."""

    table: Standings
    row: Row
    version: int
    tournament: Tournament


class MatchVersion(NamedTuple):
    """Enough of a match to tell whether it must be read."""

    id: UUID
    version: int
    progress: str


@dataclass(frozen=True)
class PhoneDay:
    """A score sheet's key has no `entry`, and one match. `heard` counts one device's sheets in each match."""

    tournament: Tournament
    entry: Entry | None
    matches: Sequence[MatchVersion]
    standing: Standing | None
    heard: Mapping[UUID, int]


def entry_with_key(key: str) -> Entry | None:
    return often.entry_with_key.first(key) if key.isalnum() else None


def entries_by_code(number: int, start: str) -> list[Entry]:
    """In any event: those with this number whose codes begin so."""
    first, last = (start.ljust(CODE_LENGTH, letter) for letter in (CODE_LETTERS[0], CODE_LETTERS[-1]))
    return list(Entry.objects.filter(number=number, code__range=(first, last), code__startswith=start))


def match_with_key(key: str) -> Match | None:
    return often.match_with_key.first(key) if key.isalnum() else None


def phone_matches(phone: Actor) -> list[MatchVersion]:
    if phone.entry:
        return list(map(MatchVersion._make, often.versions_of_entrys_matches(phone.entry.pk)))
    assert phone.match
    return [MatchVersion(phone.match.pk, phone.match.version, phone.match.progress)]


def phone_day(phone: Actor, device: str = "", rows: Sequence[MatchVersion] | None = None) -> PhoneDay:
    matches = phone_matches(phone) if rows is None else rows
    heard = dict(often.sheets_heard([match.id for match in matches], device)) if device else {}
    standing = _standing(phone.entry) if phone.entry else None
    return PhoneDay(tournament_of(phone), phone.entry, matches, standing, heard)


def tournament_of(phone: Actor) -> Tournament:
    holder = phone.entry or phone.match
    assert holder
    return holder.tournament


def _standing(entry: Entry) -> Standing | None:
    stage = often.last_stage_of.first(entry.pk)
    if stage is None:
        return None
    shared = shared_standings(stage, entry.tournament)
    row = shared.table.row_of(entry.pk)
    return Standing(shared.table, row, shared.version, entry.tournament) if row else None
