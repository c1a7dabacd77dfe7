"""Reading a whole list, by itself or as the director says."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace

from players.entry_lists.columns import Columns
from players.entry_lists.errors import UnreadableList
from players.entry_lists.layouts import NO_PLAYERS, NO_TEAMS, Layout, find_layout
from players.entry_lists.rows import MOST_TEAMS, Row, Table
from players.entry_lists.singles import players_in
from players.entry_lists.teams import teams_in
from players.entry_lists.text import read_text
from players.entry_lists.workbooks import is_workbook, read_workbook
from players.people import ListedPlayer, ListedTeam, NewTeam

LARGEST_LIST = 5 * 2**20


@dataclass(frozen=True)
class Choices:
    """What the director says about a list. Whatever is left out is worked out."""

    sheet: str = ""
    # A key of `columns.ROLES`, or "", for each column.
    columns: Sequence[str] = ()
    first_row: int | None = None
    rows_pair_up: bool = False
    rows_left_out: Collection[int] = ()


@dataclass(frozen=True)
class Reading:
    """As far as it got. With a `problem` there are no teams, and the rest helps the director to put it right."""

    sheets: Sequence[str] = ()
    table: Table = field(default_factory=lambda: Table(()))
    layout: Layout | None = None
    listed: Sequence[ListedTeam] = ()
    problem: str = ""

    @property
    def roles(self) -> list[str]:
        """A key of `columns.ROLES`, or "", for each column."""
        return (self.layout.columns if self.layout else Columns({})).roles(self.table.width)

    def or_refuse(self) -> Sequence[ListedTeam]:
        if self.problem:
            raise UnreadableList(self.problem)
        return self.listed


def read_list(content: bytes, players_in_an_entry: int = 2, choices: Choices | None = None) -> Reading:
    choices = choices or Choices()
    if len(content) > LARGEST_LIST:
        return Reading(problem=f"A list can be {LARGEST_LIST // 2**20} MB at most.")
    try:
        tables = (read_workbook(content) if is_workbook(content) else [read_text(content)]) or [Table(())]
    except UnreadableList as error:
        return Reading(problem=str(error))
    sheets = [table.sheet for table in tables if table.sheet]
    wanted = [table for table in tables if choices.sheet in ("", table.sheet)]
    if not wanted:
        return Reading(sheets, problem=f"There is no sheet “{choices.sheet}” with anything on it.")
    readings = [_read_table(table, players_in_an_entry, choices) for table in wanted]
    return replace(_the_one_list(readings), sheets=sheets)


def read_entry_list(content: bytes) -> list[NewTeam]:
    return [each.team for each in read_list(content).or_refuse() if not each.is_withdrawn]


def read_player_list(content: bytes) -> list[ListedPlayer]:
    listed = (each for each in read_list(content, 1).or_refuse() if not each.is_withdrawn)
    return [ListedPlayer(each.team.players[0], each.pot, each.team.seed) for each in listed]


def _the_one_list(readings: Sequence[Reading]) -> Reading:
    """A sheet with a header for names counts as a list even where it has a fault, so that none is passed over."""
    headed = [each for each in readings if each.layout and each.layout.header]
    lists = [each for each in readings if each.listed or each in headed] or readings[:1]
    if len(lists) == 1:
        return lists[0]
    names = "” and “".join(each.table.sheet for each in lists)
    return Reading(problem=f"The sheets “{names}” each hold a list. Choose one, or delete the others.")


def _read_table(table: Table, players_in_an_entry: int, choices: Choices) -> Reading:
    layout = None
    try:
        layout = _layout(table, players_in_an_entry, choices)
        rows = _rows_kept(list(layout.rows_of(table)), choices)
        if not rows:
            raise UnreadableList(NO_TEAMS if players_in_an_entry == 2 else NO_PLAYERS)
        if layout.header and not table.sheet:
            _check_widths(rows, layout.header)
        listed = (teams_in if players_in_an_entry == 2 else players_in)(rows, layout)
        if len(listed) > MOST_TEAMS:
            raise UnreadableList(f"The list has {len(listed):,} entries, and a tournament can have {MOST_TEAMS:,}.")
    except UnreadableList as error:
        return Reading(table=table, layout=layout, problem=str(error))
    return Reading(table=table, layout=layout, listed=listed)


def _rows_kept(rows: Sequence[Row], choices: Choices) -> list[Row]:
    """Where rows pair up, one that is left out takes its partner's with it, or everyone below would change partners."""
    size = 2 if choices.rows_pair_up else 1
    teams = (rows[start : start + size] for start in range(0, len(rows), size))
    return [row for team in teams if not any(each.number in choices.rows_left_out for each in team) for row in team]


def _layout(table: Table, players_in_an_entry: int, choices: Choices) -> Layout:
    try:
        found = find_layout(table, players_in_an_entry)
    except UnreadableList:
        if not any(choices.columns):
            raise
        found = Layout(Columns({}), 1)
    if any(choices.columns) and list(choices.columns) != found.columns.roles(len(choices.columns)):
        found = replace(found, columns=Columns.chosen(choices.columns), is_guessed=False, is_typed=False)
    return replace(found, first_row=choices.first_row or found.first_row, rows_pair_up=choices.rows_pair_up)


def _check_widths(rows: Sequence[Row], header: Row) -> None:
    """In a text file, a separator inside a name pushes every later cell along."""
    for row in rows:
        if any(row.cells[len(header.cells) :]):
            raise UnreadableList(
                f"Row {row.number} has more cells than the header. Put quotation marks around a name with a comma."
            )
