"""Reading a whole list, by itself or as the director says."""

import json
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

from players.entry_lists.columns import Columns
from players.entry_lists.entries import Reader
from players.entry_lists.errors import UnreadableList
from players.entry_lists.fates import Fate, RowFate
from players.entry_lists.layouts import NO_PLAYERS, NO_TEAMS, Layout, find_layout
from players.entry_lists.rows import LONGEST_CELL, MOST_ROWS, MOST_TEAMS, Row, Table
from players.entry_lists.text import read_text
from players.entry_lists.words import is_full_name, names_a_pair, names_someone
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
    # The names for a row, as “Ada Novak & Boyd Kubena”. One name alone waits for a partner, and none leaves it out.
    answers: Mapping[int, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Reading:
    """Every row that is not blank, with its fate. With a `fault`, in the list as a whole, each row is a question."""

    sheets: Sequence[str] = ()
    table: Table = field(default_factory=lambda: Table(()))
    layout: Layout | None = None
    rows: Sequence[RowFate] = ()
    fault: str = ""

    @property
    def listed(self) -> list[ListedTeam]:
        """Those who wait for a partner too."""
        return [each for row in self.rows for each in row.listed]

    @property
    def questions(self) -> list[RowFate]:
        return [] if self.fault else [row for row in self.rows if row.fate is Fate.QUESTION]

    @property
    def problem(self) -> str:
        """Why nobody can be entered yet."""
        return self.fault or next((f"Row {each.row}: {each.why}" for each in self.questions), "")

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
        return Reading(fault=f"A list can be {LARGEST_LIST // 2**20} MB at most.")
    try:
        tables = (read_workbook(content) if is_workbook(content) else [read_text(content)]) or [Table(())]
    except UnreadableList as error:
        return Reading(fault=str(error))
    sheets = [table.sheet for table in tables if table.sheet]
    wanted = [table for table in tables if choices.sheet in ("", table.sheet)]
    if not wanted:
        return Reading(sheets, fault=f"There is no sheet “{choices.sheet}” with anything on it.")
    readings = [_read_table(table, players_in_an_entry, choices) for table in wanted]
    return replace(_the_one_list(readings), sheets=sheets)


def read_answers(sent: str) -> dict[int, str]:
    with suppress(AttributeError, RecursionError, ValueError):
        answers = json.loads(sent or "{}")
        if len(answers.keys()) <= MOST_ROWS and all(isinstance(each, str) for each in answers.values()):
            return {int(row): names[:LONGEST_CELL] for row, names in answers.items()}
    raise UnreadableList("The answers must be an object, with the names for each row under its number.")


def read_entry_list(content: bytes) -> list[NewTeam]:
    listed = read_list(content).or_refuse()
    return [each.team for each in listed if len(each.team.players) == 2 and not each.is_withdrawn]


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
    return Reading(fault=f"The sheets “{names}” each hold a list. Choose one, or delete the others.")


def _read_table(table: Table, players_in_an_entry: int, choices: Choices) -> Reading:
    layout = None
    try:
        layout = _layout(table, players_in_an_entry, choices)
        answers = {**choices.answers, **dict.fromkeys(choices.rows_left_out, "")}
        others = {row.number: fate for row in table.rows if (fate := _if_no_entry(row, layout, answers))}
        rows = [row for row in table.rows if row.number not in others]
        if not rows:
            raise UnreadableList(NO_TEAMS if players_in_an_entry == 2 else NO_PLAYERS)
        read = list(Reader(layout, players_in_an_entry, answers, table.is_unicode).fates(rows))
        count = sum(len(each.listed) for each in read)
        if layout.is_guessed and not (count or answers or any(map(names_someone, rows[0].filled))):
            raise UnreadableList(NO_TEAMS if players_in_an_entry == 2 else NO_PLAYERS)
        if count > MOST_TEAMS:
            raise UnreadableList(f"The list has {count:,} entries, and a tournament can have {MOST_TEAMS:,}.")
        fates, fault = [*others.values(), *read], ""
    except UnreadableList as error:
        fates, fault = [RowFate(row, Fate.QUESTION, str(error)) for row in table.rows], str(error)
    fates += [RowFate(row, Fate.PASSED_OVER, "A ruled line.") for row in table.rules]
    return Reading(table=table, layout=layout, rows=sorted(fates, key=lambda each: each.row), fault=fault)


def _if_no_entry(row: Row, layout: Layout, answers: Mapping[int, str]) -> RowFate | None:
    if answers.get(row.number, "").strip():
        return None
    if layout.is_header_again(row):
        return RowFate(row, Fate.HEADING, "It says what the columns hold.")
    if row.number >= layout.first_row:
        why = layout.why_passed_over(row)
        return RowFate(row, Fate.PASSED_OVER, why) if why else None
    named = [row.cell(index) for index in layout.columns.name_columns]
    looks_like_a_team = any(map(names_a_pair, row.filled)) or (len(named) > 1 and all(map(is_full_name, named)))
    if layout.header and row.number < layout.header.number and looks_like_a_team and row.number not in answers:
        why = f"It has names, but is above the header in row {layout.header.number}."
        return RowFate(row, Fate.QUESTION, why, names=" & ".join(filter(None, named)))
    return RowFate(row, Fate.HEADING, "A title or a heading, above the entries.")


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
