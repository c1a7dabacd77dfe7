"""What each column holds, and how a header row says so."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

from players.entry_lists.errors import UnreadableList
from players.entry_lists.rows import Row
from players.names import fold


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
WHOSE = {
    0: {"1", "one", "a", "1st", "p1", "your", "captain", "captains"},
    1: {"2", "two", "b", "2nd", "second", "p2", "teammate", "teammates", "mate", "spouse"},
}
PERSON_WORDS = {
    "player", "players", "partner", "partners", "member", "members", "name", "full", "p1", "p2", "captain", "captains",
    "teammate", "teammates", "mate", "spouse", "entrant", "participant", "contestant", "competitor", "person",
    "registrant", "attendee",
}  # fmt: skip
FIRST_WORDS, LAST_WORDS = {"first", "firstname", "given", "fname"}, {"last", "lastname", "surname", "family", "lname"}
FILLER = {"of", "the", "s", "is", "what", "whats", "who", "no", "team", "and", "please", "enter", "domino", "42"}
NAME_WORDS = PERSON_WORDS | FIRST_WORDS | LAST_WORDS | FILLER | WHOSE[0] | WHOSE[1]
DETAIL_WORDS = {
    Holds.EMAIL: {"email", "mail"},
    Holds.PHONE: {"phone", "telephone", "cell", "mobile", "tel"},
    Holds.HOMETOWN: {"hometown", "town", "city"},
    Holds.SEED: {"seed", "seeding"},
}
WHOLE_HEADINGS = {
    Holds.TEAM_NAME: {"team", "team name", "teamname", "name of team", "teams", "your team name"},
    Holds.BOTH_NAMES: {
        *("players", "partners", "names", "player names", "players names", "partnership", "pair", "members"),
        *("team members", "entrants", "participants"),
    },
    Holds.NUMBER: {"number", "no", "team number", "team no", "team id", "entry", "entry number", "pair number"},
    Holds.HOMETOWN: {"from"},
    Holds.POT: {"pot"},
    Holds.WITHDRAWN: {"withdrawn"},
    Holds.PAID: {"paid", "fee paid", "entry fee paid", "amount paid"},
}
NAMES = (Holds.NAME, Holds.FIRST_NAME, Holds.LAST_NAME)
EACH_PLAYERS = (*NAMES, Holds.HOMETOWN, Holds.PHONE, Holds.EMAIL)
SHARED_CELLS: list[Role] = [(Holds.BOTH_NAMES, None), (Holds.NAME, 0), (Holds.TEAM_NAME, None)]
LONGEST_HEADING = 80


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


def read_header(row: Row) -> Columns:
    found: dict[Holds, list[tuple[int, int | None, bool]]] = defaultdict(list)
    for index, heading in enumerate(row.cells):
        words = _words(heading)
        if holds := _what(words):
            whose = next((player for player, signs in WHOSE.items() if signs & set(words)), None)
            is_partner = bool({"partner", "partners"} & set(words))
            if whose == 0 and "your" in words and (is_partner or WHOSE[1] & set(words)):
                whose = 1
            found[holds].append((index, 0 if words[:1] == ["first"] and holds is Holds.NAME else whose, is_partner))
    places: dict[Role, int] = {}
    for holds, columns in found.items():
        # Headings that say whose they are choose first, and the rest take what is left.
        for index, whose, is_partner in sorted(columns, key=lambda column: (column[1] is None, not column[2])):
            choices: list[int | None] = [None] if holds is Holds.HOMETOWN and len(columns) == 1 else [0, 1]
            if holds not in EACH_PLAYERS:
                choices = [None]
            elif whose is not None:
                choices = [whose]
            elif is_partner:
                choices = [0, 1] if all(column[2] for column in columns) and len(columns) > 1 else [1]
            elif holds in (Holds.PHONE, Holds.EMAIL) and not _all_alike(row, columns):
                # “Home phone” and “Cell phone” are one person's.
                choices = [0]
            if free := [each for each in choices if (holds, each) not in places]:
                places[holds, free[0]] = index
            elif _words(row.cells[index]) == ["name"]:
                places.setdefault((Holds.TEAM_NAME, None), index)
            elif holds in NAMES:
                raise UnreadableList(
                    f"Row {row.number}: “{row.cells[index]}” is one name column too many; a team has two players."
                )
    return Columns(places)


def _all_alike(row: Row, columns: Sequence[tuple[int, int | None, bool]]) -> bool:
    return len({fold(row.cells[index]) for index, *_ in columns}) == 1


def _words(heading: str) -> list[str]:
    """“Player1Name” and “player_1_name” read like “Player 1 name”."""
    plain = re.sub(r"\((?!(?:first|last)\)).*?\)", " ", heading[:LONGEST_HEADING], flags=re.IGNORECASE)
    return fold(re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[a-zA-Z]{2})(?=\d)|(?<=\d)(?=[A-Z])|[_./&]", " ", plain)).split()


def _what(words: list[str]) -> Holds | None:
    present = set(words)
    for holds, headings in WHOLE_HEADINGS.items():
        if " ".join(words) in headings:
            return holds
    for holds, signs in DETAIL_WORDS.items():
        if present & signs:
            return holds
    # “First time?” and “Last year” name nobody.
    if not present <= NAME_WORDS:
        return None
    # “First player” and “First partner’s last name” say who, and not which part of the name.
    says_who = len(words) > 1 and words[0] == "first" and words[1] in PERSON_WORDS - {"name"}
    is_first, is_last = bool(set(words[says_who:]) & FIRST_WORDS), bool(present & LAST_WORDS)
    if is_first != is_last:
        return Holds.FIRST_NAME if is_first else Holds.LAST_NAME
    return Holds.NAME if present & PERSON_WORDS else None
