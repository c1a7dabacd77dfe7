import gzip
import json
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from typing import IO, Any

from tournaments.archive import FORMAT, VERSION, own_release
from tournaments.archive.upgrading import upgraded
from tournaments.refusals import BadInput

MEGABYTE = 1024 * 1024
LARGEST_FILE = 50 * MEGABYTE
LARGEST_UNPACKED = 500 * MEGABYTE
LONGEST_LINE = 32 * MEGABYTE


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
    for _ in _lines(file):
        pass
    version = _heading(file)["version"]
    for line in map(_parse, _lines(file)):
        match line:
            case {"table": str(table), "columns": list(columns), "rows": list(rows)}:
                yield Batch(table, [upgraded(table, dict(zip(columns, row, strict=True)), version) for row in rows])
            case {"end": True}:
                return
            case _:
                raise damaged("a line of it is not a table")
    raise damaged("it stops short")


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
            while line := packed.readline(LONGEST_LINE):
                unpacked += len(line)
                if unpacked > LARGEST_UNPACKED or len(line) == LONGEST_LINE:
                    raise BadInput("too_large", "This file unpacks to far more than any event could.")
                yield line
    except (EOFError, OSError, zlib.error):
        raise (damaged("it is cut short, or has been altered") if unpacked else _not_an_event()) from None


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
