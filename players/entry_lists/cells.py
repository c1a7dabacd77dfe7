"""Reading a row's details out of its columns."""

import re
from collections.abc import Sequence

from django.core.exceptions import ValidationError
from django.core.validators import validate_email

from players.entry_lists.columns import Columns, Holds
from players.entry_lists.errors import Unsure
from players.entry_lists.rows import Row
from players.entry_lists.words import PARTNERS, is_full_name
from players.names import fold
from players.people import LONGEST_NAME, LONGEST_PHONE, Person

LONGEST_EMAIL = 254
POTS = {"": 1, "1": 1, "a": 1, "2": 2, "b": 2}


def name_in(row: Row, columns: Columns, player: int) -> str:
    whole = phrase_in(row, columns.of(Holds.NAME, player))
    first, last = (row.cell(columns.of(holds, player)) for holds in (Holds.FIRST_NAME, Holds.LAST_NAME))
    return f"{first} {last}".strip() if first or not whole else whole if whole.endswith(last) else f"{whole} {last}"


def phrase_in(row: Row, column: int | None) -> str:
    """A new line after a whole name parts it from what follows, be that a partner or a town."""
    lines = row.lines.get(column, ()) if column is not None else ()
    if not lines or not (is_full_name(lines[0]) or PARTNERS.search(lines[0])):
        return row.cell(column)
    return re.sub(r"; (?=&|and\b)|(?:(?<=&)|(?<= and));", " ", "; ".join(lines))


def paid_in(rows: Sequence[Row], columns: Columns) -> tuple[str, ...]:
    return tuple(filter(None, (row.cell(columns.of(Holds.PAID)) for row in rows)))


def with_details(person: Person, row: Row, columns: Columns, player: int) -> Person:
    """One column of towns serves both partners."""
    column = columns.of(Holds.HOMETOWN, player)
    town = row.cell(columns.of(Holds.HOMETOWN) if column is None else column)
    if town and person.hometown and fold(town) != fold(person.hometown):
        raise Unsure(f"It is not clear what “{person.hometown}” is, since the hometown is {town[:40]}.")
    phone = row.cell(columns.of(Holds.PHONE, player))
    return Person(
        within(person.name, LONGEST_NAME),
        hometown=within(town or person.hometown, LONGEST_NAME),
        phone=within(phone, LONGEST_PHONE) if re.search(r"\d", phone) and "@" not in phone else person.phone,
        email=_email_in(row.cell(columns.of(Holds.EMAIL, player)) or person.email),
    )


def within(text: str, limit: int) -> str:
    if len(text) > limit:
        raise Unsure(f"“{text[:30]}…” is longer than {limit} characters.")
    return text


def seed_in(row: Row, columns: Columns) -> int | None:
    cell = row.cell(columns.of(Holds.SEED))
    if not cell:
        return None
    if not re.fullmatch(r"0*[1-9][0-9]{0,6}(?:[.,]00?)?", cell):
        raise Unsure(f"The seed “{cell[:20]}” is not a whole number from 1 up.")
    return int(re.split("[.,]", cell)[0])


def pot_in(row: Row, columns: Columns) -> int:
    cell = row.cell(columns.of(Holds.POT))
    if pot := POTS.get(re.sub("^pot ?", "", fold(cell))):
        return pot
    raise Unsure(f"The pot “{cell[:20]}” is not 1 or 2.")


def is_withdrawn(row: Row, columns: Columns) -> bool:
    return fold(row.cell(columns.of(Holds.WITHDRAWN))) in ("yes", "y", "x", "true", "1", "withdrawn")


def _email_in(cell: str) -> str:
    """The first address. Words with no @, such as “none”, are no address."""
    if "@" not in cell:
        return ""
    address = next(word for word in re.split(r"[\s,;<>]+|mailto:", cell) if "@" in word)
    try:
        validate_email(address)
    except ValidationError:
        raise Unsure(f"“{cell[:60]}” is not an e-mail address.") from None
    return within(address, LONGEST_EMAIL)
