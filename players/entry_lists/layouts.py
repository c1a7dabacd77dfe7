"""Where in a table the entries are: by its header row, or with none, by what its columns look like."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import dropwhile

from players.entry_lists.columns import Columns, Holds, Role
from players.entry_lists.errors import UnreadableList
from players.entry_lists.headers import read_header
from players.entry_lists.rows import Row, Table
from players.entry_lists.words import (
    LIST_MARK,
    NOT_NAMES,
    PARTNERS,
    PHONE,
    is_full_name,
    is_given_name,
    names_a_pair,
    names_someone,
    plain_words,
)
from players.names import fold

ROWS_ABOVE_HEADER, ROWS_TO_SAMPLE = 20, 100
FOOTER = re.compile(
    r"(?:grand |sub)?totals?\b|count\b|page \d|generated\b|exported\b|printed\b|end of\b|# |sent from\b"
    r"|\d+ (?:teams|players|entries)\b|thanks\b|thank you\b",
    re.IGNORECASE,
)
NUMBERED_HEADINGS = ({"1", "2"}, {"a", "b"}, {"one", "two"}, {"north", "south"})
NO_TEAMS = (
    "No teams were found. Use a header row with “Player 1” and “Player 2”, "
    "or put one team on each line, like “Ada Novak & Boyd Kubena”."
)
NO_PLAYERS = "No players were found. Use a header row with “Name”, or put one name on each line."


@dataclass(frozen=True)
class Layout:
    """`is_guessed` where neither a header nor the director has said what the columns hold."""

    columns: Columns
    first_row: int
    header: Row | None = None
    is_guessed: bool = False
    rows_pair_up: bool = False
    # Lines of words, in which a comma is not the edge of a column.
    is_typed: bool = False
    # In a text file, a separator inside a name pushes every later cell along.
    has_loose_cells: bool = False
    # How far to the right the same columns come again, in a table of two or more halves.
    repeats: Sequence[int] = ()

    @cached_property
    def blocks(self) -> list[Columns]:
        return [self.columns.shifted(by) for by in (0, *self.repeats)]

    @cached_property
    def _used(self) -> set[int]:
        return {index for block in self.blocks for index in block.places.values()}

    def unheaded(self, row: Row) -> list[str]:
        """The cells that are not read, and that no heading of their own accounts for."""
        header = self.header or Row(0, ())
        if self.is_typed:
            return []
        others = ((cell, header.cell(n)) for n, cell in enumerate(row.cells) if cell and n not in self._used)
        return [cell for cell, heading in others if not heading or header.cells.count(heading) > 1]

    def is_header_again(self, row: Row) -> bool:
        """As after a page break."""
        return bool(self.header and list(map(str.casefold, row.filled)) == list(map(str.casefold, self.header.filled)))

    def why_passed_over(self, row: Row) -> str:
        """Blank for a row that may hold an entry."""
        words = [cell for cell in row.filled if re.search(r"[^\W\d]", cell) and cell.casefold() != "false"]
        if not words:
            return "It has no words."
        named = (row.cell(index) for index in self.columns.name_columns)
        has_names = any(cell.isalpha() and cell != words[0] for cell in named) or any(map(is_full_name, words[1:]))
        if FOOTER.match(words[0]) and not (has_names or any(map(names_a_pair, words))):
            return "A total, or a closing line."
        if self.header and not any(row.cell(index) for block in self.blocks for index in block.telling):
            return "" if any(map(names_someone, words)) else "A note, with no names."
        return ""


def find_layout(table: Table, players_in_an_entry: int) -> Layout:
    layout = _by_header(table, players_in_an_entry) or _by_looks(table, players_in_an_entry)
    return replace(layout, has_loose_cells=bool(table.separator))


def _by_header(table: Table, players_in_an_entry: int) -> Layout | None:
    """A title may use a heading's word, so a row that names both players is preferred, and then the fullest."""
    top = table.rows[:ROWS_ABOVE_HEADER]
    found = (_under(row, table.rows[n + 1 : n + ROWS_TO_SAMPLE], players_in_an_entry) for n, row in enumerate(top))
    layouts = [layout for layout in found if layout]
    return max(layouts, key=lambda each: (each.columns.has_two_players, len(each.columns.places)), default=None)


def _under(header: Row, below: Sequence[Row], players_in_an_entry: int) -> Layout | None:
    if len(header.filled) == 1 and below and all(len(row.filled) > 1 for row in below):
        return None
    if repeats := _repeats_in(header):
        half = read_header(replace(header, cells=header.cells[: repeats[0] + _indent(header)]), below)
        holds_pairs = 2 * sum(names_a_pair(row.cell(half.shared_cell)) for row in below) >= len(below)
        if half.name_columns and (players_in_an_entry == 1 or half.has_two_players or holds_pairs):
            return Layout(half, header.number + 1, header, repeats=repeats)
    columns = read_header(header, below)
    # Such as a team called “Partners”, on a list with no header.
    is_entry = len(columns.places) == 1 and sum(map(is_full_name, header.filled)) > 1
    return Layout(columns, header.number + 1, header) if columns.name_columns and not is_entry else None


