"""From rows to teams. Anything that could be misread is refused, naming the row."""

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
    within,
)
from players.entry_lists.columns import Columns, Holds, read_header
from players.entry_lists.errors import UnreadableList
from players.entry_lists.rows import Row, as_lines, as_table, decode
from players.names import fold
from players.people import LONGEST_TEAM_NAME, NewTeam, Person

MOST_TEAMS = 5000
ROWS_ABOVE_HEADER = 20
NO_TEAMS = (
    "No teams were found. Use a header row with “Player 1” and “Player 2”, "
    "or put one team on each line, like “Ada Novak & Boyd Kubena”."
)


def read_entry_list(content: bytes) -> list[NewTeam]:
    text = decode(content)
    rows = as_table(text)
    if header := _find_header(rows):
        position, columns = header
        heading = [fold(cell) for cell in rows[position].filled]
        body = [row for row in rows[position + 1 :] if [fold(cell) for cell in row.filled] != heading]
        teams = [_team_in_columns(row, columns, len(rows[position].cells)) for row in body]
    else:
        teams = _teams_without_header(rows, as_lines(text))
    if not teams:
        raise UnreadableList(NO_TEAMS)
    if len(teams) > MOST_TEAMS:
        raise UnreadableList(f"The list has {len(teams):,} teams, and a tournament can have {MOST_TEAMS:,} at most.")
    return teams


def _find_header(rows: Sequence[Row]) -> tuple[int, Columns] | None:
    """A title above the header may use a heading's word, so a row that names both players is preferred."""
    candidates = [(position, read_header(row)) for position, row in enumerate(rows[:ROWS_ABOVE_HEADER])]
    return next((each for each in candidates if each[1].has_two_players), None) or next(
        (each for each in candidates if each[1].shared_cell is not None), None
    )


def _team_in_columns(row: Row, columns: Columns, width: int) -> NewTeam:
    check_width(row, width)
    team_name = row.cell(columns.of(Holds.TEAM_NAME))
    if columns.has_two_players:
        names = [name_in(row, columns, player) for player in (0, 1)]
    else:
        names = _split_partners(row.cell(columns.shared_cell), row)
        team_name = "" if columns.shared_cell == columns.of(Holds.TEAM_NAME) else team_name
    players = tuple(
        person_in(row, columns, player, checked_name(name, row, "two players")) for player, name in enumerate(names)
    )
    # A "Team" column of numbers is the list's own numbering.
    name = "" if team_name.lstrip("#").isdecimal() else within(team_name, LONGEST_TEAM_NAME, row)
    return NewTeam(players, name, seed_in(row, columns))


def _teams_without_header(rows: Sequence[Row], lines: Sequence[Row]) -> list[NewTeam]:
    """Either a line for each team, perhaps under a title, or just two columns of full names."""
    pairs = [[cell for cell in row.filled if not cell.rstrip(".").isdecimal()] for row in rows]
    if all(len(pair) == 2 and all(" " in name and not PARTNERS.search(name) for name in pair) for pair in pairs):
        return [_plain_team(pair, row) for pair, row in zip(pairs, rows, strict=True)]
    first = next((index for index, line in enumerate(lines) if PARTNERS.search(line.cells[0])), None)
    if first is None or first > 2:
        return []
    return [_plain_team(_split_partners(LIST_MARK.sub("", line.cells[0]), line), line) for line in lines[first:]]


def _plain_team(names: Sequence[str], row: Row) -> NewTeam:
    return NewTeam(tuple(Person(plain_name(name, row, "two players")) for name in names))


def _split_partners(cell: str, row: Row) -> list[str]:
    """“Ada & Boyd Novak” share a surname."""
    names = PARTNERS.split(cell)
    if len(names) != 2:
        raise UnreadableList(
            f"Row {row.number}: “{cell[:60]}” is not two partners. Write them like “Ada Novak & Boyd Kubena”."
        )
    first, second = names
    if first and " " not in first and " " in second:
        first = f"{first} {second.split(',')[0].split()[-1]}"
    return [first, second]
