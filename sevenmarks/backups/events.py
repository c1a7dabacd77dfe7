"""The latest file of each event, which the desk can open with no shell."""

import json
from datetime import datetime
from pathlib import Path
from time import monotonic
from typing import NamedTuple

from django.db.models import F, OuterRef, Subquery

from sevenmarks.backups import folders
from sevenmarks.backups.files import written_whole
from tournaments.archive import SUFFIX
from tournaments.archive.writing import export_event
from tournaments.models import Change, Tournament

LEDGER = "events.json"
# So that a server with years of events, on its first day with an empty folder, keeps today's up to date meanwhile.
SECONDS_FOR_A_PASS = 20


class Mark(NamedTuple):
    """The last line of history in an event's file. A restored database counts through the same revisions again."""

    revision: int
    at: str


def keep_event_files(folder: Path) -> dict[str, Mark]:
    """The latest changed go first. Gives what the folder now holds, by slug."""
    ledger, deadline = folder / LEDGER, monotonic() + SECONDS_FOR_A_PASS
    before = json.loads(ledger.read_text(encoding="utf-8")) if ledger.exists() else {}
    kept, present = {slug: Mark(*mark) for slug, mark in before.items()}, {path.name for path in folder.iterdir()}
    behind = [
        (slug, mark)
        for slug, mark in _marks().items()
        if kept.get(slug) != mark or folders.name_for_event(slug) not in present
    ]
    try:
        for slug, mark in behind:
            if monotonic() < deadline and (tournament := Tournament.objects.filter(slug=slug).first()):
                _write_latest(folder, tournament, kept.get(slug))
                kept[slug] = mark
    finally:
        if behind:
            with written_whole(ledger) as draft:
                draft.write_text(json.dumps(kept), encoding="utf-8")
    return kept


def keep_before_replacing(tournament: Tournament) -> None:
    """So that replacing an event with the wrong file loses nothing."""
    _write(_copy_path("before-replace", tournament.slug, tournament.revision), tournament)


def keep_before_deleting(tournament: Tournament) -> None:
    _write(_copy_path("deleted", tournament.slug, tournament.revision), tournament)


def _marks() -> dict[str, Mark]:
    last_line = Change.objects.filter(tournament=OuterRef("pk"), revision=OuterRef("revision"))
    events = Tournament.objects.annotate(at=Subquery(last_line.values("at"))).order_by(F("at").desc(nulls_last=True))
    return {slug: Mark(revision, _text(at)) for slug, revision, at in events.values_list("slug", "revision", "at")}


def _write_latest(folder: Path, tournament: Tournament, last: Mark | None) -> None:
    """After the database is restored, the file that was here is the only record of the play since, and is set aside."""
    path = folder / folders.name_for_event(tournament.slug)
    if last and last.at and path.exists() and not _follows_from(tournament, last):
        path.replace(_copy_path("before-restore", tournament.slug, last.revision))
    _write(path, tournament)


def _follows_from(tournament: Tournament, mark: Mark) -> bool:
    at = tournament.changes.filter(revision=mark.revision).values_list("at", flat=True).first()
    return _text(at) == mark.at or tournament.replaced_in > mark.revision


def _text(moment: datetime | None) -> str:
    return moment.isoformat() if moment else ""


def _copy_path(occasion: str, slug: str, revision: int) -> Path:
    return folders.own_folder() / f"{occasion}-{slug}-{revision}{SUFFIX}"


def _write(path: Path, tournament: Tournament) -> None:
    with written_whole(path) as draft:
        draft.write_bytes(export_event(tournament))
