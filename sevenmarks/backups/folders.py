"""Where backups are kept, what they are called, and which are let go."""

from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from pathlib import Path

from django.conf import settings

from sevenmarks.backups.files import written_whole
from tournaments.refusals import BadInput

STAMP = "%Y-%m-%d-%H%M%S"
PREFIX, SUFFIX = "sevenmarks-", "Z.sqlite3"
SECOND_FOLDER_NAME = "Seven Marks backups"
# Up to each age, one backup is kept for each stretch of time.
THINNING = (
    (timedelta(minutes=15), timedelta(seconds=1)),
    (timedelta(hours=3), timedelta(minutes=15)),
    (timedelta(days=1), timedelta(hours=1)),
    (timedelta(days=30), timedelta(days=1)),
    (timedelta.max, timedelta(days=30)),
)


def own_folder() -> Path:
    folder = Path(settings.DATA_FOLDER, "backups")
    folder.mkdir(exist_ok=True)
    return folder


def name_for(moment: datetime, occasion: str = "") -> str:
    """One made for an `occasion`, such as "before-upgrade", is never thinned."""
    return f"{f'{occasion}-' if occasion else PREFIX}{moment.astimezone(UTC):{STAMP}}{SUFFIX}"


def backups_in(folder: Path) -> dict[datetime, Path]:
    """Oldest first."""
    paths = folder.glob(f"{PREFIX}[0-9][0-9][0-9][0-9]-[01][0-9]-[0-3][0-9]-{'[0-9]' * 6}{SUFFIX}")
    return {
        datetime.strptime(path.name, f"{PREFIX}{STAMP}{SUFFIX}").replace(tzinfo=UTC): path for path in sorted(paths)
    }


def worth_keeping(moments: Iterable[datetime]) -> set[datetime]:
    """Ages count from the newest, so that a laptop opened after a year still has its last day's."""
    ordered = sorted(moments)
    kept = {}
    for moment in ordered:
        stretch = next(stretch for age, stretch in THINNING if ordered[-1] - moment <= age)
        kept[stretch, moment.timestamp() // stretch.total_seconds()] = moment
    return set(kept.values())


def thin(folder: Path) -> None:
    backups = backups_in(folder)
    for moment in backups.keys() - worth_keeping(backups):
        backups[moment].unlink()


# Kept beside the database and not in it: a USB stick's path means nothing on the next computer.
def _note(name: str) -> Path:
    return Path(settings.DATA_FOLDER, name)


def _read_note(name: str) -> str:
    return _note(name).read_text(encoding="utf-8") if _note(name).exists() else ""


def second_place() -> str:
    return _read_note("second-backup-folder")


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
    _note("second-backup-folder").write_text(place, encoding="utf-8")
    note_trouble("")


def trouble() -> str:
    """Why the last backup failed, if it did."""
    return _read_note("backup-trouble")


def note_trouble(words: str) -> None:
    if words != trouble():
        _note("backup-trouble").write_text(words, encoding="utf-8")
