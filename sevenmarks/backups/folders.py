"""Where backups are kept, what they are called, and which are let go."""

import re
import time
from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from django.conf import settings

from sevenmarks.backups.files import written_whole
from sevenmarks.web.notes import read_note, write_note
from tournaments.archive import SUFFIX
from tournaments.refusals import BadInput

STAMP = "%Y-%m-%d-%H%M%S"
SECOND_FOLDER_NAME = "Seven Marks backups"
NAME = re.compile(r"sevenmarks-(\d{4}-[01]\d-[0-3]\d-\d{6})Z(?:-(\d+))?\.sqlite3")
WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)\d", re.IGNORECASE)
# These notes are in the folder itself, which a worker shares with the web nodes.
TROUBLE, UP_TO_DATE = "backups/.trouble", "backups/.up-to-date"
LATEST_KEPT = 15
ABANDONED_AFTER = timedelta(hours=1)
# The last backup is kept from each of so many stretches of time that have one. Nothing depends on a backup's age, so
# one with a wrong date takes a single place.
STRETCHES_KEPT = {timedelta(minutes=15): 12, timedelta(hours=1): 24, timedelta(days=1): 30, timedelta(days=30): None}


class Backup(NamedTuple):
    """`number` counts the backups of a folder, and is 0 for one that was made by hand."""

    number: int
    moment: datetime
    path: Path


def own_folder() -> Path:
    folder = Path(settings.DATA_FOLDER, "backups")
    folder.mkdir(exist_ok=True)
    return folder


def name_for(moment: datetime, occasion: str = "sevenmarks") -> str:
    """One made for an `occasion`, such as "before-upgrade", is never thinned."""
    return f"{occasion}-{moment.astimezone(UTC):{STAMP}}Z.sqlite3"


def name_for_event(slug: str) -> str:
    """Windows keeps a few names, such as "con" and "aux", for its devices, whatever follows the dot."""
    return f"{slug}{'_' * bool(WINDOWS_DEVICE.fullmatch(slug))}{SUFFIX}"


def next_in(folder: Path, moment: datetime) -> Path:
    number = max((each.number for each in backups_in(folder)), default=0) + 1
    return folder / name_for(moment).replace("Z.", f"Z-{number}.")


def backups_in(folder: Path) -> list[Backup]:
    """In the order that they were made, whatever the clock said."""
    named = (found for path in folder.iterdir() if (found := NAME.fullmatch(path.name)))
    return sorted(
        Backup(int(name[2] or 0), datetime.strptime(name[1], STAMP).replace(tzinfo=UTC), folder / name[0])
        for name in named
    )


def worth_keeping(backups: Sequence[Backup]) -> set[Backup]:
    kept = set(backups[-LATEST_KEPT:])
    for stretch, how_many in STRETCHES_KEPT.items():
        last_of_each = {each.moment.timestamp() // stretch.total_seconds(): each for each in backups}
        kept.update(sorted(last_of_each.values(), reverse=True)[:how_many])
    return kept


def thin(folder: Path) -> None:
    backups = backups_in(folder)
    for backup in set(backups) - worth_keeping(backups):
        # On Windows, not while a virus scanner or anything else has it open. It goes next time.
        with suppress(PermissionError):
            backup.path.unlink()
    for draft in folder.glob(".*.part"):
        with suppress(OSError):
            if time.time() - draft.stat().st_mtime > ABANDONED_AFTER.total_seconds():
                draft.unlink()


def second_place() -> str:
    return read_note("second-backup-folder")


def second_folder(place: str) -> Path:
    """Never makes the place itself: with the stick pulled out, that would be a folder on the laptop's own disk."""
    folder = Path(place) / SECOND_FOLDER_NAME
    folder.mkdir(exist_ok=True)
    return folder


def set_second_place(place: str) -> None:
    if place:
        if not Path(place).is_absolute():
            raise BadInput("bad_folder", "Give the whole path, such as E:\\ or /Volumes/STICK.")
        try:
            with written_whole(trial := second_folder(place) / "trial"):
                pass
            trial.unlink()
        except OSError as error:
            raise BadInput("bad_folder", f"That folder cannot be written to: {error.strerror}.") from None
    write_note("second-backup-folder", place)
    note_trouble("")


def trouble() -> str:
    """Why the last backup failed, if it did."""
    return read_note(TROUBLE)


def note_trouble(words: str) -> None:
    own_folder()
    write_note(TROUBLE, words)


def note_up_to_date() -> None:
    Path(settings.DATA_FOLDER, UP_TO_DATE).touch()


def up_to_date_at() -> datetime | None:
    """When all that had changed was last backed up."""
    return _last_written([Path(settings.DATA_FOLDER, UP_TO_DATE)])


def dumped_at() -> datetime | None:
    """Of PostgreSQL, by deploy/dumps.sh."""
    return _last_written(own_folder().glob("dumps/*.dump"))


def _last_written(paths: Iterable[Path]) -> datetime | None:
    times = []
    for path in paths:
        with suppress(FileNotFoundError):
            times.append(datetime.fromtimestamp(path.stat().st_mtime, UTC))
    return max(times, default=None)
