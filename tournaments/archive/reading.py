import gzip
import json
import zlib
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from math import inf
from typing import IO, Any, NamedTuple

from tournaments import limits
from tournaments.archive import FORMAT, VERSION, own_release
from tournaments.archive.upgrading import upgraded
from tournaments.refusals import BadInput


@dataclass(frozen=True)
class Batch:
    table: str
    rows: list[dict[str, Any]]


def damaged(why: str) -> BadInput:
    return BadInput("damaged_file", f"This event file is damaged, so none of it was opened: {why}.")


def too_new() -> BadInput:
    return BadInput("newer_file", "This event file comes from a newer Seven Marks. Upgrade this one to open it.")


def read_batches(file: IO[bytes]) -> Iterator[Batch]:
    """The file is checked from end to end before the first batch is given."""
    file.seek(0)
    for _ in _lines(file):
        pass
    version, rows_in = _heading(file)["version"], Counter[str]()
    for line in map(_parse, _lines(file)):
        match line:
            case {"table": str(table), "columns": list(columns), "rows": list(rows)}:
                rows_in[table] += len(rows)
                if len(rows) > limits.MOST_ROWS_ON_A_LINE or rows_in[table] > limits.MOST_ROWS.get(table, inf):
                    raise _too_large()
                yield Batch(table, [upgraded(table, dict(zip(columns, row, strict=True)), version) for row in rows])
            case {"end": True}:
                return
            case _:
                raise damaged("a line of it is not a table")
    raise damaged("it stops short")


class Identity(NamedTuple):
    """Which event a file holds, and the revision and time of its last line of history."""

    uuid: str
    revision: int
    at: str


def identity_of(file: IO[bytes]) -> Identity:
    found = Identity("", 0, "")
    for batch in read_batches(file):
        for row in batch.rows:
            if batch.table == "tournament":
                found = Identity(row["uuid"], row["revision"], "")
            elif batch.table == "change" and row["revision"] == found.revision:
                found = found._replace(at=row["at"])
    return found


def is_from_a_later_release(file: IO[bytes]) -> bool:
    release = _heading(file).get("release")
    return isinstance(release, list) and all(type(part) is int for part in release) and release > own_release()


def _heading(file: IO[bytes]) -> Any:
    """Of a file whose heading has been checked. The file is left at its start."""
    file.seek(0)
    with gzip.GzipFile(fileobj=file, mode="rb") as packed:
        heading = json.loads(packed.readline())
    file.seek(0)
    return heading


def _lines(file: IO[bytes]) -> Iterator[bytes]:
    unpacked = 0
    try:
        with gzip.GzipFile(fileobj=file, mode="rb") as packed:
            _check_heading(packed.readline(1000))
            for number, line in enumerate(iter(lambda: packed.readline(limits.LONGEST_LINE), b""), start=1):
                unpacked += len(line)
                if number > limits.MOST_LINES or unpacked > limits.LARGEST_UNPACKED or is_overfull(line):
                    raise _too_large()
                yield line
    except (EOFError, OSError, zlib.error):
        raise (damaged("it is cut short, or has been altered") if unpacked else _not_an_event()) from None


def is_overfull(line: bytes) -> bool:
    return (
        len(line) >= limits.LONGEST_LINE
        or line.count(b"[") + line.count(b"{") > limits.MOST_BRACKETS_ON_A_LINE
        or line.count(b",") > limits.MOST_COMMAS_ON_A_LINE
    )


def _too_large() -> BadInput:
    return BadInput("too_large", "This file unpacks to far more than any event could.")


def _check_heading(line: bytes) -> None:
    try:
        heading = json.loads(line)
    except (ValueError, RecursionError):
        raise _not_an_event() from None
    if not isinstance(heading, dict) or heading.get("format") != FORMAT or type(heading.get("version")) is not int:
        raise _not_an_event()
    if heading["version"] > VERSION:
        raise too_new()


def _parse(line: bytes) -> object:
    try:
        return json.loads(line)
    except (ValueError, RecursionError):
        raise damaged("a line of it cannot be read") from None


def _not_an_event() -> BadInput:
    return BadInput("not_an_event", "This is not a Seven Marks event file. Their names end in .sevenmarks.")
