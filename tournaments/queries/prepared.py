"""Queries that the ORM turns into SQL once, for the few that run on every hand and every poll.

Building and compiling a queryset takes several times as long as running it. Everywhere else, use the ORM plainly.
"""

import copy
from collections.abc import Callable, Iterable
from functools import wraps
from itertools import count, islice
from typing import Any, ParamSpec, TypeVar
from uuid import UUID

from django.db import connections
from django.db.models import Expression, QuerySet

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


def prepared(build: Callable[Arguments, QuerySet[Any, Row]]) -> Callable[Arguments, list[Row]]:
    """`build` must only pass its arguments to filters. Each is a number, a string, a UUID or a list of those."""
    compiled: dict[object, tuple[QuerySet[Any, Row], Any, Any]] = {}
    untyped: Callable[..., QuerySet[Any, Row]] = build

    @wraps(build)
    def run(*arguments: Any, **_: Any) -> list[Row]:
        lengths = tuple(len(each) if isinstance(each, list) else None for each in arguments)
        if any(length is not None and not 0 < length <= LONGEST_LIST for length in lengths):
            return list(untyped(*arguments))
        if lengths not in compiled:
            positions = count()
            template = untyped(*(_Blank(islice(positions, length or 1)) for length in lengths))
            compiler = template.query.get_compiler(template.db)
            compiled[lengths] = template, compiler, compiler.as_sql()
        template, compiler, (sql, blanks) = compiled[lengths]
        compiler = copy.copy(compiler)
        compiler.connection = connections[template.db]
        values = [value for each in arguments for value in (each if isinstance(each, list) else [each])]
        if not compiler.connection.features.has_native_uuid_field:
            values = [value.hex if isinstance(value, UUID) else value for value in values]
        filled = tuple(values[each] if isinstance(each, _Position) else each for each in blanks)
        compiler.as_sql = lambda: (sql, filled)
        queryset = template.all()
        queryset.query.get_compiler = lambda *_, **__: compiler  # type: ignore[method-assign]
        return list(queryset)

    return run


def first(rows: list[Row]) -> Row | None:
    return rows[0] if rows else None
