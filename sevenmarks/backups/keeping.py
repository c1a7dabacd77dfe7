"""The backups that the server makes by itself."""

import logging
import shutil
import sqlite3
import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from datetime import timedelta
from pathlib import Path

from django.db import DatabaseError, connection
from django.utils import timezone

from sevenmarks.backups import folders
from sevenmarks.backups.erasing import erase_from
from sevenmarks.backups.files import database_file, uses_sqlite, write_backup, written_whole
from tournaments.archive import SUFFIX
from tournaments.archive.writing import export_event
from tournaments.models import Tournament

logger = logging.getLogger(__name__)
EVERY_SECONDS = 60


class Keeper:
    """Beside the database's backups goes the latest file of each event, which the desk can open with no shell."""

    def __init__(self) -> None:
        self.backed_up: object = None
        # A recent event's file may be behind, if the server did not stop cleanly.
        settled = Tournament.objects.exclude(changes__at__gt=timezone.now() - timedelta(days=7))
        self.exported = dict(settled.values_list("pk", "revision"))
        self.copied: set[tuple[Path, float]] = set()

    def keep_up(self) -> None:
        """Trouble is noted for the desk to show, and everything is tried again next time."""
        place = folders.second_place()
        try:
            self._back_up()
        except (OSError, sqlite3.Error, DatabaseError) as error:
            return _report(f"The backup could not be made: {getattr(error, 'strerror', None) or error}.")
        except Exception:
            # Whatever it was, it must not end the backups for the rest of the day.
            logger.exception("Backing up went wrong.")
            return _report("The backups are incomplete. The window that Seven Marks runs in says why.")
        try:
            if place:
                self._copy_to(folders.second_folder(place))
        except OSError as error:
            return _report(f"Backups are not reaching {place}: {error.strerror}.")
        return _report("")

    def _back_up(self) -> None:
        folder = folders.own_folder()
        try:
            with closing(connection):
                erase_from(folder)
            self._export_events(folder)
        finally:
            # Last, since closing the connection can write to the database.
            # Windows may not change the time of a file that is open, so the events' revisions count too.
            if (state := (state_of_database(), dict(self.exported))) != self.backed_up:
                write_backup(folders.next_in(folder, timezone.now()))
                self.backed_up = state
                folders.thin(folder)

    def _export_events(self, folder: Path) -> None:
        with closing(connection):
            for tournament in Tournament.objects.all():
                path = folder / folders.name_for_event(tournament.slug)
                if self.exported.get(tournament.pk) != tournament.revision or not path.exists():
                    with written_whole(path) as draft:
                        draft.write_bytes(export_event(tournament))
                    self.exported[tournament.pk] = tournament.revision

    def _copy_to(self, second: Path) -> None:
        with closing(connection):
            erase_from(second)
        own = folders.own_folder()
        copies = {path: second / path.name for path in own.glob(f"*{SUFFIX}")}
        for latest in folders.backups_in(own)[-1:]:
            # A stick has numbers of its own, since it may have been in another computer.
            there = (each.path for each in folders.backups_in(second)[-1:] if each.moment == latest.moment)
            copies[latest.path] = next(there, None) or folders.next_in(second, latest.moment)
        for path, copy in copies.items():
            if (copy, path.stat().st_mtime) not in self.copied or not copy.exists():
                with written_whole(copy) as draft:
                    shutil.copyfile(path, draft)
                self.copied.add((copy, path.stat().st_mtime))
        folders.thin(second)


def state_of_database() -> object:
    """Every commit writes to one of these two files, and an empty log has had none."""
    database = database_file()
    files = (path.stat() for path in (database, database.with_name(f"{database.name}-wal")) if path.exists())
    return [(each.st_mtime_ns, each.st_size) for each in files if each.st_size]


def _report(trouble: str) -> None:
    if trouble and trouble != folders.trouble():
        logger.error(trouble)
    with suppress(OSError):
        folders.note_trouble(trouble)


@contextmanager
def backing_up(once_more: Callable[[], bool]) -> Iterator[None]:
    """`once_more` is asked on the way out."""
    if not uses_sqlite():
        yield
        return
    keeper, stopping = Keeper(), threading.Event()

    def keep() -> None:
        while not stopping.wait(EVERY_SECONDS):
            keeper.keep_up()

    thread = threading.Thread(target=keep, name="backups", daemon=True)
    thread.start()
    try:
        yield
    finally:
        stopping.set()
        thread.join()
        if once_more():
            keeper.keep_up()


def keep_before_replacing(tournament: Tournament) -> None:
    """On a laptop, so that replacing an event with the wrong file loses nothing."""
    if uses_sqlite():
        _keep(tournament, "before-replace")


def keep_before_deleting(tournament: Tournament) -> None:
    _keep(tournament, "deleted")


def _keep(tournament: Tournament, occasion: str) -> None:
    name = f"{occasion}-{tournament.slug}-{tournament.revision}{SUFFIX}"
    with written_whole(folders.own_folder() / name) as draft:
        draft.write_bytes(export_event(tournament))
