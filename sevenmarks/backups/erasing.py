"""Taking erased contact details out of the copies that Seven Marks keeps."""

import gzip
import json
import sqlite3
import zlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from typing import Any

from django.core import serializers
from django.db import DatabaseError

from players.models import Club, Erasure
from players.names import fold
from sevenmarks.backups import folders
from sevenmarks.backups.events import event_in
from sevenmarks.backups.files import written_whole
from tournaments.actions.erasing import erase_as_before
from tournaments.archive import SUFFIX
from tournaments.models import Tournament

# In each folder, the erasures that its copies have had. The laptop's own outlives a restore.
LEDGER = "erased.json"
# A backup may be from any release, so these are its tables and not today's models.
BLANK = "UPDATE {} SET phone = '', email = '' WHERE {}"
THEIR_ID = "SELECT id FROM players_player WHERE uuid = :uuid"
SAME = "{0} IN (SELECT {0} FROM players_player WHERE uuid = :uuid AND {0} != '')"
IN_THEIR_CLUB = """sign_up_id IN (
    SELECT s.id FROM tournaments_signup s JOIN tournaments_tournament t ON t.id = s.tournament_id
    WHERE coalesce(club_of(t.uuid), :club) = :club)"""
IS_LIKE_THEM = f"fold(name) = :name OR {SAME.format('phone')} OR {SAME.format('email')}"
WHOSE_ROWS = {
    "tournaments_applicant": f"{IN_THEIR_CLUB} AND ({IS_LIKE_THEM})",
    "tournaments_givendetails": f"player_id IN ({THEIR_ID})",
    "players_player": "uuid = :uuid",
}


def erase_from(folder: Path) -> None:
    """Before anything newer is put there. A copy that is too damaged to open is left as it is."""
    done = _ledger(folder)
    fresh = list(Erasure.objects.exclude(pk__in=[each.pk for each in done]))
    if not fresh:
        return
    clubs = {uuid.hex: club for uuid, club in Tournament.objects.values_list("uuid", "club")}
    for path in folder.glob("*.sqlite3"):
        with suppress(sqlite3.DatabaseError):
            _erase_from_backup(path, fresh, clubs)
    for path, club in _event_files(folder):
        if own := [each for each in fresh if club in (None, each.club_id)]:
            with suppress(EOFError, gzip.BadGzipFile, zlib.error):
                _erase_from_event_file(path, own)
    with written_whole(folder / LEDGER) as draft:
        draft.write_text(serializers.serialize("json", [*done, *fresh]), encoding="utf-8")


def _event_files(folder: Path) -> Iterator[tuple[Path, int | None]]:
    """Each with its club, if its event is still here. Only a copy that was set aside need be opened to tell."""
    events = Tournament.objects.values_list("slug", "uuid", "club")
    by_name = {folders.name_for_event(slug): club for slug, _, club in events}
    by_uuid = {str(uuid): club for _, uuid, club in events}
    for path in list(folder.glob(f"*{SUFFIX}")):
        held = None if path.name in by_name else event_in(path)
        yield path, by_uuid.get(held.uuid) if held else by_name.get(path.name)


def remember_erasures() -> Callable[[], None]:
    """Before a restore. What it gives, called afterwards, erases whatever the restored database has not."""
    known = _ledger(folders.own_folder())
    with suppress(DatabaseError):
        known += Erasure.objects.all()

    return partial(_erase_again, known)


def erase_as_the_copies_were(folder: Path) -> None:
    """PostgreSQL is restored behind our back, and may have forgotten some."""
    _erase_again(_ledger(folder))


def _erase_again(erasures: Sequence[Erasure]) -> None:
    done, clubs = set(Erasure.objects.values_list("pk", flat=True)), set(Club.objects.values_list("pk", flat=True))
    for erasure in erasures:
        if erasure.pk not in done and erasure.club_id in clubs:
            erase_as_before(erasure)


def _ledger(folder: Path) -> list[Erasure]:
    written = (folder / LEDGER).read_text(encoding="utf-8") if (folder / LEDGER).exists() else "[]"
    return [each.object for each in serializers.deserialize("json", written) if isinstance(each.object, Erasure)]


def _erase_from_backup(path: Path, erasures: Sequence[Erasure], clubs: Mapping[str, int]) -> None:
    """`clubs` go by event, since a stick's backup may be another computer's. An unknown event may be any club's."""
    whom = [{"uuid": each.player_uuid.hex, "name": each.folded_name, "club": each.club_id} for each in erasures]
    with closing(sqlite3.connect(path)) as backup:
        backup.create_function("fold", 1, fold, deterministic=True)
        backup.create_function("club_of", 1, clubs.get, deterministic=True)
        tables = {name for (name,) in backup.execute("SELECT name FROM sqlite_master")}
        with backup:
            for table in filter(tables.__contains__, WHOSE_ROWS):
                backup.executemany(BLANK.format(table, WHOSE_ROWS[table]), whom)
        # This rewrites the whole file, so that no freed page still has them.
        backup.execute("VACUUM")


def _erase_from_event_file(path: Path, erasures: Sequence[Erasure]) -> None:
    uuids, names = {str(each.player_uuid) for each in erasures}, {each.folded_name for each in erasures}
    ids: set[int] = set()
    is_theirs: dict[str, Callable[[dict[str, Any]], bool]] = {
        "player": lambda row: row["uuid"] in uuids,
        "givendetails": lambda row: row["player"] in ids,
        "applicant": lambda row: fold(row["name"]) in names,
    }
    with written_whole(path) as draft, gzip.open(path) as old, gzip.open(draft, "wb", compresslevel=6) as new:
        for line in old:
            batch = json.loads(line)
            if (table := batch.get("table")) not in is_theirs:
                new.write(line)
                continue
            rows = [dict(zip(batch["columns"], row, strict=True)) for row in batch["rows"]]
            for row in filter(is_theirs[table], rows):
                row |= {"phone": "", "email": ""}
                ids |= {row["id"]} if table == "player" else set()
            batch["rows"] = [list(row.values()) for row in rows]
            new.write(json.dumps(batch, separators=(",", ":")).encode() + b"\n")
