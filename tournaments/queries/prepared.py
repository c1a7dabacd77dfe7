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
    """A queryset's SQL, and the ORM's own ways of turning its rows into values and models."""

    def __init__(self, template: QuerySet[Any, Row]) -> None:
        self.database = template.db
        compiler: Any = template.query.get_compiler(self.database)
        self.sql, self.parameters = compiler.as_sql()
        columns = [column for column, _, _ in compiler.select]
        self.converters = list(compiler.get_converters(columns).items())
        self.read: Callable[[list[Any]], Any]
        if template._iterable_class is query.ValuesListIterable:
            self.read = tuple
        elif template._iterable_class is query.FlatValuesListIterable:
            self.read = itemgetter(0)
        elif template._iterable_class is query.ModelIterable and not compiler.annotation_col_map:
            self.read = self._model_reader(compiler)
        else:
            raise TypeError("A prepared query gives whole models with no annotations, or a plain values_list.")

    def run(self, values: Sequence[Any]) -> list[Row]:
        connection = connections[self.database]
        if not connection.features.has_native_uuid_field:
            values = [value.hex if isinstance(value, UUID) else value for value in values]
        with connection.cursor() as cursor, connection.wrap_database_errors:
            cursor.execute(self.sql, [values[each] if type(each) is _Position else each for each in self.parameters])
            rows = list(map(list, cursor.cursor.fetchall()))
        for position, (converters, column) in self.converters:
            for convert in converters:
                for row in rows:
                    row[position] = convert(row[position], column, connection)
        return list(map(self.read, rows))

    def _model_reader(self, compiler: Any) -> Callable[[list[Any]], Any]:
        model, own = compiler.klass_info["model"], compiler.klass_info["select_fields"]
        names = [compiler.select[position][0].target.attname for position in own]
        related = query.get_related_populators(compiler.klass_info, compiler.select, self.database)  # type: ignore[attr-defined]

        def read(row: list[Any]) -> Any:
            instance = model.from_db(self.database, names, row[own[0] : own[-1] + 1])
            for populator in related:
                populator.populate(row, instance)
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
