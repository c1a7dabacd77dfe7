"""What a release stored opens whole, and its event can be played to the end."""

import gzip
import json
import re
import sqlite3
from contextlib import closing
from urllib.request import urlopen

import pytest

from tests.releases import RELEASES
from tests.releases.sample import SLUG, differences, replies
from tests.support.clients import Api
from tests.support.events import A, score, sheet
from tests.support.server import Server

pytestmark = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)
EVENT = f"/tournaments/{SLUG}/"


def unpacked(path):
    return gzip.decompress(path.read_bytes())


def play_to_the_end(api, match_key):
    """The table that was in mid-game carries on from its own sheet, with the key that was printed on it."""
    (match,) = api.listing(f"{EVENT}matches/?status=playing")
    game = match["games"][0]
    onward = sheet(game["sheet"], hands=[*game["hands"], *[A] * 5], confirmed=True)
    reply = api.using(f"Match {match_key}").post(f"/matches/{match['id']}/games/1/sheets/", onward)
    assert (reply["verdict"], reply["match"]["games"][0]["score"]) == ("accepted", score(7, 1))
    while live := [
        each for status in ("ready", "disputed") for each in api.listing(f"{EVENT}matches/?status={status}")
    ]:
        based_on = live[0]["games"][0]["sheet"] if live[0]["games"] else None
        api.post(f"/matches/{live[0]['id']}/games/1/sheets/", sheet(based_on, score=score(7, 2)))
    assert api.get(EVENT)["status"] == "finished"


def add_emails(backup):
    """1.0.0 kept them in a table of their own, and its sample has none. Gives how many there then are."""
    with closing(sqlite3.connect(backup)) as database, database:
        if not database.execute("SELECT 1 FROM sqlite_master WHERE name = 'tournaments_linkemail'").fetchone():
            return None
        database.executemany(
            "INSERT INTO tournaments_linkemail (entry_id, player_id, hall_address, status, attempts, due_at, error) "
            "SELECT entry_id, player_id, 'http://hall.test', ?, 1, '2026-01-01', '' FROM tournaments_member "
            "JOIN tournaments_entry e ON e.id = entry_id JOIN tournaments_tournament t ON t.id = e.tournament_id "
            f"WHERE t.slug = '{SLUG}' LIMIT 1",
            [["queued"], ["sent"], ["sent"], ["failed"]],
        )
    return {"queued": 1, "sent": 2, "failed": 1}


def test_its_database(release, tmp_path):
    stored, server = json.loads(unpacked(release / "replies.json.gz")), Server(tmp_path)
    (tmp_path / "backup.sqlite3").write_bytes(unpacked(release / "backup.sqlite3.gz"))
    emails = add_emails(tmp_path / "backup.sqlite3")
    server.run("restore", tmp_path / "backup.sqlite3").check_returncode()
    with server:
        api, then = Api(stored["authorization"], server.port), stored["event"] | stored["club"]
        then[f"{EVENT}emails/"] = emails or api.get(f"{EVENT}emails/")
        assert differences(then, replies(api, then)) == []
        team = then[f"{EVENT}entries/"]["results"][0]
        for printed, key in (
            (team["link"], team["key"]),
            (f"/code/?number={team['number']}&code={team['code']}", team["key"]),
            (f"/m/{stored['match_key']}/", stored["match_key"]),
        ):
            with urlopen(f"http://127.0.0.1:{server.port}{printed}") as page:
                assert key.encode() in page.read()
        with urlopen(f"http://127.0.0.1:{server.port}/e/{SLUG}/") as page:
            assert b"Spring Open" in page.read()
        play_to_the_end(api, stored["match_key"])


def test_its_event_file(release, director):
    stored = json.loads(unpacked(release / "replies.json.gz"))
    assert director.upload("/tournaments/import/", (release / "event.sevenmarks").read_bytes()).json["slug"] == SLUG
    now = replies(director, stored["event"])
    opening = now[f"{EVENT}history/"]["results"].pop(0)
    # Opening it is a change, and every match's version goes up with it so that phones fetch them again.
    changed = [each for each in differences(stored["event"], now) if not re.search(" (version|revision): ", each)]
    assert (opening["summary"], changed) == ("Opened the event from a file", [])
    play_to_the_end(director, stored["match_key"])
