"""Making the data folder ready."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import blake2b
from importlib.metadata import version
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone

from sevenmarks.backups.files import database_file, uses_sqlite, write_backup, written_whole
from sevenmarks.backups.folders import name_for, own_folder
from sevenmarks.web.notes import read_note, write_note

# Any number that nothing else in the database locks on.
UPGRADE_LOCK = 4242


def upgrade_database() -> None:
    if uses_sqlite() and settings.READY_MADE.exists() and not database_file().exists():
        with written_whole(database_file()) as draft:
            shutil.copyfile(settings.READY_MADE / "empty.sqlite3", draft)
        write_note("version", version("sevenmarks"))
        return
    try:
        with _one_node_at_a_time():
            _upgrade(MigrationExecutor(connection))
    except DatabaseError as error:
        advice = f" If it is damaged, use “sevenmarks restore” with a file from {own_folder()}." * uses_sqlite()
        raise CommandError(f"The database cannot be opened: {str(error).strip()}.{advice}") from None


def _upgrade(executor: MigrationExecutor) -> None:
    loader = executor.loader
    if set(loader.applied_migrations) - set(loader.disk_migrations):
        raise CommandError("This database was last used by another, probably newer, Seven Marks. Upgrade this one.")
    has_steps, own = bool(executor.migration_plan(loader.graph.leaf_nodes())), version("sevenmarks")
    if loader.applied_migrations and uses_sqlite() and (has_steps or read_note("version") not in ("", own)):
        write_backup(own_folder() / name_for(timezone.now(), "before-upgrade"))
    if has_steps:
        call_command("migrate", interactive=False, verbosity=0)
    write_note("version", own)


@contextmanager
def _one_node_at_a_time() -> Iterator[None]:
    """Web nodes that start together would otherwise all try to upgrade PostgreSQL."""
    if uses_sqlite():
        yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [UPGRADE_LOCK])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [UPGRADE_LOCK])


def collect_static_files() -> None:
    """Old hashed files are left in place, for phones that still hold a page from before an upgrade."""
    if settings.READY_MADE.exists():
        return
    sources = sorted(path for path in (settings.PACKAGE / "static").rglob("*") if path.is_file())
    sources.append(settings.PACKAGE / "serving" / "static_storage.py")
    wanted = blake2b(b"".join(bytes(path) + path.read_bytes() for path in sources)).hexdigest()
    stamp = Path(settings.STATIC_ROOT, ".collected")
    if not stamp.exists() or stamp.read_text() != wanted:
        call_command("collectstatic", interactive=False, verbosity=0)
        stamp.write_text(wanted)
