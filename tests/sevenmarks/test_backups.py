import gzip
import sqlite3
import subprocess
import sys
from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest

from sevenmarks.backups.folders import Backup, backups_in, name_for, next_in, thin, worth_keeping
from tests.support.events import Event
from tests.support.server import Server

START = datetime(2027, 3, 6, 8, tzinfo=UTC)
KEEP_UP = """
import shutil, sys, time
from sevenmarks.backups import folders
from sevenmarks.backups.keeping import Keeper
from tournaments.actions.accounts import ensure_organiser

stick, keeper = sys.argv[1], Keeper()
folders.set_second_place(stick)
for step in (list, list, lambda: ensure_organiser("another") and time.sleep(1), lambda: shutil.rmtree(stick)):
    step()
    keeper.keep_up()
    print(len(folders.backups_in(folders.own_folder())), len(list(folders.Path(stick).glob("*/*"))), folders.trouble())
"""


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    """A server that was backed up by hand after one round, played another, and was stopped."""
    with Server(tmp_path_factory.mktemp("backups")) as server:
        event = Event(server.organiser()).play_rounds(1)
        after_one_round = event.standings()
        backup = server.folder / "by-hand.sqlite3"
        assert server.run("backup", str(backup)).returncode == 0
        event.play_rounds(1)
        assert "Stop it, then restore" in server.run("restore", str(backup)).stderr
    return server, event, backup, after_one_round


def copy_of(backup, name, statement):
    (copy := backup.with_name(name)).write_bytes(backup.read_bytes())
    with closing(sqlite3.connect(copy)) as database, database:
        database.execute(statement)
    return copy


def test_stopping_leaves_a_backup_and_the_events_own_file(played):
    kept = {path.suffix for path in (played[0].folder / "data" / "backups").glob("s*")}
    assert kept == {".sevenmarks", ".sqlite3"}


def test_a_backup_restores_on_another_computer_even_over_a_ruined_database(played, tmp_path):
    _, event, backup, after_one_round = played
    other = Server(tmp_path)
    (tmp_path / "data").mkdir()
    (tmp_path / "data" / "sevenmarks.sqlite3").write_bytes(b"ruined" * 1000)
    assert "use “sevenmarks restore”" in other.run("token", "x").stderr
    assert other.run("restore", str(backup)).returncode == 0
    with other:
        event.api = other.organiser()
        assert event.standings() == after_one_round
    assert next((tmp_path / "data" / "backups").glob("before-restore-*")).read_bytes() == b"ruined" * 1000


def test_a_damaged_or_newer_backup_changes_nothing(played):
    server, _, backup, _ = played
    (cut := backup.with_name("cut.sqlite3")).write_bytes(backup.read_bytes()[:-5000])
    newer = copy_of(backup, "newer.sqlite3", "INSERT INTO django_migrations VALUES (999, 'tournaments', '9999_x', '')")
    before = (server.folder / "data" / "sevenmarks.sqlite3").read_bytes()
    assert "is damaged" in server.run("restore", str(cut)).stderr
    assert "from a newer Seven Marks" in server.run("restore", str(newer)).stderr
    assert (server.folder / "data" / "sevenmarks.sqlite3").read_bytes() == before


def test_an_upgrade_is_backed_up_first(played, tmp_path):
    other = Server(tmp_path)
    (tmp_path / "data").mkdir()
    (tmp_path / "data" / "sevenmarks.sqlite3").write_bytes(played[2].read_bytes())
    assert other.run("migrate", "sessions", "zero").returncode == 0
    assert other.run("token", "director").returncode == 0
    with closing(sqlite3.connect(next((tmp_path / "data" / "backups").glob("before-upgrade-*")))) as before:
        assert before.execute("SELECT name FROM sqlite_master WHERE name = 'django_session'").fetchall() == []
        assert before.execute("SELECT name FROM tournaments_tournament").fetchall() == [("Spring Open",)]


