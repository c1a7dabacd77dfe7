"""Working out from a header row what each column holds."""

import re
from collections import defaultdict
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
    SEED = auto()


WHOSE = {
    0: {"1", "one", "a", "1st", "p1", "your", "captain", "captains"},
    1: {"2", "two", "b", "2nd", "second", "p2", "teammate", "teammates"},
}
PERSON_WORDS = {
    "player", "players", "partner", "partners", "member", "name", "full", "first", "p1", "p2",
    "captain", "captains", "teammate", "teammates",
}  # fmt: skip
FIRST_PLAYER = (["first", "player"], ["first", "partner"])
FILLER = {"of", "the", "s", "is", "what", "who", "no", "team", "and", "last"}
DETAIL_WORDS = {
    Holds.EMAIL: {"email", "mail"},
    Holds.PHONE: {"phone", "telephone", "cell", "mobile", "tel"},
    Holds.HOMETOWN: {"hometown", "town", "city"},
    Holds.SEED: {"seed", "seeding"},
}
WHOLE_HEADINGS = {
    Holds.TEAM_NAME: {"team", "team name", "teamname", "name of team", "teams"},
    Holds.BOTH_NAMES: {"players", "partners", "names", "player names", "players names", "partnership", "pair"},
}
NAMES = (Holds.NAME, Holds.FIRST_NAME, Holds.LAST_NAME)


@dataclass(frozen=True)
class Columns:
    """The column of each thing, for player 0, player 1, or (None) the whole team."""

    places: dict[tuple[Holds, int | None], int]

    def of(self, holds: Holds, player: int | None = None) -> int | None:
        return self.places.get((holds, player))

    def names(self, player: int) -> bool:
        return any((holds, player) in self.places for holds in NAMES)

    @property
    def has_two_players(self) -> bool:
        return self.names(0) and self.names(1)

    @property
    def shared_cell(self) -> int | None:
        """The column that must hold both partners, where they have none each."""
        return next((self.places[key] for key in SHARED_CELLS if key in self.places), None)


SHARED_CELLS: list[tuple[Holds, int | None]] = [(Holds.BOTH_NAMES, None), (Holds.NAME, 0), (Holds.TEAM_NAME, None)]


def read_header(row: Row) -> Columns:
    found: dict[Holds, list[tuple[int, int | None, bool]]] = defaultdict(list)
    for index, heading in enumerate(row.cells):
        words = _words(heading)
        if holds := _what(words):
            whose = next((player for player, signs in WHOSE.items() if signs & set(words)), None)
            is_partner = bool({"partner", "partners"} & set(words))
            if is_partner and whose == 0 and "your" in words:
                whose = None
            found[holds].append((index, whose, is_partner))
    places: dict[tuple[Holds, int | None], int] = {}
    for holds, columns in found.items():
        # Headings that say whose they are choose first, and the rest take what is left.
        for index, whose, is_partner in sorted(columns, key=lambda column: (column[1] is None, not column[2])):
            choices: list[int | None] = [0, 1] if holds in NAMES or len(columns) > 1 else [None]
            if holds in (Holds.TEAM_NAME, Holds.BOTH_NAMES, Holds.SEED):
                choices = [None]
            elif whose is not None:
                choices = [whose]
            elif is_partner:
                choices = [0, 1] if all(column[2] for column in columns) and len(columns) > 1 else [1]
            free = [each for each in choices if (holds, each) not in places]
            if free:
                places[holds, free[0]] = index
            elif holds in NAMES:
                raise UnreadableList(
                    f"Row {row.number}: “{row.cells[index]}” is one name column too many; a team has two players."
                )
    return Columns(places)


def _words(heading: str) -> list[str]:
    """“Player1Name” and “player_1_name” read like “Player 1 name”."""
    spaced = re.sub(
        r"(?<=[a-z])(?=[A-Z])|(?<=[a-zA-Z]{2})(?=\d)|(?<=\d)(?=[A-Z])|_", " ", re.sub(r"\(.*?\)", " ", heading)
    )
    return fold(spaced).split()


def _what(words: list[str]) -> Holds | None:
    present = set(words)
    for holds, headings in WHOLE_HEADINGS.items():
        if " ".join(words) in headings:
            return holds
    for holds, signs in DETAIL_WORDS.items():
        if present & signs:
            return holds
    if present & {"surname", "lastname"} or ("last" in present and "first" not in present and len(words) <= 4):
        return Holds.LAST_NAME
    if present & {"firstname", "given"} or (
        "first" in present and "last" not in present and words[:2] not in FIRST_PLAYER
    ):
        return Holds.FIRST_NAME
    if present & PERSON_WORDS and present <= PERSON_WORDS | FILLER | WHOSE[0] | WHOSE[1]:
        return Holds.NAME
    return None
