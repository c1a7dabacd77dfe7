"""What each column holds."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

from players.entry_lists.errors import UnreadableList


class Holds(Enum):
    NAME = auto()
    FIRST_NAME = auto()
    LAST_NAME = auto()
    HOMETOWN = auto()
    PHONE = auto()
    EMAIL = auto()
    BOTH_NAMES = auto()
    TEAM_NAME = auto()
    NUMBER = auto()
    SEED = auto()
    POT = auto()
    WITHDRAWN = auto()
    PAID = auto()


# What a column holds, and whether for player 0, player 1, or (None) the whole team.
Role = tuple[Holds, int | None]
# As a director chooses them.
ROLES: dict[str, tuple[Role, str]] = {
    "player1": ((Holds.NAME, 0), "Player 1"),
    "player2": ((Holds.NAME, 1), "Player 2"),
    "both": ((Holds.BOTH_NAMES, None), "Both partners"),
    "first1": ((Holds.FIRST_NAME, 0), "First name 1"),
    "last1": ((Holds.LAST_NAME, 0), "Last name 1"),
    "first2": ((Holds.FIRST_NAME, 1), "First name 2"),
    "last2": ((Holds.LAST_NAME, 1), "Last name 2"),
    "team": ((Holds.TEAM_NAME, None), "Team name"),
    "number": ((Holds.NUMBER, None), "The list’s own number"),
    "hometown": ((Holds.HOMETOWN, None), "Hometown"),
    "hometown1": ((Holds.HOMETOWN, 0), "Hometown 1"),
    "hometown2": ((Holds.HOMETOWN, 1), "Hometown 2"),
    "phone1": ((Holds.PHONE, 0), "Phone 1"),
    "phone2": ((Holds.PHONE, 1), "Phone 2"),
    "email1": ((Holds.EMAIL, 0), "E-mail 1"),
    "email2": ((Holds.EMAIL, 1), "E-mail 2"),
    "seed": ((Holds.SEED, None), "Seed"),
    "withdrawn": ((Holds.WITHDRAWN, None), "Withdrawn"),
    "paid": ((Holds.PAID, None), "Paid"),
}
ROLES_OF_ONE_PLAYER = {
    "player1": "Name",
    "first1": "First name",
    "last1": "Last name",
    "number": "The list’s own number",
    "hometown": "Hometown",
    "phone1": "Phone",
    "email1": "E-mail",
    "seed": "Seed",
    "withdrawn": "Withdrawn",
    "paid": "Paid",
}
NAMES = (Holds.NAME, Holds.FIRST_NAME, Holds.LAST_NAME)
SHARED_CELLS: list[Role] = [(Holds.BOTH_NAMES, None), (Holds.NAME, 0), (Holds.TEAM_NAME, None)]


@dataclass(frozen=True)
class Columns:
    places: dict[Role, int]

    @classmethod
    def chosen(cls, roles: Sequence[str]) -> "Columns":
        """From a key of `ROLES` for each column, or "" for one to leave out."""
        for key in filter(None, roles):
            if roles.count(key) > 1:
                raise UnreadableList(f"Two columns are marked “{ROLES[key][1]}”. Leave one of them out.")
        return cls({ROLES[key][0]: index for index, key in enumerate(roles) if key})

    def roles(self, width: int) -> list[str]:
        keys = {self.places.get(role): key for key, (role, _) in ROLES.items()}
        return [keys.get(index, "") for index in range(width)]

    def shifted(self, by: int) -> "Columns":
        return Columns({role: index + by for role, index in self.places.items()})

    @property
    def telling(self) -> list[int]:
        """Those that say something of an entry. A total may stand under “Paid”."""
        return [index for (holds, _), index in self.places.items() if holds is not Holds.PAID]

    def of(self, holds: Holds, player: int | None = None) -> int | None:
        return self.places.get((holds, player))

    def names(self, player: int) -> bool:
        return any((holds, player) in self.places for holds in NAMES)

    @property
    def has_two_players(self) -> bool:
        return self.names(0) and self.names(1)

    @property
    def name_columns(self) -> list[int]:
        named = [index for (holds, _), index in self.places.items() if holds in (*NAMES, Holds.BOTH_NAMES)]
        return named or ([] if self.shared_cell is None else [self.shared_cell])

    @property
    def shared_cell(self) -> int | None:
        """The column that may hold both partners, where they have none each."""
        return next((self.places[role] for role in SHARED_CELLS if role in self.places), None)
