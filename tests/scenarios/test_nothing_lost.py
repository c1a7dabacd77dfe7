import http.client
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from itertools import count

import pytest
from django.db import connection

from tests.support.events import A, B, Event, rounds, sheet
from tests.support.server import Server
from tests.support.workers import wait_until


def test_every_hand_that_was_acknowledged_survives_kill_9_under_load(tmp_path):
    acknowledged = []

    def keep_score(match, phone):
        last = event.match(match)["games"]
        last = last[0]["sheet"] if last else None
        with suppress(OSError, http.client.HTTPException):
            for hands in count():
                last = event.submit(match, sheet(last, hands=([A, B] * 6)[: hands % 12 + 1]), phone)["id"]
                acknowledged.append(last)

    with Server(tmp_path) as server:
        event = Event(server.organiser(), teams=16, stages=rounds(1)).advance()
        tables = [(match, event.phones(match)[0]) for match in event.ready()]
        for enough in (40, 95, 170):
            with ThreadPoolExecutor(len(tables)) as phones:
                running = [phones.submit(keep_score, *table) for table in tables]
                wait_until(lambda enough=enough: len(acknowledged) >= enough)
                server.kill()
            assert [each.exception() for each in running] == [None] * len(tables)
            server.start()
            stored = {match["id"]: event.api.listing(f"/matches/{match['id']}/sheets/") for match, _ in tables}
            assert set(acknowledged) <= {each["id"] for sheets in stored.values() for each in sheets}
            for match in event.matches():
                assert match["games"][0]["hands"] == stored[match["id"]][-1]["content"]["hands"]
    with closing(sqlite3.connect(tmp_path / "data" / "sevenmarks.sqlite3")) as database:
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]


@pytest.mark.skipif(connection.vendor != "sqlite", reason="Only SQLite can be told that its disk is full.")
def test_a_full_disk_is_said_plainly_and_the_same_sheet_is_taken_once_there_is_room(director, transactional_db):
    event = Event(director).advance()
    match = event.ready()[0]
    phone = event.phones(match)[0]
    with connection.cursor() as cursor:
        cursor.execute("PRAGMA max_page_count = 1")
        offers = (sheet(hands=[A] * 150) for _ in range(1000))
        refused, reply = next(
            (each, reply) for each in offers if (reply := event.offer(match, each, phone)).status != 200
        )
        cursor.execute("PRAGMA max_page_count = 1000000000")
    assert (reply.refusal, "disk is full" in reply.json["detail"]) == ((507, "disk_full"), True)
    assert refused["id"] not in {each["id"] for each in director.listing(f"/matches/{match['id']}/sheets/")}
    assert event.submit(match, refused, phone)["id"] == refused["id"]
