"""Saving rows with one prepared statement.

The ORM's bulk methods compile SQL for every value, which makes a draw three times as slow.
"""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Field, JSONField, Model, UUIDField


def insert_rows(model: type[Model], rows: Sequence[Mapping[str, Any]]) -> None:
    """Every row names the same columns, as in `stage_id`. Each other column takes its default, worked out once."""
    if not rows:
        return
    connection, meta = connections[DEFAULT_DB_ALIAS], model._meta
    given = [_field(model, name) for name in rows[0]]
    others = [field for field in meta.concrete_fields if field.attname not in rows[0] and field is not meta.auto_field]
    defaults = [field.get_db_prep_save(field.get_default(), connection) for field in others]
    values = [[_prepared(field, row[field.attname], connection) for field in given] + defaults for row in rows]
    columns = [_quoted(field.column) for field in (*given, *others)]
    places = ", ".join(["%s"] * len(columns))
    with connection.cursor() as cursor:
        cursor.executemany(f"INSERT INTO {_quoted(meta.db_table)} ({', '.join(columns)}) VALUES ({places})", values)


def insert_row(row: Model) -> None:
    """A key that the database gives is not read back."""
    meta = row._meta
    insert_rows(
        type(row), [{it.attname: getattr(row, it.attname) for it in meta.concrete_fields if it != meta.auto_field}]
    )
    row._state.adding, row._state.db = False, DEFAULT_DB_ALIAS


def update_rows(rows: Sequence[Model], names: Sequence[str]) -> None:
    if not rows:
        return
    connection, model = connections[DEFAULT_DB_ALIAS], type(rows[0])
    fields = [_field(model, name) for name in (*names, model._meta.pk.name)]
    values = [[_prepared(field, getattr(row, field.attname), connection) for field in fields] for row in rows]
    *changes, which = (f"{_quoted(field.column)} = %s" for field in fields)
    with connection.cursor() as cursor:
        cursor.executemany(f"UPDATE {_quoted(model._meta.db_table)} SET {', '.join(changes)} WHERE {which}", values)


@cache
def _field(model: type[Model], name: str) -> "Field[Any, Any]":
    return next(field for field in model._meta.concrete_fields if name in (field.name, field.attname))


def _prepared(field: "Field[Any, Any]", value: object, connection: Any) -> Any:
    is_plain = value is None or (type(value) in (int, bool, str) and not isinstance(field, JSONField | UUIDField))
    return value if is_plain else field.get_db_prep_save(value, connection)


@cache
def _quoted(name: str | None) -> str:
    return connections[DEFAULT_DB_ALIAS].ops.quote_name(str(name))
