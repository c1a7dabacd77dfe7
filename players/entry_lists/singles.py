"""From a table's rows to single players, for a mixer or a hat."""

import re
from collections.abc import Sequence

from players.entry_lists.cells import (
    LIST_MARK,
    PARTNERS,
    checked_name,
    is_withdrawn,
    name_in,
    paid_in,
    person_in,
    seed_in,
)
from players.entry_lists.columns import Holds
from players.entry_lists.errors import UnreadableList
from players.entry_lists.layouts import Layout
from players.entry_lists.rows import Row
from players.names import fold
from players.people import ListedTeam, NewTeam

POTS = {"": 1, "1": 1, "a": 1, "2": 2, "b": 2}


def players_in(rows: Sequence[Row], layout: Layout) -> list[ListedTeam]:
    """Each as a team of one."""
    columns = layout.columns
    if columns.has_two_players:
        where = f"Row {layout.header.number} has" if layout.header else "There are"
        raise UnreadableList(f"{where} columns for two partners. List each player on a row alone.")
    return [
        ListedTeam(
            row.number,
            NewTeam((person_in(row, columns, 0, _name(row, layout)),), seed=seed_in(row, columns)),
            is_withdrawn(row, columns),
            _pot(row.cell(columns.of(Holds.POT)), row),
            paid_in([row], columns),
        )
        for row in rows
    ]


def _name(row: Row, layout: Layout) -> str:
    columns = layout.columns
    name = name_in(row, columns, 0) or row.cell(columns.of(Holds.BOTH_NAMES))
    if layout.is_guessed:
        unexplained = (cell for index, cell in enumerate(row.cells) if cell and index not in columns.places.values())
        name = ", ".join((LIST_MARK.sub("", name), *unexplained))
    if " " in name and PARTNERS.search(name):
        raise UnreadableList(f"Row {row.number}: “{name[:60]}” is more than one player. Give each a row alone.")
    return checked_name(name, row, "a player", is_guessed=layout.is_guessed)


def _pot(cell: str, row: Row) -> int:
    if pot := POTS.get(re.sub("^pot ?", "", fold(cell))):
        return pot
    raise UnreadableList(f"Row {row.number}: the pot “{cell[:20]}” is not 1 or 2.")
