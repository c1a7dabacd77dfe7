"""From a table's rows to teams: a row for each team, or a row for each player."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from players.entry_lists.cells import (
    LIST_MARK,
    PARTNERS,
    checked_name,
    is_withdrawn,
    name_in,
    paid_in,
    partners_in,
    person_in,
    seed_in,
    within,
)
from players.entry_lists.columns import Holds
from players.entry_lists.errors import UnreadableList
from players.entry_lists.layouts import Layout
from players.entry_lists.rows import Row
from players.names import team_name
from players.people import LONGEST_TEAM_NAME, ListedTeam, NewTeam, Person

TWO = "two players"


def teams_in(rows: Sequence[Row], layout: Layout) -> list[ListedTeam]:
    columns = layout.columns
    if columns.has_two_players:
        return [_team([row], _people(row, _two_cells(row, layout), layout), layout) for row in rows]
    if columns.names(1):
        raise UnreadableList("There is a column for the partner, but none for the first player. Say which it is.")
    if columns.shared_cell is None and not columns.names(0):
        raise UnreadableList("No column is marked as holding the players’ names.")
    if _has_a_row_for_each_player(rows, layout):
        return [_team(pair, [_lone_player(row, layout) for row in pair], layout) for pair in _pairs(rows, layout)]
    return [_team([row], _people(row, _one_cell(row, layout), layout), layout) for row in rows]


def _team(rows: Sequence[Row], players: Sequence[Person], layout: Layout) -> ListedTeam:
    row, columns = rows[0], layout.columns
    column = columns.of(Holds.TEAM_NAME)
    name = "" if column in columns.name_columns else within(row.cell(column), LONGEST_TEAM_NAME, row)
    # With no other column for them, numbers under “Team” are the list's own numbering.
    is_numbering = name.lstrip("#").rstrip(".").isdecimal() and columns.of(Holds.NUMBER) is None
    own_name = "" if is_numbering or name == team_name(person.name for person in players) else name
    team = NewTeam(tuple(players), own_name, seed_in(row, columns))
    return ListedTeam(row.number, team, is_withdrawn(row, columns), paid=paid_in(rows, columns))


def _people(row: Row, names: Sequence[str], layout: Layout) -> list[Person]:
    checked = [checked_name(name, row, TWO, is_guessed=layout.is_guessed) for name in names]
    return [person_in(row, layout.columns, player, name) for player, name in enumerate(checked)]


def _two_cells(row: Row, layout: Layout) -> list[str]:
    names = [name_in(row, layout.columns, player) for player in (0, 1)]
    if not names[1] and (both := partners_in(names[0])):
        return both
    if layout.is_guessed:
        names[0] = LIST_MARK.sub("", names[0])
        if short := next((name for name in names if name and " " not in name), None):
            raise UnreadableList(
                f"Row {row.number}: “{short[:60]}” is not a full name. Add a header row that says what each column is."
            )
    for name in names:
        if " " in name and PARTNERS.search(name):
            raise UnreadableList(f"Row {row.number}: “{name[:60]}” is more than one player, and a team has two.")
    return names


def _one_cell(row: Row, layout: Layout) -> list[str]:
    columns = layout.columns
    cell = name_in(row, columns, 0) if columns.of(Holds.BOTH_NAMES) is None else ""
    cell = cell or row.cell(columns.shared_cell)
    if layout.is_typed:
        cell = ", ".join(each for each in row.filled if any(map(str.isalpha, each)) and "@" not in each)
    names = partners_in(cell)
    if names is None:
        raise UnreadableList(
            f"Row {row.number}: “{(cell or row.filled[0])[:60]}” is not two partners. "
            "Write them like “Ada Novak & Boyd Kubena”."
        )
    return names


def _has_a_row_for_each_player(rows: Sequence[Row], layout: Layout) -> bool:
    columns = layout.columns
    if columns.of(Holds.BOTH_NAMES) is not None or not columns.names(0):
        return False
    return layout.rows_pair_up or 2 * sum(bool(partners_in(name_in(row, columns, 0))) for row in rows) < len(rows)


def _lone_player(row: Row, layout: Layout) -> Person:
    name = LIST_MARK.sub("", name_in(row, layout.columns, 0))
    if partners_in(name):
        raise UnreadableList(f"Row {row.number}: “{name[:60]}” is two players, where the other rows have one each.")
    return person_in(row, layout.columns, 0, checked_name(name, row, "a player", is_guessed=layout.is_guessed))


def _pairs(rows: Sequence[Row], layout: Layout) -> Iterator[Sequence[Row]]:
    if layout.rows_pair_up:
        if len(rows) % 2:
            raise UnreadableList(f"Row {rows[-1].number} is left over: the list has an odd number of players.")
        yield from zip(rows[::2], rows[1::2], strict=True)
        return
    for label, group in _groups(rows, layout).items():
        if len(group) != 2:
            has = "one player" if len(group) == 1 else f"{len(group)} players"
            raise UnreadableList(
                f"Row {group[0].number}: {label} has {has}, not two. With a row for each player, add a “Team” "
                "column that is the same for partners, or say that each two rows are a team."
            )
        yield group


def _groups(rows: Sequence[Row], layout: Layout) -> dict[str, list[Row]]:
    """By team name or number, which a merged cell gives only once; or else by the blank rows between teams."""
    keys = (layout.columns.of(holds) for holds in (Holds.TEAM_NAME, Holds.NUMBER))
    key_columns = [column for column in keys if column is not None and rows[0].cell(column)]
    groupings = [_by_column(rows, column) for column in key_columns]
    if not groupings:
        runs = ([row for _, row in run] for _, run in groupby(enumerate(rows), lambda each: each[1].number - each[0]))
        return {f"the run of rows that ends at row {run[-1].number}": run for run in runs}
    return next((each for each in groupings if all(len(group) == 2 for group in each.values())), groupings[0])


def _by_column(rows: Sequence[Row], column: int) -> dict[str, list[Row]]:
    labels: dict[str, str] = {}
    groups: dict[str, list[Row]] = {}
    label = ""
    for row in rows:
        if cell := row.cell(column):
            label = labels.setdefault(cell.casefold(), f"team “{cell}”")
        groups.setdefault(label, []).append(row)
    return groups
