"""Records the present version: `python -m tests.releases.record`, once, when it is released."""

import gzip
import json
import os
import sys
import tempfile
from importlib.metadata import version
from pathlib import Path

import django

from tests.releases import FOLDER
from tests.support.server import Server


def record(folder, scratch):
    # Imported late, once Django is set up.
    from tests.releases import interface, sample

    with Server(scratch) as server:
        api = server.organiser()
        sample.build_club(api)
        stored = {
            "authorization": api.authorization,
            "match_key": server.run("shell", "-c", A_LIVE_MATCHS_KEY).stdout.split()[-1],
            "event": sample.replies(api, sample.event_paths(api)),
            "club": sample.replies(api, sample.OF_THE_CLUB + sample.WEEK_AFTER_WEEK),
        }
        event_file = api.send("GET", f"/tournaments/{sample.SLUG}/export/").body
        server.run("backup", scratch / "backup.sqlite3").check_returncode()
    folder.mkdir()
    (folder / "event.sevenmarks").write_bytes(event_file)
    (folder / "backup.sqlite3.gz").write_bytes(gzip.compress((scratch / "backup.sqlite3").read_bytes(), mtime=0))
    (folder / "replies.json.gz").write_bytes(gzip.compress(json.dumps(stored).encode(), mtime=0))
    (folder / "openapi.json").write_text(json.dumps(interface.present_schema(), separators=(",", ":")) + "\n")
    (folder / "commands.txt").write_text("\n".join(sorted(interface.commands_and_settings())) + "\n")


A_LIVE_MATCHS_KEY = "from tournaments.models import Match; print(Match.objects.get(progress='playing').key)"

if __name__ == "__main__":
    release = FOLDER / version("sevenmarks")
    if release.exists():
        sys.exit(f"{release.name} is recorded already. Raise the version first.")
    with tempfile.TemporaryDirectory() as temporary:
        os.environ.update(DJANGO_SETTINGS_MODULE="sevenmarks.settings", SEVENMARKS_DATA=f"{temporary}/data")
        django.setup()
        record(release, Path(temporary))
