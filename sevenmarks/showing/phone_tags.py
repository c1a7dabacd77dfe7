"""A phone's ETag says what it was shown and when, so that any node can judge it with no query of its own.

A phone is told at once of its own matches and of the desk's notices. Other tables' results only move its rank, which
in a large field is refreshed more slowly: otherwise every result would send every phone in the hall to ask again.
"""

import random
from dataclasses import astuple, dataclass
from hashlib import blake2b
from hmac import compare_digest

from django.conf import settings

from tournaments.actors import Actor
from tournaments.models import OVER, Tournament
from tournaments.queries.database import database_life
from tournaments.queries.phones import PhoneDay

TEAMS_FOR_A_SECOND_OF_RANK = 10
SECONDS_FOR_OWN_RESULT = 3
LONG_ENOUGH = 600
USUAL_POLL_SECONDS, LONGEST_POLL_SECONDS, TEAMS_FOR_A_SECOND_OF_POLL = 2.0, 4.0, 375


@dataclass(frozen=True)
class Tag:
    """`holder` is the id of the entry or the match that the key belongs to."""

    tournament_id: int
    revision: int
    ranks_version: int
    rank_good_until: int
    holder: str

    def written_for(self, authorization: str) -> str:
        facts = ".".join(map(str, astuple(self)))
        return f'W/"{facts}.{_signature(facts, authorization, database_life())}"'

    @staticmethod
    def read(header: str, authorization: str, life: str) -> "Tag | None":
        """None also for one that was written in another `life` of the database."""
        facts, _, signature = header.removeprefix('W/"').removesuffix('"').rpartition(".")
        if not (signature.isascii() and compare_digest(signature, _signature(facts, authorization, life))):
            return None
        tournament_id, revision, ranks_version, until, holder = facts.split(".")
        return Tag(int(tournament_id), int(revision), int(ranks_version), int(until), holder)

    def misses_play(self, tournament: Tournament, own_version: int) -> bool:
        """`own_version` is the revision at which the holder's matches last changed."""
        return not max(own_version, tournament.notice_version) <= self.revision <= tournament.revision

    def misses_rank(self, tournament: Tournament, now: float) -> bool:
        return self.ranks_version != tournament.ranks_version and now >= self.rank_good_until


def tag_of(phone: Actor, day: PhoneDay, now: float) -> Tag:
    holder, tournament, standing = phone.entry or phone.match, day.tournament, day.standing
    assert holder
    version = standing.version if standing else tournament.standings_version
    # Spread out, or every phone would ask again in the same second. A score sheet's key has no rank to refresh.
    seconds = (
        len(standing.table.rows) // TEAMS_FOR_A_SECOND_OF_RANK * random.uniform(0.5, 1) if standing else LONG_ENOUGH
    )
    if any(match.progress in OVER and match.version > version for match in day.matches):
        seconds = min(seconds, SECONDS_FOR_OWN_RESULT)
    return Tag(
        tournament.pk, tournament.revision, version + tournament.prospects_version, int(now + seconds), str(holder.pk)
    )


def seconds_between_polls(day: PhoneDay) -> float:
    """In a very large field phones ask less often, or answering them all would leave no time for their hands."""
    teams = len(day.standing.table.rows) if day.standing else 0
    return min(max(USUAL_POLL_SECONDS, round(teams / TEAMS_FOR_A_SECOND_OF_POLL, 1)), LONGEST_POLL_SECONDS)


def _signature(facts: str, authorization: str, life: str) -> str:
    signed = f"{settings.SECRET_KEY} {life} {authorization} {facts}"
    return blake2b(signed.encode(errors="replace"), digest_size=10, person=b"phone tag").hexdigest()
