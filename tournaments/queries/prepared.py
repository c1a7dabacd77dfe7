"""Queries that the ORM turns into SQL once, for the few that run on every hand and every poll.

Building and compiling a queryset takes several times as long as running it. Everywhere else, use the ORM plainly.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import wraps
from itertools import count, islice
from operator import itemgetter
from typing import Any, Generic, ParamSpec, TypeVar
from uuid import UUID

from django.db import connections
from django.db.models import Expression, QuerySet, query
from django.db.models.base import ModelState

Arguments = ParamSpec("Arguments")
Row = TypeVar("Row")
LONGEST_LIST = 24


class _Position(int):
    """Stands for an argument among the compiled parameters."""


class _Blank(Expression):
    def __init__(self, positions: Iterable[int]) -> None:
        super().__init__()
        self.positions = tuple(positions)

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, Any]:
        return f"({', '.join(['%s'] * len(self.positions))})", [_Position(each) for each in self.positions]


class _Statement(Generic[Row]):
    """A queryset's SQL, and the ORM's own converters for its columns."""

    def __init__(self, template: QuerySet[Any, Row]) -> None:
        self.database = template.db
        compiler: Any = template.query.get_compiler(self.database)
        self.sql, self.parameters = compiler.as_sql()
        self.sql_for_sqlite = self.sql % (("?",) * len(self.parameters))
        self.converters = list(compiler.get_converters([column for column, _, _ in compiler.select]).items())
        self.read: Callable[[list[Any]], Any]
        if template._iterable_class is query.ValuesListIterable:
            self.read = tuple
        elif template._iterable_class is query.FlatValuesListIterable:
            self.read = itemgetter(0)
        elif template._iterable_class is query.ModelIterable and not compiler.annotation_col_map:
            self.read = _model_reader(compiler, compiler.klass_info)
        else:
            raise TypeError("A prepared query gives whole models with no annotations, or a plain values_list.")

    def run(self, values: Sequence[Any]) -> list[Row]:
        connection = connections[self.database]
        if not connection.features.has_native_uuid_field:
            values = [value.hex if isinstance(value, UUID) else value for value in values]
        parameters = [values[each] if type(each) is _Position else each for each in self.parameters]
        rows = list(map(list, self._fetch(connection, parameters)))
        for position, (converters, column) in self.converters:
            for convert in converters:
                for row in rows:
                    row[position] = convert(row[position], column, connection)
        return list(map(self.read, rows))

    def _fetch(self, connection: Any, parameters: list[Any]) -> Any:
        """Django's cursor costs more than SQLite takes to answer, so it is used only to count queries."""
        with connection.wrap_database_errors:
            if connection.vendor == "sqlite" and connection.connection and not connection.queries_logged:
                return connection.connection.execute(self.sql_for_sqlite, parameters).fetchall()
            with connection.cursor() as cursor:
                cursor.execute(self.sql, parameters)
                return cursor.fetchall()


def _model_reader(compiler: Any, selected: dict[str, Any]) -> Callable[[list[Any]], Any]:
    """Fills a model in as unpickling does, which is far quicker than its constructor, with what it `select_related`."""
    model, positions = selected["model"], selected["select_fields"]
    names, own = [compiler.select[each][0].target.attname for each in positions], itemgetter(*positions)
    related = [
        (each["local_setter"], _model_reader(compiler, each)) for each in selected.get("related_klass_infos", ())
    ]
    key = positions[names.index(model._meta.pk.attname)]

    def read(row: list[Any]) -> Any:
        if row[key] is None:
            return None
        instance, state = model.__new__(model), ModelState()
        state.adding, state.db = False, compiler.using
        instance.__dict__.update(zip(names, own(row), strict=True), _state=state)
        for attach, read_related in related:
            attach(instance, read_related(row))
        return instance

    return read


def prepared(build: Callable[Arguments, QuerySet[Any, Row]]) -> Callable[Arguments, list[Row]]:
    """`build` must only pass its arguments to filters. Each is a number, a string, a UUID or a list of those."""
    statements: dict[object, _Statement[Row]] = {}
    untyped: Callable[..., QuerySet[Any, Row]] = build

    @wraps(build)
    def run(*arguments: Any, **named: Any) -> list[Row]:
        if named:
            raise TypeError("A prepared query takes its arguments by position.")
        lengths = tuple(len(each) if isinstance(each, list) else None for each in arguments)
        if lengths not in statements:
            if any(length is not None and not 0 < length <= LONGEST_LIST for length in lengths):
                return list(untyped(*arguments))
            positions = count()
            statements[lengths] = _Statement(untyped(*(_Blank(islice(positions, length or 1)) for length in lengths)))
        values = [value for each in arguments for value in (each if isinstance(each, list) else [each])]
        return statements[lengths].run(values)

    return run


def first(rows: list[Row]) -> Row | None:
    return rows[0] if rows else None
