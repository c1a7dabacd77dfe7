"""The hall's numbered tables, and which one each drawn match is planned for."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from uuid import UUID

from django.db.models import Max, Q

from tournaments.actions.acting import Act
from tournaments.actions.rows import update_rows
from tournaments.models import OVER, Location, Round, Stage, Table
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
    stages = list(act.tournament.stages.filter(closed_at=None))
    for stage in stages:
        _check_own_tables(act, stage)
    waiting = act.tournament.matches.filter(location=Location.WAITING)
    kept_there = Q(slots__entry__fixed_table__in=reopened) | Q(slots__partner__fixed_table__in=reopened)
    waiting.filter(Q(table__in_use=False) | kept_there).update(table=None, version=act.revision)
    for stage in stages:
        if own := stage.settings.tables:
            elsewhere = waiting.filter(stage=stage, table__isnull=False).exclude(table__number__range=own)
            elsewhere.update(table=None, version=act.revision)
    rounds = Round.objects.filter(stage__tournament=act.tournament, started_at=None).select_related("stage")
    plan_tables(act, [each for each in rounds if each.stage.plans_tables])


def _check_own_tables(act: Act, stage: Stage) -> None:
    if not (own := stage.settings.tables):
        return
    first, last = own
    if (count := act.tournament.table_count) and last > count:
        raise Conflict("no_tables", f"{stage.name} is given tables {first} to {last}, but the hall has only {count}.")
    if act.tournament.tables.filter(number__range=own, is_closed=True).count() > last - first:
        raise Conflict("no_tables", f"That would leave {stage.lower_name} with none of its tables in use.")


def add_tables(act: Act, how_many: int) -> list[Table]:
    last = act.tournament.tables.aggregate(last=Max("number"))["last"] or 0
    numbers = range(last + 1, last + 1 + how_many)
    return Table.objects.bulk_create(Table(tournament=act.tournament, number=number) for number in numbers)


def spare_tables(
    act: Act, stage: Stage, wanted: int, taken: Collection[int | None], kept: Collection[int] = ()
) -> list[Table]:
    """The lowest tables not taken. Only under a limit are there too few, or are those `kept` for others lent out."""
    if not wanted:
        return []
    own, others = stage.settings.tables, _given_to_others(stage)
    if (highest := max([*others, *(own or ())], default=0)) and not act.tournament.table_count:
        add_tables(act, highest - act.tournament.tables.count())
    usable = act.tournament.tables.filter(Q(number__range=own) if own else Q(), in_use=True)
    free = [table for table in usable if table.pk not in taken]
    spare = [table for table in free if table.pk not in kept and (own or table.number not in others)]
    if own or act.tournament.table_count:
        has_no_others = bool(others) and all(table.number in others for table in usable)
        spare += [
            table for table in free if table not in spare and (own or has_no_others or table.number not in others)
        ]
    elif len(spare) < wanted:
        spare += add_tables(act, wanted - len(spare))
    return spare[:wanted]


def _given_to_others(stage: Stage) -> set[int]:
    """The tables of the stages that are being played beside this one."""
    beside = Stage.objects.filter(tournament=stage.tournament_id, options__has_key="tables").exclude(pk=stage.pk)
    playing = (each for each in beside if each.matches.exclude(progress__in=OVER).exists())
    spans = filter(None, (each.settings.tables for each in playing))
    return {number for first, last in spans for number in range(first, last + 1)}


def fixed_tables(act: Act) -> dict[UUID, list[Table]]:
    """For each unfinished match, the tables in use that its teams cannot leave, lowest first."""
    numbers = dict(act.tournament.entries.filter(fixed_table__gt=0, withdrawn_in=None).values_list("pk", "fixed_table"))
    if not numbers:
        return {}
    tables = {table.number: table for table in act.tournament.tables.filter(in_use=True)}
    found: dict[UUID, list[Table]] = defaultdict(list)
    for slot in slots_holding(numbers).exclude(match__progress__in=OVER):
        found[slot.match_id] += [tables[number] for entry in slot.entries if (number := numbers.get(entry)) in tables]
    return {match: sorted(own, key=lambda table: table.number) for match, own in found.items() if own}


def plan_tables(act: Act, rounds: Iterable[Round]) -> None:
    """Give each match of a drawn round its table ahead of time, so that team cards can show it."""
    fixed = fixed_tables(act)
    for each in rounds:
        matches = list(each.matches.order_by("number"))
        before = {match.pk: match.table_id for match in matches}
        waiting = [match for match in matches if match.location == Location.WAITING and match.needs_table]
        claims = {match.pk: fixed[match.pk][0].pk for match in waiting if match.pk in fixed and not match.table_id}
        for match in waiting:
            match.table_id = claims.get(match.pk, None if match.table_id in claims.values() else match.table_id)
        unplaced = [match for match in waiting if match.table_id is None]
        tables = spare_tables(act, each.stage, len(unplaced), taken={match.table_id for match in matches})
        for match, table in zip(unplaced, tables, strict=False):
            match.table = table
        moved = [match for match in waiting if match.table_id != before[match.pk]]
        for match in moved:
            match.version = act.revision
        update_rows(moved, ["table", "version"])
