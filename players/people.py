"""People and teams as they are typed or read from a list, before anything is stored."""

from dataclasses import dataclass

LONGEST_NAME = 80
LONGEST_TEAM_NAME = 2 * LONGEST_NAME + 3
LONGEST_PHONE = 40


@dataclass(frozen=True)
class Person:
    name: str
    hometown: str = ""
    phone: str = ""
    email: str = ""


@dataclass(frozen=True)
class NewTeam:
    """A team with no name of its own goes by its players' surnames."""

    players: tuple[Person, ...]
    name: str = ""
    seed: int | None = None


@dataclass(frozen=True)
class ListedPlayer:
    """One player alone. `pot` is for a hat that takes a partner from each of two."""

    person: Person
    pot: int = 1
    seed: int | None = None
