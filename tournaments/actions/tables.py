"""The hall's numbered tables, and which one each drawn match is planned for."""

from collections.abc import Collection, Iterable

from django.db.models import Max

from tournaments.actions.acting import Act
from tournaments.models import Match, MatchStatus, Round, Table


def fit_tables(act: Act) -> None:
    """Follow a new table count. A match at a table that goes out of use finishes there."""
    count, tables = act.tournament.table_count, act.tournament.tables
    if count is None:
        tables.update(in_use=True)
    else:
        add_tables(act, count - tables.count())
        tables.filter(number__lte=count).update(in_use=True)
        tables.filter(number__gt=count).update(in_use=False)
    waiting = act.tournament.matches.filter(status=MatchStatus.WAITING)
    waiting.filter(table__in_use=False).update(table=None, version=act.revision)
    rounds = Round.objects.filter(stage__tournament=act.tournament, started_at=None).select_related("stage")
    plan_tables(act, [each for each in rounds if not each.stage.is_bracket])


def add_tables(act: Act, how_many: int) -> list[Table]:
    last = act.tournament.tables.aggregate(last=Max("number"))["last"] or 0
    numbers = range(last + 1, last + 1 + how_many)
    return Table.objects.bulk_create(Table(tournament=act.tournament, number=number) for number in numbers)


def spare_tables(act: Act, wanted: int, taken: Collection[int | None]) -> list[Table]:
    """The lowest tables not taken: fewer than wanted only where the director has set a limit."""
    spare = [table for table in act.tournament.tables.filter(in_use=True) if table.pk not in taken][:wanted]
    if len(spare) < wanted and act.tournament.table_count is None:
        spare += add_tables(act, wanted - len(spare))
    return spare


def plan_tables(act: Act, rounds: Iterable[Round]) -> None:
    """Give each match of a drawn round its table ahead of time, so that team cards can show it."""
    for each in rounds:
        matches = list(each.matches.order_by("number"))
        unplaced = [match for match in matches if match.status == MatchStatus.WAITING and match.table_id is None]
        tables = spare_tables(act, len(unplaced), taken={match.table_id for match in matches})
        for match, table in zip(unplaced, tables, strict=False):
            match.table, match.version = table, act.revision
        Match.objects.bulk_update(unplaced[: len(tables)], ["table", "version"])
