"""The database as one run of bytes, sent by the pages that differ. Litestream and LiteFS do not run on Windows."""

import sqlite3
import zlib
from array import array
from contextlib import closing
from hashlib import sha256

from sevenmarks.backups.files import database_file

PAGE = 4096


def image_of_database() -> bytes:
    """As of one instant. Writers do not wait for it."""
    with closing(sqlite3.connect(database_file(), timeout=30, isolation_level=None)) as source:
        source.execute("BEGIN")
        source.execute("SELECT count(*) FROM sqlite_master").fetchall()
        return source.serialize()


def page_sums(image: bytes) -> "array[int]":
    view = memoryview(image)
    return array("I", (zlib.crc32(view[start : start + PAGE]) for start in range(0, len(image), PAGE)))


def difference(image: bytes, their_sums: bytes) -> tuple[dict[str, object], bytes]:
    theirs = array("I", their_sums)
    changed = [at for at, own in enumerate(page_sums(image)) if at >= len(theirs) or theirs[at] != own]
    pages = b"".join(image[at * PAGE : (at + 1) * PAGE] for at in changed)
    return {"changed": changed, "length": len(image), "digest": sha256(image).hexdigest()}, zlib.compress(pages, 1)


def patched(image: bytes, changed: list[int], length: int, digest: str, pages: bytes) -> bytes | None:
    """None if the result is not exactly the other laptop's."""
    result, fresh = bytearray(image[:length].ljust(length, b"\0")), zlib.decompress(pages)
    for index, at in enumerate(changed):
        result[at * PAGE : (at + 1) * PAGE] = fresh[index * PAGE : (index + 1) * PAGE]
    return bytes(result) if sha256(result).hexdigest() == digest else None
