import base64
import gzip
import io
import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import date
from itertools import islice
from typing import Any

from django.db.models import Model, Value

from players.models import Player, User
from tournaments.archive import FORMAT, VERSION, own_release
from tournaments.archive.reading import is_overfull
from tournaments.archive.tables import columns_of, event_tables, target_of
from tournaments.limits import MOST_ROWS_ON_A_LINE
from tournaments.models import Tournament
from tournaments.queries.snapshots import one_moment

ROSTERS_OWN = ("phone", "email", "withheld_name")
PEOPLE_COLUMNS = {Player: ("id", "uuid", "name", "hometown", *ROSTERS_OWN), User: ("id", "username")}


def export_event(tournament: Tournament, *, with_roster: bool = True) -> bytes:
    """It holds the teams' keys and no password. `with_roster` adds contact details that were not given for it."""
    file = io.BytesIO()
    with one_moment(), gzip.GzipFile(fileobj=file, mode="wb", compresslevel=6, mtime=0) as packed:
        for line in _lines(tournament, with_roster):
            packed.write(_encoded(line))
    return file.getvalue()


def _encoded(line: dict[str, Any]) -> bytes:
    """A batch that would be refused as one line is written as two."""
    encoded, rows = json.dumps(line, default=_as_text, separators=(",", ":")).encode() + b"\n", line.get("rows", ())
    if len(rows) < 2 or not is_overfull(encoded):
        return encoded
    return _encoded({**line, "rows": rows[: len(rows) // 2]}) + _encoded({**line, "rows": rows[len(rows) // 2 :]})


def _lines(tournament: Tournament, with_roster: bool) -> Iterator[dict[str, Any]]:
    yield {"format": FORMAT, "version": VERSION, "release": own_release()}
    named: dict[type[Model], set[int]] = defaultdict(set)
    for table in event_tables():
        for name, column in columns_of(table.model).items():
            if (target := target_of(column)) in PEOPLE_COLUMNS:
                named[target] |= set(table.rows_of(tournament).order_by().values_list(name, flat=True)) - {None}
    for model, names in PEOPLE_COLUMNS.items():
        ids = sorted(named[model])
        shown = [name if with_roster or name not in ROSTERS_OWN else Value("") for name in names]
        for start in range(0, len(ids), MOST_ROWS_ON_A_LINE):
            people = model._default_manager.filter(pk__in=ids[start : start + MOST_ROWS_ON_A_LINE]).order_by("pk")
            yield _batch(model, names, list(people.values_list(*shown)))
    for table in event_tables():
        columns = list(columns_of(table.model))
        rows = table.rows_of(tournament).values_list(*columns).iterator(MOST_ROWS_ON_A_LINE)
        while batch := list(islice(rows, MOST_ROWS_ON_A_LINE)):
            yield _batch(table.model, columns, batch)
    yield {"end": True}


def _batch(model: type[Model], columns: Sequence[str], rows: Sequence[object]) -> dict[str, Any]:
    return {"table": model._meta.model_name, "columns": columns, "rows": rows}


def _as_text(value: object) -> str:
    if isinstance(value, bytes | memoryview):
        return base64.b64encode(value).decode()
    return value.isoformat() if isinstance(value, date) else str(value)
