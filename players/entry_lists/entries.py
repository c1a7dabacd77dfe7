"""The fate of each row that may hold an entry: a row for each team, or a row for each player."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from players.entry_lists import cells, words
from players.entry_lists.accents import check_accents
from players.entry_lists.columns import Columns, Holds
from players.entry_lists.errors import UnreadableList, Unsure
from players.entry_lists.fates import Fate, RowFate
from players.entry_lists.grouping import partners_among
from players.entry_lists.layouts import Layout
from players.entry_lists.phrases import Said, holds_two, read_one, read_pair
from players.entry_lists.rows import Row
from players.names import team_name, tidy
from players.people import LONGEST_NAME, LONGEST_TEAM_NAME, ListedTeam, NewTeam, Person

LEFT_OUT = "You left it out."
WAITS = "Waits for a partner."


@dataclass(frozen=True)
class Reader:
    """`answers` are the names that the director typed for a row, which are taken as they stand."""

    layout: Layout
    players_in_an_entry: int
    answers: Mapping[int, str]
    is_unicode: bool

    def fates(self, rows: Sequence[Row]) -> Iterator[RowFate]:
        self._check_columns()
        if not self._has_a_row_for_each_player(rows):
            yield from self._with_odd_ones_asked_about([self._fate([row]) for row in rows])
            return
        settled = {number for number, answer in self.answers.items() if "&" in answer or not answer.strip()}
        if self.layout.rows_pair_up:
            settled = set()
        yield from (self._fate([row]) for row in rows if row.number in settled)
        for group, trouble in partners_among([row for row in rows if row.number not in settled], self.layout):
            if trouble and not (len(group) == 1 and group[0].number in self.answers):
                yield from (RowFate(row, Fate.QUESTION, trouble, names=self._as_typed(row)) for row in group)
                continue
            first = self._fate(group)
            yield first
            for row in group[1:]:
                why = f"The partner of row {first.row}." if first.fate is Fate.ENTRY else first.why
                yield RowFate(row, first.fate, why, names=self._as_typed(row), partner_row=first.row)

    def _with_odd_ones_asked_about(self, fates: Sequence[RowFate]) -> Iterator[RowFate]:
        """Among full names, “Fish and Chips” is unlikely to be a team."""
        is_short = [any(" " not in one.name for each in fate.listed for one in each.team.players) for fate in fates]
        are_odd = 2 * sum(is_short) <= sum(bool(fate.listed) for fate in fates)
        for fate, short in zip(fates, is_short, strict=True):
            is_doubted = short and are_odd and self.layout.is_guessed and fate.row not in self.answers
            why = "It has no full name, where most rows do."
            yield RowFate(fate.source, Fate.QUESTION, why, names=fate.names) if is_doubted else fate

    def _check_columns(self) -> None:
        columns = self.layout.columns
        if self.players_in_an_entry == 1 and columns.has_two_players:
            where = f"Row {self.layout.header.number} has" if self.layout.header else "There are"
            raise UnreadableList(f"{where} columns for two partners. List each player on a row alone.")
        if columns.names(1) and not columns.names(0):
            raise UnreadableList("There is a column for the partner, but none for the first player. Say which it is.")
        if columns.shared_cell is None and not columns.names(0):
            raise UnreadableList("No column is marked as holding the players’ names.")

    def _has_a_row_for_each_player(self, rows: Sequence[Row]) -> bool:
        columns = self.layout.columns
        has_one_name = columns.names(0) and not columns.names(1) and columns.of(Holds.BOTH_NAMES) is None
        if self.players_in_an_entry == 1 or not has_one_name:
            return False
        pairs = sum(holds_two(self._phrase(row, columns)) for row in rows)
        return self.layout.rows_pair_up or 2 * pairs < len(rows)

    def _fate(self, group: Sequence[Row]) -> RowFate:
        row = group[0]
        if any(not self.answers.get(each.number, "-").strip() for each in group):
            return RowFate(row, Fate.PASSED_OVER, LEFT_OUT)
        try:
            self._check_accents(group)
            read = list(self._read(group))
        except Unsure as doubt:
            return RowFate(row, Fate.QUESTION, str(doubt), names=self._as_typed(row))
        listed = [each for each, _ in read]
        is_single = all(len(each.team.players) < self.players_in_an_entry for each in listed)
        notes = [note for _, notes in read for note in notes] + self._unread(row)
        kind = WAITS if is_single else "A player." if self.players_in_an_entry == 1 else "A team."
        why = " ".join([f"{len(listed)} entries, side by side." if len(listed) > 1 else kind, *notes])
        names = "; ".join(" & ".join(person.name for person in each.team.players) for each in listed)
        names = names if len(group) == 1 else listed[0].team.players[0].name
        return RowFate(row, Fate.SINGLE if is_single else Fate.ENTRY, why, listed, names)

    def _check_accents(self, group: Sequence[Row]) -> None:
        for row in group:
            if not self.is_unicode and row.number not in self.answers:
                check_accents(self._as_typed(row))

    def _read(self, group: Sequence[Row]) -> Iterator[tuple[ListedTeam, list[str]]]:
        row, columns = group[0], self.layout.columns
        if len(group) == 2:
            first, second = (self._lone_player(each) for each in group)
            said = replace(first, people=first.people + second.people, notes=first.notes + second.notes)
            yield self._listed(group, columns, said), said.notes
        elif row.number in self.answers:
            yield from self._answered(row)
        else:
            self._check_nothing_has_slipped(row)
            filled = [each for each in self.layout.blocks if any(map(row.cell, each.name_columns))]
            for block in filled or [columns]:
                said = self._said(row, block)
                said.people = [cells.with_details(each, row, block, n) for n, each in enumerate(said.people)]
                yield self._listed(group, block, said), said.notes

    def _said(self, row: Row, columns: Columns) -> Said:
        if self.players_in_an_entry == 1:
            return read_one(self._phrase(row, columns), is_guessed=self.layout.is_guessed)
        if not columns.has_two_players:
            return read_pair(self._phrase(row, columns))
        first, second = (cells.name_in(row, columns, player) for player in (0, 1))
        if not second and holds_two(first):
            return read_pair(first)
        said = self._own_cell(first)
        if words.wants_a_partner(second):
            return replace(said, notes=[*said.notes, f"“{second[:40]}” is not a name."])
        if not second and not said.wants_a_partner:
            raise Unsure(f"{said.people[0].name} has no partner.")
        partner = self._own_cell(second) if second else Said()
        return Said(said.people + partner.people, paid=said.paid or partner.paid, notes=said.notes + partner.notes)

    def _own_cell(self, cell: str) -> Said:
        said = read_one(cell, is_guessed=self.layout.is_guessed)
        if self.layout.is_guessed and " " not in said.people[0].name:
            raise Unsure(f"“{cell[:60]}” is not a full name.")
        return said

    def _lone_player(self, row: Row) -> Said:
        columns = self.layout.columns
        if row.number in self.answers:
            said = Said([Person(tidy(self.answers[row.number]))])
        else:
            said = read_one(words.LIST_MARK.sub("", self._phrase(row, columns)), is_guessed=self.layout.is_guessed)
        return replace(said, people=[cells.with_details(said.people[0], row, columns, 0)])

    def _answered(self, row: Row) -> Iterator[tuple[ListedTeam, list[str]]]:
        """Details are kept where they can be read."""
        typed = [re.split(r"\s*&\s*", tidy(each)) for each in self.answers[row.number].split(";") if each.strip()]
        if not typed or any(len(names) > self.players_in_an_entry or not all(names) for names in typed):
            like = "Ada Novak & Boyd Kubena" if self.players_in_an_entry == 2 else "Ada Novak"
            raise Unsure(f"Type the names like “{like}”, with a semicolon between entries.")
        blocks = self.layout.blocks
        for number, names in enumerate(typed):
            columns = blocks[number] if number < len(blocks) else Columns({})
            people = [Person(cells.within(name, LONGEST_NAME)) for name in names]
            said = Said(people)
            with suppress(Unsure):
                self._check_nothing_has_slipped(row)
                said = Said([cells.with_details(each, row, columns, n) for n, each in enumerate(people)])
            with suppress(Unsure):
                found = self._said(row, columns)
                people = [_with_blanks_filled(*both) for both in zip(said.people, found.people, strict=False)]
                said = replace(found, people=people + said.people[len(people) :])
                said.people = [cells.with_details(each, row, Columns({}), 0) for each in said.people]
            try:
                yield self._listed([row], columns, said), ["As you typed it."]
            except Unsure as doubt:
                yield ListedTeam(row.number, NewTeam(tuple(said.people))), [f"{doubt} It is left out."]

    def _listed(self, rows: Sequence[Row], columns: Columns, said: Said) -> ListedTeam:
        row, column = rows[0], columns.of(Holds.TEAM_NAME)
        name = said.team_name or ("" if column in columns.name_columns or len(said.people) == 1 else row.cell(column))
        # With no other column for them, numbers under “Team” are the list's own numbering.
        is_numbering = name.lstrip("#").rstrip(".").isdecimal() and columns.of(Holds.NUMBER) is None
        own_name = "" if not name or is_numbering or name == team_name(each.name for each in said.people) else name
        return ListedTeam(
            row.number,
            NewTeam(tuple(said.people), cells.within(own_name, LONGEST_TEAM_NAME), cells.seed_in(row, columns)),
            cells.is_withdrawn(row, columns),
            cells.pot_in(row, columns) if len(said.people) == 1 else 1,
            cells.paid_in(rows, columns) or (said.paid,) * bool(said.paid),
        )

    def _phrase(self, row: Row, columns: Columns) -> str:
        if self.layout.is_typed and len(row.filled) > 1:
            return ", ".join(cell for cell in row.filled if not re.fullmatch(r"#?\d{1,4}\.?", cell))
        one_name = cells.name_in(row, columns, 0) if columns.of(Holds.BOTH_NAMES) is None else ""
        return one_name or cells.phrase_in(row, columns.shared_cell)

    def _as_typed(self, row: Row) -> str:
        """The best start for an answer."""
        if row.number in self.answers:
            return self.answers[row.number]
        parts = (
            " & ".join(filter(None, (cells.name_in(row, block, player) for player in (0, 1))))
            if block.has_two_players
            else words.PARTNERS.sub(" & ", words.LIST_MARK.sub("", self._phrase(row, block)))
            for block in self.layout.blocks
        )
        return "; ".join(filter(None, parts))

    def _check_nothing_has_slipped(self, row: Row) -> None:
        layout = self.layout
        if layout.header and layout.has_loose_cells and any(row.cells[len(layout.header.cells) :]):
            raise Unsure("It has more cells than the header, so a comma in a name may have pushed the rest along.")
        for cell in layout.unheaded(row):
            if words.names_a_pair(cell) and words.is_full_name(words.PARTNERS.split(cell)[-1]):
                raise Unsure(f"“{cell[:60]}” may be another team.")

    def _unread(self, row: Row) -> list[str]:
        unread = [cell[:30] for cell in self.layout.unheaded(row) if any(map(str.isalpha, cell))]
        return [f"Not used: “{'”, “'.join(unread[:4])}”."] if unread else []


def _with_blanks_filled(person: Person, found: Person) -> Person:
    return Person(
        person.name, person.hometown or found.hometown, person.phone or found.phone, person.email or found.email
    )
