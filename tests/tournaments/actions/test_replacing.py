"""Replacing an event from its file while it is being played."""

import gzip
from concurrent.futures import ThreadPoolExecutor
from itertools import count, takewhile

import pytest

from sevenmarks.backups.folders import own_folder
from tests.support.archives import export, open_file
from tests.support.events import A, B, Event, rounds, score, sheet
from tests.support.server import Server
from tournaments import limits


@pytest.fixture
def event(director):
    return Event(director, 4, stages=rounds(1, cut=2)).advance()


def sheets_of(event, match):
    return {each["id"]: each["verdict"] for each in event.api.listing(f"/matches/{match['id']}/sheets/")}


def last_line(event):
    return event.api.listing(f"{event.path}/history/")[0]


def test_a_paper_score_newer_than_the_file_is_held_and_can_be_restored(event):
    file, match, paper = export(event), event.ready()[0], sheet(score=score(7, 2))
    event.submit(match, paper)
    open_file(event.api, file, replace=True)
    assert (event.match(match)["games"], sheets_of(event, match)) == ([], {paper["id"]: "held"})
    assert last_line(event)["summary"] == "Replaced the event from a file. Newer sheets held for the director: 1"
    assert event.attention() == ["The event’s file lacked a score for round 1"]
    event.api.post(f"/matches/{match['id']}/sheets/{paper['id']}/restore/")
    assert (event.match(match)["games"][0]["score"], event.attention()) == (score(7, 2), [])


@pytest.mark.both_databases
def test_a_phone_carries_on_and_sends_again_what_is_held(event):
    match, first = event.ready()[0], sheet(hands=[A], device="one")
    phone, second = event.phones(match)[0], sheet(first["id"], hands=[A, B], device="one")
    event.submit(match, first, phone)
    file = export(event)
    event.submit(match, second, phone)
    open_file(event.api, file, replace=True)
    assert phone.get("/phone/?device=one")["matches"][0]["heard"] == 1
    assert event.submit(match, sheet(second["id"], hands=[A, B, B], device="one"), phone)["verdict"] == "accepted"
    assert event.submit(match, second, phone)["verdict"] == "agreed"
    assert (event.match(match)["games"][0]["score"], event.attention()) == (score(1, 2), [])


@pytest.mark.both_databases
def test_a_score_of_a_match_that_the_file_lacks_stays_in_history_and_with_the_backups(event):
    event.play_ready()
    file, final, paper = export(event), event.advance().ready()[0], sheet(score=score(7, 5))
    event.submit(final, paper)
    open_file(event.api, file, replace=True)
    kept = {"id": paper["id"], "match": final["id"], "game": 1, "score": score(7, 5)}
    assert last_line(event)["before"] == {"sheets": [kept]}
    copies = [gzip.decompress(path.read_bytes()).decode() for path in own_folder().glob("before-replace-*")]
    assert any(paper["id"] in copy for copy in copies)


def test_a_batch_too_full_for_one_line_is_written_as_several(director, monkeypatch):
    event = Event(director, 0)
    event.upload("\n".join(f"Al Ox{letter},Bo Yak{letter}" for letter in "abcdefghijklmnopqrst").encode())
    monkeypatch.setattr(limits, "MOST_BRACKETS_ON_A_LINE", 42)
    file = export(event)
    assert gzip.decompress(file).count(b'"table":"player"') == 2
    assert open_file(event.api, file, replace=True).status == 201


def test_writes_meanwhile_are_done_or_told_to_retry_and_no_tag_outlasts_a_restore(tmp_path):
    with Server(tmp_path) as server, ThreadPoolExecutor() as together:
        event = Event(server.organiser(), 4).advance()
        match, file = event.ready()[0], export(event)
        phone = event.phones(match)[0]
        replacing = together.submit(lambda: [open_file(event.api, file, replace=True).status for _ in range(3)])

        def outcomes(write):
            return {write().status for _ in takewhile(lambda _: not replacing.done(), count())}

        writes = [
            lambda: event.offer(match, sheet(hands=[A]), phone),
            lambda: event.attempt("entries/1/payments", {"method": "cash", "cents": 1}),
        ]
        hands, payments = together.map(outcomes, writes)
        assert (replacing.result(), hands - {200}, payments - {201}) == ([201] * 3, {503}, {503})

        def tags_after_announcing(text):
            event.do("announce", {"text": text})
            return [phone.send("GET", path).headers["etag"] for path in polled]

        polled = ["/phone/", f"/e/{event.slug}/"]
        assert server.run("backup", str(backup := tmp_path / "before.sqlite3")).returncode == 0
        before = tags_after_announcing("Lunch")
        server.stop()
        assert server.run("restore", str(backup)).returncode == 0
        server.start()
        tags_after_announcing("Supper")
        replies = [
            phone.send("GET", path, headers={"If-None-Match": tag}) for path, tag in zip(polled, before, strict=True)
        ]
        assert [(reply.status, b"Supper" in reply.body) for reply in replies] == [(200, True)] * 2
