"""People and teams as they are typed or read from a list, before anything is stored."""

from dataclasses import dataclass
from uuid import UUID

from players.names import team_name

LONGEST_NAME = 80
LONGEST_TEAM_NAME = 2 * LONGEST_NAME + 3
LONGEST_PHONE = 40


@dataclass(frozen=True)
class Person:
    """`roster_id` or `is_new` says who is meant, where someone has chosen. Otherwise the name and details do."""

    name: str
    hometown: str = ""
    phone: str = ""
    email: str = ""
    roster_id: int | None = None
    is_new: bool = False
    # From an event's file, for a player who turns out to be new here.
    uuid: UUID | None = None


@dataclass(frozen=True)
class NewTeam:
    """A team with no name of its own goes by its players' surnames."""

    players: tuple[Person, ...]
    name: str = ""
    seed: int | None = None

    @property
    def shown_name(self) -> str:
        return self.name or team_name(person.name for person in self.players)


@dataclass(frozen=True)
class ListedPlayer:
    """One player alone. `pot` is for a hat that takes a partner from each of two."""

    person: Person
    pot: int = 1
    seed: int | None = None


@dataclass(frozen=True)
class ListedTeam:
    """An entry as it stands in a list, from `row` on. `paid` has its filled cells in the “Paid” column."""

    row: int
    team: NewTeam
    is_withdrawn: bool = False
    pot: int = 1
    paid: tuple[str, ...] = ()
