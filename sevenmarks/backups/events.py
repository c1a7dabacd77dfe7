"""The latest file of each event, which the desk can open with no shell."""

import json
from contextlib import suppress
from datetime import datetime
from itertools import count
from pathlib import Path
from time import monotonic
from typing import NamedTuple

from django.db.models import F, OuterRef, Subquery

from sevenmarks.backups import folders
from sevenmarks.backups.files import written_whole
from tournaments.archive import SUFFIX
from tournaments.archive.reading import Identity, identity_of
from tournaments.archive.writing import export_event
from tournaments.models import Change, Tournament
from tournaments.refusals import BadInput

LEDGER = "events.json"
# So that a server with years of events, on its first day with an empty folder, keeps today's up to date meanwhile.
SECONDS_FOR_A_PASS = 20


class Mark(NamedTuple):
    """The last line of history in an event's file. A restored database counts through the same revisions again."""

    revision: int
    at: str


class Kept(NamedTuple):
    """What the folder holds, by slug, and whether there was time for every event that had changed."""

    marks: dict[str, Mark]
    is_all: bool


def keep_event_files(folder: Path) -> Kept:
    """The latest changed go first."""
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
            if monotonic() >= deadline:
                return Kept(kept, is_all=False)
            if tournament := Tournament.objects.filter(slug=slug).first():
                _write_latest(folder, tournament, kept.get(slug))
                kept[slug] = mark
    finally:
        if behind:
            with written_whole(ledger) as draft:
                draft.write_text(json.dumps(kept), encoding="utf-8")
    return Kept(kept, is_all=True)


def keep_before_replacing(tournament: Tournament) -> None:
    """So that replacing an event with the wrong file loses nothing."""
    _write(_free_path(folders.own_folder(), "before-replace", tournament.slug, tournament.revision), tournament)


def keep_before_deleting(tournament: Tournament) -> None:
    _write(_free_path(folders.own_folder(), "deleted", tournament.slug, tournament.revision), tournament)


def _marks() -> dict[str, Mark]:
    last_line = Change.objects.filter(tournament=OuterRef("pk"), revision=OuterRef("revision"))
    events = Tournament.objects.annotate(at=Subquery(last_line.values("at"))).order_by(F("at").desc(nulls_last=True))
    return {slug: Mark(revision, _text(at)) for slug, revision, at in events.values_list("slug", "revision", "at")}


def _write_latest(folder: Path, tournament: Tournament, last: Mark | None) -> None:
    path = folder / folders.name_for_event(tournament.slug)
    if path.exists() and not (last and _has_passed(tournament, last)):
        set_aside_if_needed(path, tournament)
    _write(path, tournament)


def set_aside_if_needed(path: Path, tournament: Tournament) -> None:
    """After the database is restored, it is the only record of the play since. The ledger may be missing or behind."""
    held = event_in(path)
    if not held or held.uuid != str(tournament.uuid):
        path.replace(_free_path(path.parent, "earlier", tournament.slug, held.revision if held else 0))
    elif not (_has_passed(tournament, Mark(held.revision, held.at)) or tournament.replaced_in > held.revision):
        path.replace(_free_path(path.parent, "before-restore", tournament.slug, held.revision))


def event_in(path: Path) -> Identity | None:
    """None if it is damaged, or from a newer release."""
    with suppress(BadInput), path.open("rb") as file:
        return identity_of(file)
    return None


def _has_passed(tournament: Tournament, mark: Mark) -> bool:
    return _text(tournament.changes.filter(revision=mark.revision).values_list("at", flat=True).first()) == mark.at


def _text(moment: datetime | None) -> str:
    return moment.isoformat() if moment else ""


def _free_path(folder: Path, occasion: str, slug: str, revision: int) -> Path:
    """A slug can be used again, and a revision reached again, and the first copy must outlast that."""
    paths = (folder / f"{occasion}-{slug}-{revision}{f'.{copy}' * (copy > 1)}{SUFFIX}" for copy in count(1))
    return next(path for path in paths if not path.exists())


def _write(path: Path, tournament: Tournament) -> None:
    with written_whole(path) as draft:
        draft.write_bytes(export_event(tournament))
