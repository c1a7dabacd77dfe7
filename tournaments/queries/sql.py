"""Reading with SQL of our own, for the few queries of every hand and every poll. Everywhere else, use the ORM.

Building a queryset takes several times as long as running it.
"""

import json
from collections.abc import Callable, Sequence
from datetime import UTC
from functools import lru_cache
from typing import Any, Generic, TypeVar
from uuid import UUID

from django.db import DEFAULT_DB_ALIAS, connection, models
from django.db.models.base import ModelState

Row = TypeVar("Row", bound=models.Model)
Converter = Callable[[Any], object]


def fetch(sql: str, *arguments: Any) -> list[tuple[Any, ...]]:
    """One argument for each `{}`. A list stands for its items, as in `IN ({})`."""
    lists = [each if isinstance(each, list) else [each] for each in arguments]
    blanks = (", ".join(["%s"] * len(each)) or "NULL" for each in lists)
    values: list[Any] = [value.hex if isinstance(value, UUID) else value for each in lists for value in each]
    with connection.cursor() as cursor:
        cursor.execute(sql.format(*blanks), values)
        return list(cursor.fetchall())


class Lookup(Generic[Row]):
    """Whole models, with the `related` ones that they point to. In `clauses`, the model's own table is `it`."""

    def __init__(self, model: type[Row], clauses: str, *related: str) -> None:
        self.own, self.related = _Columns(model, "it", start=0), dict[str, _Columns]()
        last, tables = self.own, f"{model._meta.db_table} it"
        for name in related:
            last = self.related[name] = _Columns(model._meta.get_field(name).related_model, f"its_{name}", last.end)
            tables += f" LEFT JOIN {last.model._meta.db_table} its_{name} ON its_{name}.id = it.{name}_id"
        columns = ", ".join(each.sql for each in (self.own, *self.related.values()))
        self.sql = f"SELECT {columns} FROM {tables} {clauses}"

    def __call__(self, *arguments: object) -> list[Row]:
        found = []
        for row in fetch(self.sql, *arguments):
            found.append(instance := self.own.read(row))
            instance._state.fields_cache = {name: columns.read(row) for name, columns in self.related.items()}
        return found

    def first(self, *arguments: object) -> Row | None:
        return next(iter(self(*arguments)), None)


class _Columns:
    def __init__(self, model: Any, alias: str, start: int) -> None:
        fields = [field for field in model._meta.get_fields() if field.concrete]
        self.model, self.start, self.end = model, start, start + len(fields)
        self.sql = ", ".join(f'{alias}."{field.column}"' for field in fields)
        self.names = [field.attname for field in fields]
        self.converters = [(at, convert) for at, field in enumerate(fields) if (convert := _converter(field))]

    def read(self, row: Sequence[Any]) -> Any:
        if row[self.start] is None:
            return None
        values = list(row[self.start : self.end])
        for at, convert in self.converters:
            values[at] = None if values[at] is None else convert(values[at])
        if "from_db" in vars(self.model):
            return self.model.from_db(DEFAULT_DB_ALIAS, self.names, values)
        # As unpickling would, which takes a quarter of the time of a model's constructor.
        instance, state = self.model.__new__(self.model), ModelState()
        state.db, state.adding = DEFAULT_DB_ALIAS, False
        instance.__dict__.update(zip(self.names, values, strict=True), _state=state)
        return instance


def _converter(field: Any) -> Converter | None:
    """Both databases give JSON as text. SQLite gives a UUID as text too, and a time with no zone."""
    match getattr(field, "target_field", field):
        case models.JSONField():
            return json.loads
        case models.UUIDField():
            return as_uuid
        case models.DateTimeField():
            return lambda time: time if time.tzinfo else time.replace(tzinfo=UTC)
    return None


@lru_cache(maxsize=4096)
def as_uuid(stored: UUID | str) -> UUID:
    return UUID(stored) if isinstance(stored, str) else stored
