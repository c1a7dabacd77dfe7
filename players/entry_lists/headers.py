"""What a header row says that each column holds."""

import re
from collections import defaultdict
from collections.abc import Sequence

from players.entry_lists.columns import NAMES, Columns, Holds, Role
from players.entry_lists.errors import UnreadableList
from players.entry_lists.rows import Row
from players.entry_lists.words import PHONE, is_full_name
from players.names import fold

WHOSE = {
    0: {"1", "one", "a", "1st", "p1", "your", "captain", "captains"},
    1: {"2", "two", "b", "2nd", "second", "p2", "teammate", "teammates", "mate", "spouse"},
}
PERSON_WORDS = {
    "player", "players", "partner", "partners", "member", "members", "name", "full", "p1", "p2", "captain", "captains",
    "teammate", "teammates", "mate", "spouse", "entrant", "participant", "contestant", "competitor", "person",
    "registrant", "attendee", "bidder",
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
    Holds.HOMETOWN: {"from", "where are you from"},
    Holds.POT: {"pot"},
    Holds.WITHDRAWN: {"withdrawn"},
    Holds.PAID: {"paid", "pd", "fee paid", "fee pd", "entry fee paid", "amount paid", "amt paid", "amt pd"},
}
# Columns about somebody else, or another day.
NOT_THEIRS = {
    "emergency",
    "ice",
    "guardian",
    "parent",
    "parents",
    "kin",
    "doctor",
    "previous",
    "year",
    "years",
    "sponsor",
}
EACH_PLAYERS = (*NAMES, Holds.HOMETOWN, Holds.PHONE, Holds.EMAIL)
LONGEST_HEADING = 80


def read_header(row: Row, below: Sequence[Row]) -> Columns:
    found: dict[Holds, list[tuple[int, int | None, bool]]] = defaultdict(list)
    for index, heading in enumerate(row.cells):
        words = _words(heading)
        if holds := _what_by_its_cells(words, [each.cell(index) for each in below if each.cell(index)]):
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


def _what_by_its_cells(words: list[str], cells: Sequence[str]) -> Holds | None:
    """“May we email you?” holds no addresses, and “Contact” may."""
    if not words or NOT_THEIRS.intersection(words):
        return None
    holds = _what(words)
    if holds not in (None, Holds.PHONE, Holds.EMAIL):
        return holds
    emails = sum("@" in cell for cell in cells)
    phones = sum(bool(PHONE.search(cell) if holds else PHONE.fullmatch(cell)) for cell in cells if "@" not in cell)
    if holds and (emails or phones):
        return Holds.EMAIL if emails > phones else Holds.PHONE
    if holds:
        return Holds.PHONE if holds is Holds.PHONE and any(re.search(r"\d{4}", cell) for cell in cells) else None
    if 2 * emails > len(cells):
        return Holds.EMAIL
    if 2 * phones > len(cells) and {"contact", "text", "call", "reach"}.intersection(words):
        return Holds.PHONE
    says_who = {"partner", "partners", "teammate"}.intersection(words) or (
        "name" in words and {"1", "2"}.intersection(words)
    )
    is_plea = {"needs", "need", "looking"}.intersection(words)
    return Holds.NAME if says_who and not is_plea and 2 * sum(map(is_full_name, cells)) > len(cells) else None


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