def test_a_backup_is_made_only_after_a_change_and_a_missing_stick_is_reported(played, tmp_path):
    (stick := tmp_path / "stick").mkdir()
    (tmp_path / "data").mkdir()
    (tmp_path / "data" / "sevenmarks.sqlite3").write_bytes(played[2].read_bytes())
    environment = {**Server(tmp_path).environment, "DJANGO_SETTINGS_MODULE": "sevenmarks.settings"}
    script = f"import django; django.setup()\n{KEEP_UP}"
    run = subprocess.run([sys.executable, "-c", script, str(stick)], env=environment, capture_output=True, text=True)
    assert [line.strip() for line in run.stdout.splitlines()] == [
        "1 2",
        "1 2",
        "2 3",
        f"2 0 Backups are not reaching {stick}: No such file or directory.",
    ]


def minutes_kept(minutes):
    kept = []
    for number, minute in enumerate(minutes):
        kept = sorted(worth_keeping([*kept, Backup(number, START + timedelta(minutes=minute), minute)]))
    return [each.path for each in kept]


def test_backups_thin_as_they_age():
    ages = [14 * 60 - minute for minute in reversed(minutes_kept(range(14 * 60 + 1)))]
    assert ages == [*range(15), *range(16, 152, 15), *range(181, 14 * 60, 60)]


@pytest.mark.parametrize("wrong", [525_600, -525_600])
def test_a_backup_with_a_wrong_date_takes_one_place(wrong):
    day = list(range(600))
    assert set(minutes_kept([*day, wrong])) ^ set(minutes_kept(day)) == {wrong, 585, 434}
    assert minutes_kept([*day, wrong, *range(600, 620)])[-15:] == list(range(605, 620))


def test_an_unnumbered_backup_from_the_future_is_not_taken_for_the_latest(tmp_path):
    (tmp_path / name_for(START + timedelta(days=365))).touch()
    for minute in range(10):
        next_in(tmp_path, START + timedelta(minutes=minute)).touch()
        thin(tmp_path)
    names = [each.path.name for each in backups_in(tmp_path)]
    assert (len(names), names[-1]) == (11, "sevenmarks-2027-03-06-080900Z-10.sqlite3")


def test_erasing_reaches_the_copies_kept_here_and_no_older_copy_brings_the_details_back(tmp_path):
    server, secret = Server(tmp_path), b"cora@example.org"
    players = [{"name": "Cora Peña", "email": secret.decode()}, {"name": "Al Ruiz", "email": "al@example.org"}]
    with server:
        event = Event(server.organiser(), 0)
        event.do("entries", {"players": players})
        event.do("sign-up", {"open": True}, "PATCH")
        event.do("sign-ups", {"players": players[:1]})
        old_file = event.api.send("GET", f"{event.path}/export/").body
        assert server.run("backup", str(tmp_path / "old.sqlite3")).returncode == 0
    kept = tmp_path / "data" / "backups"
    (kept / "before-replace-spring-open-1.sevenmarks").write_bytes(old_file)
    with server:
        event.api.post(f"/roster/{event.api.listing('/roster/?q=cora')[0]['id']}/erase/")
    copies = [path for path in kept.iterdir() if path.suffix in (".sevenmarks", ".sqlite3")]
    contents = [
        gzip.decompress(path.read_bytes()) if path.suffix == ".sevenmarks" else path.read_bytes() for path in copies
    ]
    assert [(secret in each, b"al@example.org" in each) for each in contents] == [(False, True)] * 4

    assert server.run("restore", str(tmp_path / "old.sqlite3")).returncode == 0
    (tmp_path / "old.sevenmarks").write_bytes(old_file)
    with server:
        assert [each["email"] for each in event.entry(1)["players"]] == ["", "al@example.org"]
        assert (
            server.run("restore", str(tmp_path / "old.sevenmarks"), "--account", "director", "--replace").returncode
            == 0
        )
        assert secret not in gzip.decompress(event.api.send("GET", f"{event.path}/export/").body)
