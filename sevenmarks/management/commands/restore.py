import argparse
from pathlib import Path
from typing import Any

from django.core.management import CommandError
from django.utils import timezone

from players.models import User
from sevenmarks.backups.erasing import remember_erasures
from sevenmarks.backups.events import keep_before_replacing
from sevenmarks.backups.files import put_back, uses_sqlite
from sevenmarks.backups.folders import name_for, own_folder
from sevenmarks.management.base import OwnCommand
from sevenmarks.serving.preparing import upgrade_database
from tournaments.actions.importing import import_event
from tournaments.archive import SUFFIX
from tournaments.queries.access import home_club


class Command(OwnCommand):
    help = f"Put a backup in place of the database, with the server stopped; or open one event's {SUFFIX} file."

    def add_arguments(self, parser: argparse.ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--account", metavar="NAME", help="for an event's file: the organiser whose club gets it")
        parser.add_argument(
            "--replace", action="store_true", help="for an event's file: replace the event if it is here"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        path = options["file"]
        if not path.is_file():
            raise CommandError(f"There is no file {path}.")
        if path.suffix == SUFFIX or options["account"]:
            self._open_event(path, options["account"], options["replace"])
            return
        if not uses_sqlite():
            raise CommandError("Restore PostgreSQL with pg_restore, or open one event's file with --account.")
        kept = own_folder() / name_for(timezone.now(), "before-restore")
        erase_again = remember_erasures()
        put_back(path, present_kept_as=kept)
        upgrade_database()
        erase_again()
        self.stdout.write(f"Restored {path.name}. The database that was here is kept as {kept}.")

    def _open_event(self, path: Path, name: str | None, replace: bool) -> None:
        upgrade_database()
        user = User.objects.filter(username=name or "").first()
        club = home_club(user) if user else None
        if not (user and club):
            raise CommandError("Name an organiser's account with --account.")
        with path.open("rb") as file:
            opened = import_event(file, club, user, replacing=keep_before_replacing if replace else None)
        self.stdout.write(f"Opened {opened.name}.")
