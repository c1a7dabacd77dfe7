"""Reading one person out of a row, for a list of teams or of single players."""

import re

from players.entry_lists.columns import Columns, Holds
from players.entry_lists.errors import UnreadableList
from players.entry_lists.rows import Row
from players.names import fold
from players.people import LONGEST_NAME, LONGEST_PHONE, Person

LONGEST_EMAIL = 254
PARTNERS = re.compile(r"\s*(?:&|/|\+|\band\b)\s*", re.IGNORECASE)
LIST_MARK = re.compile(r"^(?:#?\d+\s*[.):-]?|[-*•])\s+")


def check_width(row: Row, width: int) -> None:
    if any(row.cells[width:]):
        raise UnreadableList(
            f"Row {row.number} has more cells than the header. Put quotation marks around a name with a comma."
        )


def name_in(row: Row, columns: Columns, player: int) -> str:
    whole, first, last = (
        row.cell(columns.of(holds, player)) for holds in (Holds.NAME, Holds.FIRST_NAME, Holds.LAST_NAME)
    )
    return f"{first} {last}".strip() if first or not whole else whole if whole.endswith(last) else f"{whole} {last}"


def person_in(row: Row, columns: Columns, player: int, name: str) -> Person:
    """One town serves both partners, and one phone or address only the first."""

    def detail(holds: Holds, limit: int, shared: bool) -> str:
        column = columns.of(holds, player)
        return within(row.cell(columns.of(holds) if column is None and shared else column), limit, row)

    return Person(
        name,
        hometown=detail(Holds.HOMETOWN, LONGEST_NAME, shared=True),
        phone=detail(Holds.PHONE, LONGEST_PHONE, shared=player == 0),
        email=detail(Holds.EMAIL, LONGEST_EMAIL, shared=player == 0),
    )


def plain_name(name: str, row: Row, wanted: str) -> str:
    """From a list with no header to say what else a row might hold."""
    if re.search(r"[;|\t\d]|,(?! ?(?:jr|sr|ii|iii|iv)\b)", name, re.IGNORECASE):
        raise UnreadableList(
            f"Row {row.number}: “{name[:60]}” is more than a name. Add a header row that says what each column is."
        )
    return checked_name(name, row, wanted)


def checked_name(name: str, row: Row, wanted: str) -> str:
    """`wanted` is who the row should name, such as “two players”."""
    if not any(char.isalpha() for char in name) or fold(name) in ("na", "tbd", "tba", "none", "null"):
        held = f" (“{'”, “'.join(cell[:40] for cell in row.filled[:3])}”)"
        raise UnreadableList(f"Row {row.number}{held} does not name {wanted}. Fill it in or remove it.")
    return within(name, LONGEST_NAME, row)


def within(text: str, limit: int, row: Row) -> str:
    if len(text) > limit:
        raise UnreadableList(f"Row {row.number}: “{text[:30]}…” is longer than {limit} characters.")
    return text


def seed_in(row: Row, columns: Columns) -> int | None:
    cell = row.cell(columns.of(Holds.SEED))
    if not cell:
        return None
    if not re.fullmatch(r"0*[1-9][0-9]{0,4}(?:[.,]0+)?", cell):
        raise UnreadableList(f"Row {row.number}: the seed “{cell[:20]}” is not a whole number from 1 up.")
    return int(re.split("[.,]", cell)[0])
