"""SQLite's write-ahead log: keeping what was acknowledged, and keeping the log short."""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path

LONGEST_LOG = 4 * 1024 * 1024
PRAGMAS = (
    # A Mac's usual sync stops short of the disk.
    "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON;"
    # An erased phone number must not linger in a freed page, which a backup would copy.
    "PRAGMA secure_delete=ON;"
    # Checkpoints are ours to make. The log is cut back to this size when it starts again.
    f"PRAGMA wal_autocheckpoint=0; PRAGMA journal_size_limit={LONGEST_LOG};"
)


def checkpoint_if_due(database: str | Path, own: sqlite3.Connection) -> None:
    """After a commit. It is put off if anyone else is writing, or the disk is full, since the commit stands anyway.

    Before 3.51.3, SQLite can lose a commit that is made as another connection starts a checkpoint. Its own checkpoints
    all allow that, so a second connection holds the write lock throughout ours.
    """
    with suppress(OSError, sqlite3.OperationalError):
        if Path(f"{database}-wal").stat().st_size > LONGEST_LOG:
            with closing(sqlite3.connect(database, timeout=0, isolation_level=None)) as lock:
                lock.execute("BEGIN IMMEDIATE")
                own.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()
