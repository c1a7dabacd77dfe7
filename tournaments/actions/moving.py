"""The director's own hand on the tables: moving a match, closing a table, and keeping a team at one."""

from tournaments.actions.acting import Act, acting
from tournaments.actions.rearranging import forget_rearrangements, rearranging
from tournaments.actions.settling import settle
from tournaments.actions.tables import add_tables, fit_tables, spare_tables
from tournaments.actors import Actor
from tournaments.models import Entry, Location, Match, Progress, Table, Tournament
from tournaments.queries.matches import matches_of_entry, names_in
from tournaments.queries.teams import name_in_full
from tournaments.refusals import BadInput, Conflict


def move_match(match: Match, number: int, actor: Actor) -> None:
    """A match that already has that table gets this one's in exchange."""
    with acting(match.tournament_id, actor) as act:
        match = Match.objects.select_related("round", "table").get(pk=match.pk)
        was = match.table.number if match.table else None
        if match.location == Location.LEFT:
            raise Conflict("match_over", "This match is over, so it needs no table.")
        if not match.needs_table:
            raise Conflict("no_tables", "This match is played wherever its teams like, so it has no table.")
        if was == number:
            return
        forget_rearrangements(act)
        _move(act, match, _table_in_use(act, number))
        settle(act)
        which = f"{' v '.join(names_in(match))}, in {match.round.name.lower()},"
        summary = f"Moved {which} {f'from table {was} ' if was else ''}to table {number}"
        act.record("move", summary, before={"table": was}, after={"table": number}, match_id=match.pk)


def close_table(tournament: Tournament, number: int, actor: Actor, *, closed: bool) -> None:
    """A match in play there moves to a free table, or with none free finishes where it is."""
    with acting(tournament.pk, actor) as act:
        with rearranging(act):
            table = _table(act, number)
            if table.is_closed == closed:
                return
            table.is_closed = closed
            table.save(update_fields=["is_closed"])
            fit_tables(act)
            if closed and (match := table.matches.filter(location=Location.TABLE).first()):
                taken = set(act.tournament.matches.filter(location=Location.TABLE).values_list("table", flat=True))
                for spare in spare_tables(act, match.stage, 1, taken):
                    _move(act, match, spare)
            settle(act)
        act.record("table", f"Took table {number} out of use" if closed else f"Put table {number} back in use")


def fix_table(entry: Entry, number: int | None, actor: Actor) -> None:
    """For players who cannot move about: every match of theirs is played there. None lets them move again."""
    with acting(entry.tournament_id, actor) as act:
        entry.refresh_from_db()
        was, entry.fixed_table = entry.fixed_table, number
        if was == number:
            return
        with rearranging(act):
            if number:
                _bring_to(act, entry, _table_in_use(act, number))
            entry.save(update_fields=["fixed_table"])
            fit_tables(act)
            settle(act)
        summary = (
            f"Kept {name_in_full(entry)}, at table {number}" if number else f"Let {name_in_full(entry)}, move about"
        )
        act.record("fix-table", summary, before={"table": was}, after={"table": number}, entry=entry)


def _bring_to(act: Act, entry: Entry, table: Table) -> None:
    if other := act.tournament.entries.filter(fixed_table=table.number, withdrawn_in=None).first():
        raise Conflict("table_fixed", f"Table {table.number} is already kept for {name_in_full(other)}.")
    own = matches_of_entry(entry.pk)
    own.filter(location=Location.WAITING).update(table=None, version=act.revision)
    if called := own.filter(location=Location.TABLE, progress=Progress.UNSCORED, needs_table=True).first():
        _move(act, called, table)


def _table(act: Act, number: int) -> Table:
    count = act.tournament.table_count
    if count and number > count:
        raise BadInput("no_such_table", f"There is no table {number}: the hall is set up with {count}.")
    add_tables(act, number - act.tournament.tables.count())
    return act.tournament.tables.get(number=number)


def _table_in_use(act: Act, number: int) -> Table:
    table = _table(act, number)
    if not table.in_use:
        raise Conflict("table_closed", f"Table {number} is out of use.")
    return table


def _move(act: Act, match: Match, table: Table) -> None:
    there = table.matches.exclude(pk=match.pk)
    is_live = match.location == Location.TABLE
    other = (
        there.filter(location=Location.TABLE)
        if is_live
        else there.filter(round=match.round_id, location=Location.WAITING)
    ).first()
    row = Match.objects.filter(pk=match.pk)
    if other:
        # Stand aside first: the database never lets two live matches share a table, even for a moment.
        row.update(location=Location.WAITING)
        Match.objects.filter(pk=other.pk).update(table=match.table_id, version=act.revision)
    row.update(table=table, location=match.location, version=act.revision)
