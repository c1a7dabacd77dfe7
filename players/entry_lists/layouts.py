"""Where in a table the entries are: by its header row, or with none, by what its columns look like."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import dropwhile

from players.entry_lists.cells import LIST_MARK, NOT_NAMES, PARTNERS, is_full_name, partners_in
from players.entry_lists.columns import Columns, Holds, Role, read_header
from players.entry_lists.errors import UnreadableList
from players.entry_lists.rows import Row, Table
from players.names import fold

ROWS_ABOVE_HEADER, ROWS_TO_SAMPLE = 20, 100
FOOTER = re.compile(r"(?:grand |sub)?totals?\b|count\b|page \d|generated\b|exported\b|printed\b|end of\b|# ", re.I)
NUMBERED_HEADINGS = ({"1", "2"}, {"a", "b"}, {"one", "two"}, {"north", "south"})
PHONE = re.compile(r"(?:\+?1[ .-]?)?\(?\d{3}\)?[ .-]?\d{3}[ .-]?\d{4}")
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
    # Lines of names and no other words, in which a comma is not the edge of a column.
    is_typed: bool = False

    def rows_of(self, table: Table) -> list[Row]:
        """Without the header where a page break repeats it, totals, and lines numbered in advance but not used."""
        heading = [cell.casefold() for cell in self.header.filled] if self.header else None
        return [
            row
            for row in table.rows
            if row.number >= self.first_row
            and [cell.casefold() for cell in row.filled] != heading
            and not self._is_filler(row)
        ]

    def _is_filler(self, row: Row) -> bool:
        words = [cell for cell in row.filled if re.search(r"[^\W\d]", cell) and cell.casefold() != "false"]
        telling = [index for (holds, _), index in self.columns.places.items() if holds is not Holds.PAID]
        if self.header and telling and not any(map(row.cell, telling)):
            # Only a note in a column that is left out, unless the names have slipped into it.
            return not any(map(_names_someone, words))
        named = [cell for index in self.columns.name_columns if (cell := row.cell(index)) in words]
        return not words or bool(FOOTER.match(words[0]) and (named in ([], words[:1])) and not partners_in(words[0]))


def find_layout(table: Table, players_in_an_entry: int) -> Layout:
    return _by_header(table) or _by_looks(table.rows, players_in_an_entry)


def _by_header(table: Table) -> Layout | None:
    """A title may use a heading's word, so a row that names both players is preferred, and then the fullest."""
    top = table.rows[:ROWS_ABOVE_HEADER]
    read = [(row, read_header(row)) for row in top]
    headers = [(row, columns) for row, columns in read if columns.name_columns and not _is_entry(row, columns)]
    if not headers:
        return None
    header, columns = max(headers, key=lambda each: (each[1].has_two_players, len(each[1].places)))
    below = [row for row in top if row.number > header.number]
    if len(header.filled) == 1 and below and all(len(row.filled) > 1 for row in below):
        return None
    for row in top[: top.index(header)]:
        cells = [row.cell(index) for index in columns.name_columns]
        if all(map(_names_someone, cells)) and (len(cells) > 1 or partners_in(cells[0])):
            raise UnreadableList(f"Row {row.number} has names, but is above the header in row {header.number}.")
    return Layout(columns, header.number + 1, header)


def _is_entry(row: Row, columns: Columns) -> bool:
    """Such as a team called “Partners”, on a list with no header."""
    return len(columns.places) == 1 and sum(map(is_full_name, row.filled)) > 1


def _names_someone(cell: str) -> bool:
    text = LIST_MARK.sub("", cell)
    return is_full_name(text) or bool(partners_in(text) and not NOT_NAMES & set(fold(text).split()))


def _by_looks(rows: Sequence[Row], players_in_an_entry: int) -> Layout:
    body = list(dropwhile(_is_heading, rows))
    sample = [row for row in body[:ROWS_TO_SAMPLE] if not FOOTER.match(row.filled[0])]
    if not sample:
        raise UnreadableList(NO_TEAMS if players_in_an_entry == 2 else NO_PLAYERS)

    def columns_where(fits: Callable[[str], object]) -> list[int]:
        width = max(len(row.cells) for row in sample)
        return [n for n in range(width) if 2 * sum(bool(fits(row.cell(n))) for row in sample) >= len(sample)]

    pairs = columns_where(lambda cell: PARTNERS.search(cell) and _names_someone(cell))
    names = columns_where(lambda cell: _names_someone(cell) and not PARTNERS.search(cell))
    names = [column for column in names if column not in pairs]
    words = columns_where(lambda cell: re.search(r"[^\W\d]", cell))
    places: dict[Role, int]
    if players_in_an_entry == 1:
        places = {(Holds.NAME, 0): (words or [0])[0]}
    else:
        places = _name_places(sample, pairs, names, words)
    details: dict[Role, list[int]] = {
        (Holds.NUMBER, None): columns_where(lambda cell: re.fullmatch(r"(?i)(?:team ?)?#?\d{1,4}\.?", cell)),
        (Holds.PHONE, 0): columns_where(PHONE.fullmatch),
        (Holds.EMAIL, 0): columns_where(lambda cell: "@" in cell),
    }
    # Two columns of phones could be one player's or both's.
    places |= {role: found[0] for role, found in details.items() if len(found) == 1}
    return Layout(Columns(places), body[0].number, is_guessed=True, is_typed=len(words) == 1)


def _name_places(sample: Sequence[Row], pairs: list[int], names: list[int], words: list[int]) -> dict[Role, int]:
    example = sample[0]
    if len(pairs) == 1 and not names and (len(words) == 1 or _has_surnames(sample, pairs[0])):
        return {(Holds.BOTH_NAMES, None): pairs[0]}
    if len(names) == 2 and not any(_has_surnames(sample, column) for column in pairs):
        return {(Holds.NAME, 0): names[0], (Holds.NAME, 1): names[1]}
    if len(names) == 1 and names == words:
        return {(Holds.NAME, 0): names[0]}
    if len(words) < 2:
        raise UnreadableList(NO_TEAMS)
    cells = "”, “".join(example.cell(index)[:30] for index in words[:5])
    raise UnreadableList(
        f"Row {example.number}: it is not clear which of “{cells}” are the two players. "
        "Add a header row with “Player 1” and “Player 2”, or say which column is which."
    )


def _has_surnames(sample: Sequence[Row], column: int) -> bool:
    """Not so in the middle of “Novak, Ada & Kubena, Boyd”, cut at its commas."""
    return all(" " in names[1] for row in sample if (names := partners_in(row.cell(column))))


def _is_heading(row: Row) -> bool:
    """A title, or a header in words that we do not know. Whatever may be an entry is not skipped, but read."""
    words = [fold(cell).split() for cell in row.filled]
    if any(pair <= {each[-1] for each in words if len(each) in (1, 2)} for pair in NUMBERED_HEADINGS):
        return not any(_names_someone(cell) and len(cell.split()[-1]) > 3 for cell in row.filled)
    if any(map(_names_someone, row.filled)):
        return False
    is_lone_title = len(row.filled) == 1 and not re.search(r"&|\band\b|\D/", row.filled[0])
    return (is_lone_title and len(words[0]) != 1) or any(NOT_NAMES.intersection(each) for each in words)