def _indent(row: Row) -> int:
    return row.cells.index(row.filled[0])


def _repeats_in(header: Row) -> list[int]:
    headings = [cell.casefold() for cell in header.cells[_indent(header) :]]
    starts = [index for index, heading in enumerate(headings) if heading == headings[0]]
    parts = {tuple(filter(None, headings[start:end])) for start, end in zip(starts, [*starts[1:], None], strict=True)}
    return starts[1:] if len(parts) == 1 else []


def _by_looks(table: Table, players_in_an_entry: int) -> Layout:
    body = list(dropwhile(is_heading, table.rows))
    sample = [row for row in body[:ROWS_TO_SAMPLE] if not FOOTER.match(row.filled[0])]
    if not sample:
        raise UnreadableList(NO_TEAMS if players_in_an_entry == 2 else NO_PLAYERS)

    def columns_where(fits: Callable[[str], object]) -> list[int]:
        width = max(len(row.cells) for row in sample)
        return [n for n in range(width) if 2 * sum(bool(fits(row.cell(n))) for row in sample) >= len(sample)]

    pairs = columns_where(names_a_pair)
    teams = [column for column in pairs if _has_surnames(sample, column)]
    names = [column for column in columns_where(names_someone) if column not in pairs]
    words = columns_where(lambda cell: re.search(r"[^\W\d]", cell) and "@" not in cell)
    first_row, both = body[0].number, (Holds.BOTH_NAMES, None)
    has_pairs = 2 * sum(any(map(names_a_pair, row.filled)) for row in sample) >= len(sample)
    places: dict[Role, int]
    if players_in_an_entry == 1:
        return Layout(Columns({(Holds.NAME, 0): (words or [0])[0]}), first_row, is_guessed=True, is_typed=True)
    if len(teams) > 1:
        repeats = [column - teams[0] for column in teams[1:]]
        return Layout(Columns({both: teams[0]}), first_row, is_guessed=True, repeats=repeats)
    if len(names) == 2 and not teams:
        places = {(Holds.NAME, 0): names[0], (Holds.NAME, 1): names[1]}
    elif has_pairs and (table.separator == "," or len(words) < 2):
        return Layout(Columns({both: (pairs or words or [0])[0]}), first_row, is_guessed=True, is_typed=True)
    elif teams:
        places = {both: teams[0]}
    elif len(names) == 1 and names == words:
        places = {(Holds.NAME, 0): names[0]}
    elif len(words) < 2:
        if not any(names_someone(cell) for row in sample for cell in row.filled):
            raise UnreadableList(NO_TEAMS)
        return Layout(Columns({both: (words or [0])[0]}), first_row, is_guessed=True, is_typed=True)
    else:
        cells = "”, “".join(sample[0].cell(index)[:30] for index in words[:5])
        raise UnreadableList(
            f"Row {sample[0].number}: it is not clear which of “{cells}” are the two players. "
            "Add a header row with “Player 1” and “Player 2”, or say which column is which."
        )
    details: dict[Role, list[int]] = {
        (Holds.NUMBER, None): columns_where(lambda cell: re.fullmatch(r"(?i)(?:team ?)?#?\d{1,4}\.?", cell)),
        (Holds.PHONE, 0): columns_where(PHONE.fullmatch),
        (Holds.EMAIL, 0): columns_where(lambda cell: "@" in cell),
    }
    # Two columns of phones could be one player's or both's.
    places |= {role: found[0] for role, found in details.items() if len(found) == 1 and found[0] not in places.values()}
    return Layout(Columns(places), first_row, is_guessed=True, is_typed=len(words) == 1 and table.separator == ",")


def _has_surnames(sample: Sequence[Row], column: int) -> bool:
    """Not so where the column has teams' names, like “Novak & Kubena”."""
    pairs = [row.cell(column) for row in sample if names_a_pair(row.cell(column))]
    return 2 * sum(" " in PARTNERS.split(cell)[1] or "," in cell for cell in pairs) > len(pairs)


def is_heading(row: Row) -> bool:
    """A title, or a header in words that we do not know. Whatever may be an entry is not skipped, but read."""
    words = [fold(cell).split() for cell in row.filled]
    if any(pair <= {each[-1] for each in words if len(each) in (1, 2)} for pair in NUMBERED_HEADINGS):
        return not any(names_someone(cell) and len(cell.split()[-1]) > 3 for cell in row.filled)
    if any(map(names_a_pair, row.filled)):
        return False
    if len(row.filled) > 1:
        return not any(map(names_someone, row.filled)) and any(map(NOT_NAMES.intersection, words))
    line = row.filled[0]
    start = plain_words(re.split(r" [-–—] |[(;,]", LIST_MARK.sub("", line))[0])
    # One player, or two with nothing between them.
    could_be_players = len(start) in (1, 2, 4) and all(word.isalpha() and word not in NOT_NAMES for word in start)
    if (could_be_players and "of" not in start) or is_given_name(start[0]):
        return line.endswith(":") or bool(NOT_NAMES.intersection(start[:2]))
    return bool(NOT_NAMES.intersection(words[0])) or not re.search(r"&|\band\b|\D/| [-–—] ", line)
