"""The hall's numbered tables, and which one each drawn match is planned for."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from uuid import UUID

from django.db.models import Max, Q

from tournaments.actions.acting import Act
from tournaments.actions.rows import update_rows
from tournaments.models import OVER, MatchStatus, Round, Table
from tournaments.queries.matches import slots_holding
from tournaments.refusals import Conflict


def fit_tables(act: Act) -> None:
    """Follow a new table count, or a table that was closed. A match at a table that goes out of use stays there."""
    count, tables = act.tournament.table_count, act.tournament.tables
    add_tables(act, (count or 0) - tables.count())
    usable = Q(is_closed=False, number__lte=count) if count else Q(is_closed=False)
    reopened = list(tables.filter(usable, in_use=False).values_list("number", flat=True))
    if not tables.filter(usable).update(in_use=True) and count:
        raise Conflict("no_tables", "That would leave no table in use. Add a table, or open a closed one, first.")
    tables.exclude(usable).update(in_use=False)
    waiting = act.tournament.matches.filter(status=MatchStatus.WAITING)
    kept_there = Q(slots__entry__fixed_table__in=reopened) | Q(slots__partner__fixed_table__in=reopened)
    waiting.filter(Q(table__in_use=False) | kept_there).update(table=None, version=act.revision)
    rounds = Round.objects.filter(stage__tournament=act.tournament, started_at=None).select_related("stage")
    plan_tables(act, [each for each in rounds if each.stage.goes_by_rounds])


def add_tables(act: Act, how_many: int) -> list[Table]:
    last = act.tournament.tables.aggregate(last=Max("number"))["last"] or 0
    numbers = range(last + 1, last + 1 + how_many)
    return Table.objects.bulk_create(Table(tournament=act.tournament, number=number) for number in numbers)


def spare_tables(act: Act, wanted: int, taken: Collection[int | None], kept: Collection[int] = ()) -> list[Table]:
    """The lowest tables not taken. Only under a limit are there too few, or are those `kept` for others lent out."""
    if not wanted:
        return []
    free = [table for table in act.tournament.tables.filter(in_use=True) if table.pk not in taken]
    spare = [table for table in free if table.pk not in kept]
    if act.tournament.table_count:
        spare += [table for table in free if table.pk in kept]
    elif len(spare) < wanted:
        spare += add_tables(act, wanted - len(spare))
    return spare[:wanted]


def fixed_tables(act: Act) -> dict[UUID, list[Table]]:
    """For each unfinished match, the tables in use that its teams cannot leave, lowest first."""
    numbers = dict(act.tournament.entries.filter(fixed_table__gt=0, withdrawn_in=None).values_list("pk", "fixed_table"))
    if not numbers:
        return {}
    tables = {table.number: table for table in act.tournament.tables.filter(in_use=True)}
    found: dict[UUID, list[Table]] = defaultdict(list)
    for slot in slots_holding(numbers).exclude(match__status__in=OVER):
        found[slot.match_id] += [tables[number] for entry in slot.entries if (number := numbers.get(entry)) in tables]
    return {match: sorted(own, key=lambda table: table.number) for match, own in found.items() if own}


def plan_tables(act: Act, rounds: Iterable[Round]) -> None:
    """Give each match of a drawn round its table ahead of time, so that team cards can show it."""
    fixed = fixed_tables(act)
    for each in rounds:
        matches = list(each.matches.order_by("number"))
        before = {match.pk: match.table_id for match in matches}
        waiting = [match for match in matches if match.status == MatchStatus.WAITING and match.needs_table]
        claims = {match.pk: fixed[match.pk][0].pk for match in waiting if match.pk in fixed and not match.table_id}
        for match in waiting:
            match.table_id = claims.get(match.pk, None if match.table_id in claims.values() else match.table_id)
        unplaced = [match for match in waiting if match.table_id is None]
        tables = spare_tables(act, len(unplaced), taken={match.table_id for match in matches})
        for match, table in zip(unplaced, tables, strict=False):
            match.table = table
        moved = [match for match in waiting if match.table_id != before[match.pk]]
        for match in moved:
            match.version = act.revision
        update_rows(moved, ["table", "version"])
