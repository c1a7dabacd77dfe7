"""What the desk shows that no hand in mid-game can change, worked out once for each result."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar, cast

from django.core.cache import cache

from tournaments.models import Tournament
from tournaments.queries.attention import Item, lasting_concerns
from tournaments.queries.clocks import Clock, round_clock
from tournaments.queries.database import database_life
from tournaments.queries.forecast import Basis, basis_of
from tournaments.queries.places import final_places
from tournaments.queries.standings import Standings
from tournaments.queries.steps import Step, early_starts, next_steps
from tournaments.queries.steps_back import StepBack, steps_back

Found = TypeVar("Found")


@dataclass(frozen=True)
class Lasting:
    concerns: list[Item]
    basis: Basis
    steps: list[Step]
    early_starts: list[Step]
    places: list[Standings]
    steps_back: list[StepBack]


def lasting(tournament: Tournament) -> Lasting:
    return _remembered(tournament, _work_out)


def lasting_clock(tournament: Tournament) -> Clock | None:
    return _remembered(tournament, round_clock)


def _work_out(tournament: Tournament) -> Lasting:
    steps = next_steps(tournament)
    early, places = [] if steps else early_starts(tournament), final_places(tournament)
    return Lasting(lasting_concerns(tournament), basis_of(tournament), steps, early, places, steps_back(tournament))


def _remembered(tournament: Tournament, query: Callable[[Tournament], Found]) -> Found:
    """For showing. An action reads its own, since it may yet be rolled back."""
    key, version = f"{query.__name__}/{tournament.uuid}", (database_life(), tournament.standings_version)
    known, found = cache.get(key, (None, None))
    if known != version:
        cache.set(key, (version, found := query(tournament)))
    return cast(Found, found)
