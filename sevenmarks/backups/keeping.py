"""The backups that the server makes by itself."""

import logging
import shutil
import sqlite3
import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from hashlib import blake2b
from pathlib import Path

from django.db import DatabaseError, connection
from django.utils import timezone
from filelock import FileLock, Timeout

from sevenmarks.backups import folders
from sevenmarks.backups.erasing import erase_as_the_copies_were, erase_from
from sevenmarks.backups.events import keep_event_files, set_aside_if_needed
from sevenmarks.backups.files import database_file, uses_sqlite, write_backup, written_whole
from sevenmarks.web.notes import read_note, write_note
from tournaments.archive import SUFFIX
from tournaments.models import Tournament

logger = logging.getLogger(__name__)
EVERY_SECONDS = 60


class Keeper:
    """What has been kept is noted in the folder, so any process can take the next turn."""

    def __init__(self) -> None:
        # For each copy on the stick, when its original was written, and when it was.
        self.copied: dict[Path, tuple[float, float]] = {}

    def keep_up(self) -> None:
        """Trouble is noted for the desk to show, and everything is tried again next time."""
        place = folders.second_place()
        try:
            with FileLock(folders.own_folder() / ".lock", blocking=False):
                self._back_up()
        except Timeout:
            return None
        except (OSError, sqlite3.Error, DatabaseError) as error:
            return _report(f"The backup could not be made: {getattr(error, 'strerror', None) or error}.")
        except Exception:
            # Whatever it was, it must not end the backups for the rest of the day.
            logger.exception("Backing up went wrong.")
            return _report("The backups are incomplete. The window that Seven Marks runs in says why.")
        try:
            if place:
                with closing(connection):
                    self._copy_to(folders.second_folder(place))
        except OSError as error:
            return _report(f"Backups are not reaching {place}: {error.strerror}.")
        return _report("")

    def _back_up(self) -> None:
        folder, events = folders.own_folder(), None
        try:
            with closing(connection):
                erase_as_the_copies_were(folder)
                erase_from(folder)
                events = keep_event_files(folder)
        finally:
            # Last, since closing the connection can write to the database.
            if uses_sqlite():
                _back_up_database(folder, events)
        if events.is_all:
            folders.note_up_to_date()

    def _copy_to(self, second: Path) -> None:
        erase_from(second)
        own = folders.own_folder()
        copies = {path: second / path.name for path in own.glob(f"*{SUFFIX}")}
        for latest in folders.backups_in(own)[-1:]:
            # A stick has numbers of its own, since it may have been in another computer.
            there = (each.path for each in folders.backups_in(second)[-1:] if each.moment == latest.moment)
            copies[latest.path] = next(there, None) or folders.next_in(second, latest.moment)
        events = {folders.name_for_event(each.slug): each for each in Tournament.objects.all()}
        for path, copy in copies.items():
            written, (original_was, copy_was) = path.stat().st_mtime, self.copied.get(copy, (None, None))
            is_ours = copy.exists() and copy.stat().st_mtime == copy_was
            if copy.exists() and not is_ours and copy.name in events:
                set_aside_if_needed(copy, events[copy.name])
            if not is_ours or written != original_was:
                with written_whole(copy) as draft:
                    shutil.copyfile(path, draft)
                self.copied[copy] = written, copy.stat().st_mtime
        folders.thin(second)


def _back_up_database(folder: Path, events: object) -> None:
    """Windows may not change the time of a file that is open, so the `events`' revisions count too."""
    state = blake2b(repr((state_of_database(), events)).encode()).hexdigest()
    if state != read_note("backed-up") or not folders.backups_in(folder):
        write_backup(folders.next_in(folder, timezone.now()))
        write_note("backed-up", state)
        folders.thin(folder)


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
