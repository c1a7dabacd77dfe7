"""What a key opens, and what a phone shows of its day."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from uuid import UUID

from django.db.models import Count, Max, QuerySet

from tournaments.actors import Actor
from tournaments.keys import read_code
from tournaments.models import Entry, Match, Sheet, Stage, Tournament
from tournaments.queries.matches import MatchView, match_views, matches_of_entry
from tournaments.queries.standings import Row, Standings, standings


@dataclass(frozen=True)
class Standing:
    """A team's line in the standings of the last stage that it has reached."""

    table: Standings
    row: Row


@dataclass(frozen=True)
class PhoneDay:
    """A score sheet's key has no `entry`, and one match. `heard` counts one device's sheets in each match."""

    tournament: Tournament
    entry: Entry | None
    matches: Sequence[MatchView]
    standing: Standing | None
    heard: Mapping[UUID, int]


def entry_with_key(key: str) -> Entry | None:
    return Entry.objects.select_related("tournament").filter(key=key).first() if key.isalnum() else None


def entry_with_code(typed: str) -> Entry | None:
    return Entry.objects.filter(code=read_code(typed)).first()


def match_with_key(key: str) -> Match | None:
    return Match.objects.select_related("tournament").filter(key=key).first() if key.isalnum() else None


def phone_day(phone: Actor, device: str = "") -> PhoneDay:
    matches = match_views(_matches(phone))
    sheets = Sheet.objects.filter(match__in=[match.id for match in matches], device=device).order_by()
    heard = dict(sheets.values_list("match").annotate(Count("pk"))) if device else {}
    standing = _standing(phone.entry) if phone.entry else None
    return PhoneDay(_tournament(phone), phone.entry, matches, standing, heard)


def phone_day_version(phone: Actor) -> int:
    """Unmoved by a hand in mid-game at any other table."""
    own = _matches(phone).aggregate(latest=Max("version"))["latest"] or 0
    return max(own, _tournament(phone).standings_version)


def _tournament(phone: Actor) -> Tournament:
    holder = phone.entry or phone.match
    assert holder
    return holder.tournament


def _matches(phone: Actor) -> QuerySet[Match]:
    if phone.entry:
        return matches_of_entry(phone.entry.pk)
    assert phone.match
    return Match.objects.filter(pk=phone.match.pk)


def _standing(entry: Entry) -> Standing | None:
    stage = Stage.objects.filter(entrants__entry=entry).last()
    if stage is None:
        return None
    table = _shared_standings(stage, entry.tournament.uuid, entry.tournament.standings_version)
    row = table.row_of(entry.pk)
    return Standing(table, row) if row else None


@lru_cache(maxsize=32)
def _shared_standings(stage: Stage, event: UUID, version: int) -> Standings:
    """Each result sends every phone in the hall for the same standings, so they are worked out once."""
    return standings(stage)
