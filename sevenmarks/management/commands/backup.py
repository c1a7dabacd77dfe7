import argparse
from pathlib import Path
from typing import Any

from django.core.management import CommandError
from django.utils import timezone

from sevenmarks.backups.files import database_file, uses_sqlite, write_backup, written_whole
from sevenmarks.backups.folders import name_for, name_for_event
from sevenmarks.management.base import OwnCommand
from tournaments.archive.writing import export_event
from tournaments.models import Tournament


class Command(OwnCommand):
    help = "Write a backup of everything, or one event's file. It works while the server runs."

    def add_arguments(self, parser: argparse.ArgumentParser) -> None:
        parser.add_argument(
            "path", nargs="?", type=Path, default=Path(), help="a new file, or a folder (default: here)"
        )
        parser.add_argument("--event", metavar="SLUG", help="only this event, as its address names it")

    def handle(self, *args: Any, **options: Any) -> None:
        slug = options["event"]
        if not (slug or uses_sqlite()):
            raise CommandError("Back PostgreSQL up with pg_dump, or write one event's file with --event.")
        if uses_sqlite() and not database_file().exists():
            raise CommandError(f"There is no database at {database_file()}.")
        usual = name_for_event(slug) if slug else name_for(timezone.now())
        path = options["path"] / usual if options["path"].is_dir() else options["path"]
        if path.exists():
            raise CommandError(f"{path} exists already. Choose another name.")
        try:
            _write_event(slug, path) if slug else write_backup(path)
        except OSError as error:
            raise CommandError(f"Cannot write {path}: {error.strerror}.") from None
        self.stdout.write(str(path.resolve()))


def _write_event(slug: str, path: Path) -> None:
    tournament = Tournament.objects.filter(slug=slug).first()
    if tournament is None:
        raise CommandError(f"There is no event “{slug}”.")
    with written_whole(path) as draft:
        draft.write_bytes(export_event(tournament))
