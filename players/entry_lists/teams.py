"""From rows to teams. Anything that could be misread is refused, naming the row."""

import re
from collections.abc import Sequence

from players.entry_lists.columns import Columns, Holds, read_header
from players.entry_lists.errors import UnreadableList
from players.entry_lists.rows import Row, as_lines, as_table, decode
from players.names import fold
from players.people import LONGEST_NAME, LONGEST_PHONE, LONGEST_TEAM_NAME, NewTeam, Person

MOST_TEAMS = 5000
LONGEST_EMAIL = 254
ROWS_ABOVE_HEADER = 20
PARTNERS = re.compile(r"\s*(?:&|/|\+|\band\b)\s*", re.IGNORECASE)
LIST_MARK = re.compile(r"^(?:#?\d+\s*[.):-]?|[-*•])\s+")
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
    if any(row.cells[width:]):
        raise UnreadableList(
            f"Row {row.number} has more cells than the header. Put quotation marks around a name with a comma."
        )
    team_name = row.cell(columns.of(Holds.TEAM_NAME))
    if columns.has_two_players:
        names = [_name_in(row, columns, player) for player in (0, 1)]
    else:
        names = _split_partners(row.cell(columns.shared_cell), row)
        team_name = "" if columns.shared_cell == columns.of(Holds.TEAM_NAME) else team_name

    def detail(holds: Holds, player: int, limit: int, shared: bool) -> str:
        column = columns.of(holds, player)
        return _within(row.cell(columns.of(holds) if column is None and shared else column), limit, row)

    players = tuple(
        Person(
            _checked_name(name, row),
            hometown=detail(Holds.HOMETOWN, player, LONGEST_NAME, shared=True),
            phone=detail(Holds.PHONE, player, LONGEST_PHONE, shared=player == 0),
            email=detail(Holds.EMAIL, player, LONGEST_EMAIL, shared=player == 0),
        )
        for player, name in enumerate(names)
    )
    # A "Team" column of numbers is the list's own numbering.
    name = "" if team_name.lstrip("#").isdecimal() else _within(team_name, LONGEST_TEAM_NAME, row)
    return NewTeam(players, name, _seed(row, row.cell(columns.of(Holds.SEED))))


def _name_in(row: Row, columns: Columns, player: int) -> str:
    whole, first, last = (
        row.cell(columns.of(holds, player)) for holds in (Holds.NAME, Holds.FIRST_NAME, Holds.LAST_NAME)
    )
    return f"{first} {last}".strip() if first or not whole else whole if whole.endswith(last) else f"{whole} {last}"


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
    for name in names:
        if re.search(r"[;|\t\d]|,(?! ?(?:jr|sr|ii|iii|iv)\b)", name, re.IGNORECASE):
            raise UnreadableList(
                f"Row {row.number}: “{name[:60]}” is more than a name. Add a header row that says what each column is."
            )
    return NewTeam(tuple(Person(_checked_name(name, row)) for name in names))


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


def _checked_name(name: str, row: Row) -> str:
    if not any(char.isalpha() for char in name) or fold(name) in ("na", "tbd", "tba", "none", "null"):
        held = f" (“{'”, “'.join(cell[:40] for cell in row.filled[:3])}”)"
        raise UnreadableList(f"Row {row.number}{held} does not name two players. Fill it in or remove it.")
    return _within(name, LONGEST_NAME, row)


def _within(text: str, limit: int, row: Row) -> str:
    if len(text) > limit:
        raise UnreadableList(f"Row {row.number}: “{text[:30]}…” is longer than {limit} characters.")
    return text


def _seed(row: Row, cell: str) -> int | None:
    if not cell:
        return None
    if not re.fullmatch(r"0*[1-9][0-9]{0,4}(?:[.,]0+)?", cell):
        raise UnreadableList(f"Row {row.number}: the seed “{cell[:20]}” is not a whole number from 1 up.")
    return int(re.split("[.,]", cell)[0])
