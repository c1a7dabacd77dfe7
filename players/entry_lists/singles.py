"""From rows to single players, for a mixer or a hat."""

import re
from collections.abc import Sequence

from players.entry_lists.cells import (
    LIST_MARK,
    PARTNERS,
    check_width,
    checked_name,
    name_in,
    person_in,
    plain_name,
    seed_in,
)
from players.entry_lists.columns import Columns, Holds, read_header
from players.entry_lists.errors import UnreadableList
from players.entry_lists.rows import Row, as_lines, as_table, decode
from players.entry_lists.teams import MOST_TEAMS, ROWS_ABOVE_HEADER
from players.names import fold
from players.people import ListedPlayer, Person

NO_PLAYERS = "No players were found. Use a header row with “Name”, or put one name on each line."
POTS = {"": 1, "1": 1, "a": 1, "2": 2, "b": 2}


def read_player_list(content: bytes) -> list[ListedPlayer]:
    text = decode(content)
    rows = as_table(text)
    headers = ((position, read_header(row)) for position, row in enumerate(rows[:ROWS_ABOVE_HEADER]))
    if header := next((each for each in headers if each[1].names(0) or each[1].of(Holds.BOTH_NAMES) is not None), None):
        players = _under_header(rows[header[0] :], header[1])
    else:
        players = [ListedPlayer(Person(_lone_name(line))) for line in as_lines(text)]
    if not players:
        raise UnreadableList(NO_PLAYERS)
    if len(players) > MOST_TEAMS:
        raise UnreadableList(f"The list has {len(players):,} players, and the most is {MOST_TEAMS:,}.")
    return players


def _under_header(rows: Sequence[Row], columns: Columns) -> list[ListedPlayer]:
    header, *body = rows
    if columns.has_two_players:
        raise UnreadableList(f"Row {header.number} has columns for two partners. List each player on a row alone.")
    pot_column = next((index for index, heading in enumerate(header.cells) if fold(heading) == "pot"), None)
    players = []
    for row in body:
        check_width(row, len(header.cells))
        name = _one_person(name_in(row, columns, 0) or row.cell(columns.of(Holds.BOTH_NAMES)), row)
        person = person_in(row, columns, 0, checked_name(name, row, "a player"))
        players.append(ListedPlayer(person, _pot(row.cell(pot_column), row), seed_in(row, columns)))
    return players


def _lone_name(line: Row) -> str:
    return plain_name(_one_person(LIST_MARK.sub("", line.cells[0]), line), line, "a player")


def _one_person(name: str, row: Row) -> str:
    if PARTNERS.search(name):
        raise UnreadableList(f"Row {row.number}: “{name[:60]}” is more than one player. Give each a row alone.")
    return name


def _pot(cell: str, row: Row) -> int:
    if pot := POTS.get(re.sub("^pot ?", "", fold(cell))):
        return pot
    raise UnreadableList(f"Row {row.number}: the pot “{cell[:20]}” is not 1 or 2.")
