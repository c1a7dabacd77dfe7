import argparse
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from sevenmarks.exports.site import site_of
from sevenmarks.management.base import OwnCommand
from sevenmarks.serving.preparing import collect_static_files, upgrade_database
from tournaments.models import Tournament

# Marks a folder as ours to write in again.
LIST_OF_FILES = ".seven-marks-files"


class Command(OwnCommand):
    help = "Write an event's public pages as plain files, for any web host or a USB stick."

    def add_arguments(self, parser: argparse.ArgumentParser) -> None:
        parser.add_argument("slug")
        parser.add_argument("folder", type=Path)

    def handle(self, *args: Any, **options: Any) -> None:
        upgrade_database()
        collect_static_files()
        folder, tournament = options["folder"], Tournament.objects.filter(slug=options["slug"]).first()
        if tournament is None:
            raise CommandError(f"There is no event “{options['slug']}”.")
        record, files = folder / LIST_OF_FILES, dict(site_of(tournament))
        earlier = set(record.read_text().split()) if record.exists() else set()
        if clash := next((name for name in files if name not in earlier and (folder / name).exists()), None):
            raise CommandError(f"{folder / clash} exists already, and is not from Seven Marks. Choose another folder.")
        try:
            for name, content in files.items():
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                (folder / name).write_bytes(content)
            for stale in (page for page in folder.glob("*.html") if page.name in earlier - files.keys()):
                stale.unlink()
            record.write_text("\n".join(files))
        except OSError as error:
            raise CommandError(f"Cannot write to {folder}: {error.strerror}.") from None
        self.stdout.write(f"Wrote {len(files)} files. Open {folder / 'index.html'}.")
