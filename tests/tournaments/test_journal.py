import sqlite3
from contextlib import closing

import pytest
from django.db import connection

from tournaments.journal import LONGEST_LOG, PRAGMAS, checkpoint_if_due


@pytest.fixture
def path(tmp_path):
    return tmp_path / "database"


@pytest.fixture
def database(path):
    with closing(sqlite3.connect(path, isolation_level=None)) as opened:
        opened.executescript(f"{PRAGMAS} CREATE TABLE rows (filling)")
        yield opened


def write(database, length):
    database.execute("INSERT INTO rows VALUES (zeroblob(?))", [length])


@pytest.mark.skipif(connection.vendor != "sqlite", reason="These are SQLite's.")
def test_commits_reach_the_disk_and_never_start_a_checkpoint_of_their_own(db):
    with connection.cursor() as cursor:
        pragmas = [
            cursor.execute(f"PRAGMA {name}").fetchone() for name in ("synchronous", "fullfsync", "wal_autocheckpoint")
        ]
    assert pragmas == [(2,), (1,), (0,)]


def test_no_checkpoint_runs_beside_another_writer(database, path):
    write(database, LONGEST_LOG)
    with closing(sqlite3.connect(path, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        checkpoint_if_due(path, database)
        assert path.stat().st_size < LONGEST_LOG
    checkpoint_if_due(path, database)
    assert path.stat().st_size > LONGEST_LOG


def test_the_log_stays_short(database, path):
    lengths = []
    for _ in range(12):
        write(database, 2**20)
        checkpoint_if_due(path, database)
        lengths.append(path.with_name("database-wal").stat().st_size // 2**20)
    assert lengths == [1, 2, 3, *[4] * 9]
