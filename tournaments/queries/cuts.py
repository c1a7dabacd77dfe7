"""Who goes on from a stage, and the ties that stand in the way."""

from scoring.ranking import LOT, RULING
from tournaments.models import Stage
from tournaments.queries.standings import Row, Standings


def field_for(stage: Stage, table: Standings) -> list[int]:
    """The entries that `table` sends to a later stage, in seeding order. Nobody skips the top cut."""
    return [
        row.team.id
        for cut in table.cuts
        if cut.stage == stage
        for row in table.rows[cut.first - 1 : cut.last]
        if not row.team.is_withdrawn and not (row.is_leaving and cut.first > 1)
    ]


def level_groups(table: Standings) -> list[list[Row]]:
    """Each run of teams that their results cannot part."""
    runs: list[list[Row]] = []
    for row in table.rows:
        if runs and runs[-1][-1].ahead_on in (RULING, LOT):
            runs[-1].append(row)
        else:
            runs.append([row])
    return [run for run in runs if len(run) > 1]


def ties_at_cut(table: Standings) -> list[list[Row]]:
    """Each group of teams that only lots can part, and that a cut runs through."""
    rows = table.rows
    edges = {edge for cut in table.cuts for edge in (cut.first - 1, cut.last) if 0 < edge < len(rows)}
    ranks = {rows[edge].rank for edge in edges if rows[edge - 1].ahead_on == LOT and not rows[edge].team.is_withdrawn}
    return [[row for row in rows if row.rank == rank] for rank in sorted(filter(None, ranks))]
