"""Reading people out of a row's cells, for a list of teams or of single players."""

import re
from collections.abc import Sequence

from django.core.exceptions import ValidationError
from django.core.validators import validate_email

from players.entry_lists.columns import Columns, Holds
from players.entry_lists.errors import UnreadableList
from players.entry_lists.rows import Row
from players.names import fold, given_name_first, in_usual_case, surname
from players.people import LONGEST_NAME, LONGEST_PHONE, Person

LONGEST_EMAIL = 254
PARTNERS = re.compile(r"\s*(?:&(?:amp;)?|\bw/|/|\+|\band\b|\bwith\b)\s*", re.IGNORECASE)
# These part two full names, but might as well part a name from a town, or a surname from a first name.
WEAKER_MARKS = re.compile(r"\s+[-–—]\s+|\s*[;,](?! ?(?:jr|sr|ii|iii|iv)\b)\s*", re.IGNORECASE)
LIST_MARK = re.compile(r"^(?:(?:team ?)?#? ?\d+\s*[.):–-]\s*|\(?#?\d+\)?\s+|[-*•·–]\s*)", re.IGNORECASE)
NOT_IN_A_NAME = re.compile(r"[;|:\d@]|\s[-–—]\s|\)$|,(?! ?(?:jr|sr|ii|iii|iv)\b)", re.IGNORECASE)
NOBODY = {"na", "tbd", "tba", "none", "null", "unknown", "partner", "need partner", "needs partner", "need a partner"}
# Words of titles, headings and team names, which nobody is called.
NOT_NAMES = set(
    """annual championship classic club domino dominoes dominos entrant entrants entries entry exported generated
    jugador league list mixer name names nombre open pareja partner partners player players registration registrations
    report roster sheet signup signups team teams the total tournament tourney""".split()  # noqa: SIM905
)


def is_full_name(cell: str) -> bool:
    words = fold(cell).split()
    return " " in cell and 1 < len(words) < 7 and not (NOT_NAMES & set(words) or re.search(r"[\d@:&/+]| and ", cell))


def partners_in(cell: str) -> list[str] | None:
    """“Ada & Boyd Novak” share a surname."""
    text = LIST_MARK.sub("", cell)
    names = PARTNERS.split(text)
    if len(names) == 1:
        names = WEAKER_MARKS.split(text)
        return names if len(names) == 2 and all(map(is_full_name, names)) else None
    if len(names) > 2:
        return None
    first, second = names
    return [f"{first} {surname(second)}" if first and " " not in first and " " in second else first, second]


def name_in(row: Row, columns: Columns, player: int) -> str:
    whole, first, last = (
        row.cell(columns.of(holds, player)) for holds in (Holds.NAME, Holds.FIRST_NAME, Holds.LAST_NAME)
    )
    return f"{first} {last}".strip() if first or not whole else whole if whole.endswith(last) else f"{whole} {last}"


def paid_in(rows: Sequence[Row], columns: Columns) -> tuple[str, ...]:
    return tuple(filter(None, (row.cell(columns.of(Holds.PAID)) for row in rows)))


def person_in(row: Row, columns: Columns, player: int, name: str) -> Person:
    """One column of towns serves both partners."""
    town = columns.of(Holds.HOMETOWN, player)
    phone = row.cell(columns.of(Holds.PHONE, player))
    return Person(
        name,
        hometown=within(row.cell(columns.of(Holds.HOMETOWN) if town is None else town), LONGEST_NAME, row),
        phone=within(phone, LONGEST_PHONE, row) if re.search(r"\d", phone) else "",
        email=_email_in(row.cell(columns.of(Holds.EMAIL, player)), row),
    )


def checked_name(name: str, row: Row, wanted: str, *, is_guessed: bool = False) -> str:
    """`wanted` is who the row should name, such as “two players”. With no header, a cell may hold anything."""
    if not any(char.isalpha() for char in name) or fold(name) in NOBODY or re.fullmatch(r"#[A-Z/0]+[!?]?", name):
        held = "”, “".join(cell[:40] for cell in row.filled[:3])
        raise UnreadableList(f"Row {row.number} (“{held}”) does not name {wanted}. Fill it in or remove it.")
    if is_guessed and NOT_IN_A_NAME.search(name):
        raise UnreadableList(
            f"Row {row.number}: “{name[:60]}” is more than a name. Add a header row that says what each column is."
        )
    return within(in_usual_case(given_name_first(name)), LONGEST_NAME, row)


def within(text: str, limit: int, row: Row) -> str:
    if len(text) > limit:
        raise UnreadableList(f"Row {row.number}: “{text[:30]}…” is longer than {limit} characters.")
    return text


def seed_in(row: Row, columns: Columns) -> int | None:
    cell = row.cell(columns.of(Holds.SEED))
    if not cell:
        return None
    if not re.fullmatch(r"0*[1-9][0-9]{0,6}(?:[.,]00?)?", cell):
        raise UnreadableList(f"Row {row.number}: the seed “{cell[:20]}” is not a whole number from 1 up.")
    return int(re.split("[.,]", cell)[0])


def is_withdrawn(row: Row, columns: Columns) -> bool:
    return fold(row.cell(columns.of(Holds.WITHDRAWN))) in ("yes", "y", "x", "true", "1", "withdrawn")


def _email_in(cell: str, row: Row) -> str:
    """The first address. Words with no @, such as “none”, are no address."""
    if "@" not in cell:
        return ""
    address = next(word for word in re.split(r"[\s,;<>]+|mailto:", cell) if "@" in word)
    try:
        validate_email(address)
    except ValidationError:
        raise UnreadableList(f"Row {row.number}: “{cell[:60]}” is not an e-mail address. Mend or clear it.") from None
    return within(address, LONGEST_EMAIL, row)
