"""Finding partners in a list that has a row for each player."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from players.entry_lists.columns import Holds
from players.entry_lists.layouts import Layout
from players.entry_lists.rows import Row


def partners_among(rows: Sequence[Row], layout: Layout) -> Iterator[tuple[Sequence[Row], str]]:
    """Each group of rows, and what is wrong with it unless it is two."""
    if layout.rows_pair_up:
        for start in range(0, len(rows), 2):
            pair = rows[start : start + 2]
            yield pair, "It is left over: the list has an odd number of players." * (len(pair) == 1)
        return
    for label, group in _groups(rows, layout).items() if rows else ():
        has = "one player" if len(group) == 1 else f"{len(group)} players"
        trouble = (
            f"{label} has {has}, not two. With a row for each player, add a “Team” column that is the same for "
            "partners, or say that each two rows are a team."
        )
        yield group, trouble * (len(group) != 2)


def _groups(rows: Sequence[Row], layout: Layout) -> dict[str, list[Row]]:
    """By team name or number, which a merged cell gives only once; or else by the blank rows between teams."""
    keys = (layout.columns.of(holds) for holds in (Holds.TEAM_NAME, Holds.NUMBER))
    key_columns = [column for column in keys if column is not None and rows[0].cell(column)]
    groupings = [_by_column(rows, column) for column in key_columns]
    if not groupings:
        runs = ([row for _, row in run] for _, run in groupby(enumerate(rows), lambda each: each[1].number - each[0]))
        return {f"The run of rows that ends at row {run[-1].number}": run for run in runs}
    return next((each for each in groupings if all(len(group) == 2 for group in each.values())), groupings[0])


def _by_column(rows: Sequence[Row], column: int) -> dict[str, list[Row]]:
    labels: dict[str, str] = {}
    groups: dict[str, list[Row]] = {}
    label = ""
    for row in rows:
        if cell := row.cell(column):
            label = labels.setdefault(cell.casefold(), f"Team “{cell}”")
        groups.setdefault(label, []).append(row)
    return groups
