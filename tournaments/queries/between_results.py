"""What the floor shows that no hand in mid-game can change, worked out once for each result."""

from dataclasses import dataclass

from django.core.cache import cache

from tournaments.models import Tournament
from tournaments.queries.attention import Item, lasting_concerns
from tournaments.queries.database import database_life
from tournaments.queries.forecast import Basis, basis_of
from tournaments.queries.places import final_places
from tournaments.queries.standings import Standings
from tournaments.queries.steps import Step, early_starts, next_steps


@dataclass(frozen=True)
class Lasting:
    concerns: list[Item]
    basis: Basis
    steps: list[Step]
    early_starts: list[Step]
    places: list[Standings]


def lasting(tournament: Tournament) -> Lasting:
    """For showing. An action reads its own, since it may yet be rolled back."""
    key, version = f"lasting/{tournament.uuid}", (database_life(), tournament.standings_version)
    known, kept = cache.get(key, (None, None))
    if known == version and isinstance(kept, Lasting):
        return kept
    steps = next_steps(tournament)
    early = [] if steps else early_starts(tournament)
    fresh = Lasting(lasting_concerns(tournament), basis_of(tournament), steps, early, final_places(tournament))
    cache.set(key, (version, fresh))
    return fresh
