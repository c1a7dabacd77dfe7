"""Who goes on from a stage, and the ties that stand in the way."""

from collections.abc import Collection
from itertools import groupby

from scoring.ranking import AS_AT_THE_CUT, LOT, RULING
from tournaments.formats.apart import keep_groups_apart
from tournaments.models import Stage
from tournaments.queries.standings import Row, Standings

UNRULED = (LOT, AS_AT_THE_CUT)


def field_for(stage: Stage, table: Standings) -> list[int]:
    """The entries that `table` sends to a later stage, in seeding order. Nobody skips the top cut."""
    rows = [
        row
        for cut in table.cuts
        if cut.stage == stage
        for row in table.rows[cut.first - 1 : cut.last]
        if not row.team.is_withdrawn and not (row.is_leaving and cut.first > 1)
    ]
    return seeded_apart([row.team.id for row in rows], stage, table)


def seeded_apart(field: list[int], stage: Stage, table: Standings) -> list[int]:
    if table.groups and stage.is_bracket and len(field) > 2:
        places = {row.team.id: (row.group, place) for group in table.groups for place, row in enumerate(group.rows)}
        return keep_groups_apart(field, places)
    return field


def level_groups(table: Standings, parted_by: Collection[str] = (RULING, *UNRULED)) -> list[list[Row]]:
    """Each run of teams that their results cannot part."""
    runs: list[list[Row]] = []
    for row in table.rows:
        if runs and runs[-1][-1].ahead_on in parted_by:
            runs[-1].append(row)
        else:
            runs.append([row])
    in_groups = [run for group in table.groups for run in level_groups(group, parted_by)]
    return in_groups + [run for run in runs if len(run) > 1]


def ties_since_cut(table: Standings) -> list[list[Row]]:
    """Those that a correction has made across a cut, and that nobody has ruled on."""
    goes_to = {row.team.id: table.destination(position) for position, row in enumerate(table.rows, start=1)}
    runs = level_groups(table, [AS_AT_THE_CUT])
    return [run for run in runs if len({goes_to[row.team.id] for row in run if not row.team.is_withdrawn}) > 1]


def ties_at_cut(table: Standings) -> list[list[Row]]:
    """Each group of teams that only lots can part, and that a cut runs through."""
    rows = table.rows
    edges = {edge for cut in table.cuts for edge in (cut.first - 1, cut.last) if 0 < edge < len(rows)}
    ranks = {rows[edge].rank for edge in edges if rows[edge - 1].ahead_on == LOT and not rows[edge].team.is_withdrawn}
    return _ties_in_groups(table) + [[row for row in rows if row.rank == rank] for rank in sorted(filter(None, ranks))]


def _ties_in_groups(table: Standings) -> list[list[Row]]:
    """Those in which lots would decide where a team goes next."""
    goes_to = {row.team.id: table.destination(position) for position, row in enumerate(table.rows, start=1)}
    playing = ([row for row in group.rows if not row.team.is_withdrawn] for group in table.groups)
    runs = (list(run) for rows in playing for _, run in groupby(rows, key=lambda row: row.rank))
    return [run for run in runs if len({goes_to[row.team.id] for row in run}) > 1]
