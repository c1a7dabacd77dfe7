"""Keeping lots from deciding what has already been decided."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from scoring.ranking import AS_AT_THE_CUT, LOT, Ranked, Record
from tournaments.queries.standings.field import Field


def with_earlier_decisions(order: Sequence[Ranked], field: Field) -> list[Ranked]:
    """Within each run that only lots part, an earlier ruling still holds, and so does the order of a cut."""
    if field.stage.keeps_first_ranking:
        return list(order)
    settled = []
    for run in _level_runs(order):
        records, ahead_on = [each.record for each in run], LOT
        if len(run) == 1:
            settled += run
            continue
        if _is_made_by_a_correction(records, field):
            records.sort(key=lambda record: field.entrants[record.entry].closing_rank or 0)
            ahead_on = AS_AT_THE_CUT
        else:
            records = _as_ruled(records)
        settled += [*(Ranked(record, ahead_on) for record in records[:-1]), run[-1]._replace(record=records[-1])]
    return settled


def _level_runs(order: Sequence[Ranked]) -> Iterator[list[Ranked]]:
    run = []
    for each in order:
        run.append(each)
        if each.ahead_on != LOT:
            yield run
            run = []


def _is_made_by_a_correction(level: Sequence[Record], field: Field) -> bool:
    numbers = {field.teams[record.entry].number for record in level}
    return bool(field.stage.closed_at) and not any(numbers.issubset(tie) for tie in field.stage.ties_at_close)


def _as_ruled(by_lot: Sequence[Record]) -> list[Record]:
    """Teams that one ruling put in order keep it, in the places that the lots gave them."""
    ruled = defaultdict(list)
    for record in sorted(by_lot, key=lambda record: -record.ruling):
        ruled[record.ruled_in].append(record)
    return [ruled[record.ruled_in].pop(0) for record in by_lot]
