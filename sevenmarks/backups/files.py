"""Making one backup, and putting one back. SQLite only: PostgreSQL has pg_dump."""

import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from uuid import uuid4

from django.db import connection
from django.db.migrations.loader import MigrationLoader

from tournaments.models import Job
from tournaments.refusals import BadInput, Conflict


def uses_sqlite() -> bool:
    return connection.vendor == "sqlite"


def database_file() -> Path:
    return Path(connection.settings_dict["NAME"])


@contextmanager
def written_whole(path: Path) -> Iterator[Path]:
    """Gives a draft to fill, so that a power cut or a pulled USB stick never leaves half a file under the real name."""
    draft = path.with_name(f".{uuid4().hex}.part")
    try:
        draft.touch(mode=0o600)
        yield draft
        with draft.open("rb+") as file:
            os.fsync(file.fileno())
        _replace_patiently(draft, path)
    finally:
        draft.unlink(missing_ok=True)


def _replace_patiently(draft: Path, path: Path) -> None:
    """Windows refuses while either file is open, as a new one is for a moment under a virus scanner."""
    for pause in (0.05, 0.2, 1):
        with suppress(PermissionError):
            draft.replace(path)
            return
        time.sleep(pause)
    draft.replace(path)


def write_backup(path: Path) -> None:
    """As of one instant, while scoring goes on. Made documents are left out, since they can be made again."""
    with written_whole(path) as draft, closing(sqlite3.connect(draft, isolation_level=None)) as copy:
        with closing(sqlite3.connect(database_file(), timeout=30)) as source:
            source.backup(copy)
        copy.execute("PRAGMA journal_mode=OFF")
        has_jobs = copy.execute("SELECT 1 FROM sqlite_master WHERE name = ?", [Job._meta.db_table]).fetchone()
        if has_jobs and copy.execute(f"DELETE FROM {Job._meta.db_table} WHERE page_count > 0").rowcount:
            copy.execute("VACUUM")


def check_backup(path: Path) -> None:
    try:
        with closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro&immutable=1", uri=True)) as backup:
            is_sound = backup.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
            applied = set(backup.execute("SELECT app, name FROM django_migrations"))
    except sqlite3.DatabaseError:
        is_sound, applied = False, set()
    if not is_sound or not any(app == "tournaments" for app, _ in applied):
        raise BadInput("damaged_file", f"{path.name} is damaged, or is not a Seven Marks backup. Nothing was changed.")
    if applied - set(MigrationLoader(None).disk_migrations):
        raise BadInput("newer_file", f"{path.name} comes from a newer Seven Marks. Upgrade this one to restore it.")


def put_back(path: Path, present_kept_as: Path) -> None:
    """The present database is moved aside as it is, since it may be too damaged to copy."""
    check_backup(path)
    connection.close()
    database = database_file()
    _refuse_if_in_use(database)
    with written_whole(database) as draft:
        with closing(sqlite3.connect(draft)) as copy, closing(sqlite3.connect(path)) as backup:
            backup.backup(copy)
        for suffix in ("", "-wal", "-shm"):
            if (part := database.with_name(database.name + suffix)).exists():
                part.replace(present_kept_as.with_name(present_kept_as.name + suffix))


def _refuse_if_in_use(database: Path) -> None:
    try:
        with closing(sqlite3.connect(database, timeout=0, isolation_level=None)) as probe:
            probe.executescript("PRAGMA locking_mode=EXCLUSIVE; BEGIN EXCLUSIVE; ROLLBACK")
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise Conflict("running", "Seven Marks is running. Stop it, then restore.") from None
