"""The latest file of each event, as a laptop and a service both keep it."""

import gzip
import json
import shutil
import sqlite3
from contextlib import closing

import pytest
from django.db import connection

from sevenmarks.backups.erasing import erase_from
from sevenmarks.backups.events import LEDGER, keep_before_replacing, keep_event_files
from sevenmarks.backups.files import uses_sqlite
from sevenmarks.backups.folders import own_folder
from sevenmarks.backups.keeping import Keeper
from tests.support.events import Event, rounds
from tests.support.writes import undone
from tournaments.models import Tournament

CORA = {"name": "Cora Peña", "email": "cora@example.org"}


@pytest.fixture
def folder(settings, tmp_path):
    settings.DATA_FOLDER = tmp_path
    return own_folder()


def sheets_in(folder):
    files = {
        path.stem: map(json.loads, gzip.decompress(path.read_bytes()).splitlines())
        for path in folder.glob("*.sevenmarks")
    }
    return {name: sum(len(it["rows"]) for it in lines if it.get("table") == "sheet") for name, lines in files.items()}


def written(folder):
    return {path.stem: path.stat().st_mtime_ns for path in folder.glob("*.sevenmarks")}


def test_only_an_event_that_changed_or_lost_its_file_is_written_again(director, tmp_path):
    changed, *_ = (Event(director, 0, name=name) for name in ("Changed", "Lost", "Quiet"))
    keep_event_files(tmp_path)
    before = written(tmp_path)
    changed.enter()
    (tmp_path / "lost.sevenmarks").unlink()
    keep_event_files(tmp_path)
    assert {slug: at != before[slug] for slug, at in written(tmp_path).items()} == {
        "changed": True,
        "lost": True,
        "quiet": False,
    }


def test_with_time_for_one_the_latest_changed_goes_first(director, tmp_path, monkeypatch):
    older, _ = (Event(director, 0, name=name) for name in ("Older", "Newer"))
    older.enter()
    monkeypatch.setattr("sevenmarks.backups.events.monotonic", iter([0, 1, 100]).__next__)
    marks, is_all = keep_event_files(tmp_path)
    assert (list(marks), list(written(tmp_path)), is_all) == (["older"], ["older"], False)


@pytest.fixture
def restored(director, folder):
    """The event's file has six sheets, and the database has gone back to two."""
    event = Event(director, 4, stages=rounds(3)).play_rounds(1)
    with undone():
        event.play_rounds(2)
        keep_event_files(folder)
    return event


def test_with_no_ledger_a_file_that_is_ahead_is_still_set_aside(restored, folder):
    (folder / LEDGER).unlink()
    keep_event_files(folder)
    assert sheets_in(folder) == {"spring-open": 2, "before-restore-spring-open-11": 6}


@pytest.mark.both_databases
def test_with_no_ledger_a_file_that_is_behind_is_not(director, folder):
    event = Event(director, 4, stages=rounds(3)).play_rounds(1)
    keep_event_files(folder)
    event.play_rounds(1)
    (folder / LEDGER).unlink()
    keep_event_files(folder)
    assert sheets_in(folder) == {"spring-open": 4}


def test_a_pass_that_died_before_its_ledger_loses_nothing(restored, folder):
    before = (folder / LEDGER).read_bytes()
    keep_event_files(folder)
    (folder / LEDGER).write_bytes(before)
    keep_event_files(folder)
    assert sheets_in(folder) == {"spring-open": 2, "before-restore-spring-open-11": 6}


def test_a_second_restore_keeps_the_first_copy(restored, folder):
    with undone():
        restored.play_rounds(2)
        keep_event_files(folder)
    keep_event_files(folder)
    copies = {"before-restore-spring-open-11": 6, "before-restore-spring-open-11.2": 6}
    assert sheets_in(folder) == {"spring-open": 2, **copies}


def test_another_event_with_the_same_name_does_not_write_over_it(director, folder):
    with undone():
        Event(director, 4, stages=rounds(3)).finish()
        keep_event_files(folder)
    Event(director, 8, stages=rounds(3)).finish()
    keep_event_files(folder)
    assert sheets_in(folder) == {"spring-open": 12, "earlier-spring-open-11": 6}


@pytest.fixture
def erase_one_namesake(director, outsider, folder):
    for api, name in ((director, "Ours"), (outsider, "Theirs")):
        event = Event(api, 0, name=name)
        event.do("entries", {"players": [CORA, {"name": "Al Ruiz"}]})
        event.do("sign-up", {"open": True}, "PATCH")
        event.do("entries/1/withdraw")
        event.do("sign-ups", {"players": [CORA]})

    def erase():
        director.post(f"/roster/{director.listing('/roster/?q=cora')[0]['id']}/erase/")
        erase_from(folder)

    return erase


@pytest.mark.skipif(not uses_sqlite(), reason="PostgreSQL's dumps are its own")
def test_erasing_from_a_backup_spares_a_namesake_in_another_club(erase_one_namesake, folder):
    (folder / "old.sqlite3").write_bytes(connection.connection.serialize())
    erase_one_namesake()
    with closing(sqlite3.connect(folder / "old.sqlite3")) as backup:
        emails = backup.execute("SELECT email FROM tournaments_applicant ORDER BY id").fetchall()
    assert emails == [("",), (CORA["email"],)]


def test_erasing_from_events_files_spares_a_namesake_in_another_club(erase_one_namesake, folder):
    for tournament in Tournament.objects.all():
        keep_before_replacing(tournament)
    keep_event_files(folder)
    erase_one_namesake()
    files = {path.stem: gzip.decompress(path.read_bytes()).decode() for path in folder.glob("*.sevenmarks")}
    assert {slug: CORA["email"] in text for slug, text in files.items()} == {
        "ours": False,
        "before-replace-ours-5": False,
        "theirs": True,
        "before-replace-theirs-5": True,
    }


def test_a_newer_file_on_the_stick_is_set_aside_too(restored, folder, tmp_path):
    stick = shutil.copytree(folder, tmp_path / "stick")
    (folder / "spring-open.sevenmarks").unlink()
    keep_event_files(folder)
    keeper = Keeper()
    for _ in range(2):
        keeper._copy_to(stick)
    assert sheets_in(stick) == {"spring-open": 2, "before-restore-spring-open-11": 6}
