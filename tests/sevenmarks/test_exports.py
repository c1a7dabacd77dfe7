import csv
import io
from datetime import datetime

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from openpyxl import load_workbook

from tests.support.events import KNOCKOUT, A, B, Event, rounds, sheet
from tests.support.pages import desk_url
from tests.support.workbooks import opened
from tournaments.models import Entry

ADA = {"name": "Ada Novak", "hometown": "Shiner", "phone": "+1 361 555 0100", "email": "ada@example.org"}


def download(event, kind, extension="xlsx"):
    return event.api.send("GET", f"{event.path}/spreadsheets/{kind}/?format={extension}").body


def rows(event, kind):
    return list(csv.reader(io.StringIO(download(event, kind, "csv").decode("utf-8-sig"))))


def as_entered(event):
    return [(entry["name"], entry["players"], entry["seed"]) for entry in event.entries() if not entry["withdrawn"]]


@pytest.mark.parametrize("extension", ["csv", "xlsx"])
def test_an_exported_entry_list_imports_unchanged(director, outsider, extension):
    event = Event(director, 3)
    event.do("entries", {"players": [ADA, {"name": "Floyd Pohl, Jr.", "hometown": "Cuero"}], "name": "=1+1"})
    event.enter("Jiří Dvořák", 'Dale "Bud" O’Neal', name="42")
    event.enter("Ada Novak", "Floyd Pohl, Jr.", name="#N/A")
    event.enter("Cher", "Total", name="Total")
    event.do("entries/6", {"players": [{**ADA, "hometown": "Yoakum"}, {"name": "Floyd Pohl, Jr."}]}, "PUT")
    event.withdraw(2)
    copy, content = Event(outsider, 0), download(event, "entries", extension)
    assert (copy.upload(content).json["created"], event.upload(content).json["created"]) == (6, 0)
    assert as_entered(copy) == as_entered(event)


def test_a_mixers_entry_list_imports_unchanged(director, outsider):
    event, copy = Event(director, 5, preset="mixer"), Event(outsider, 0, preset="mixer")
    copy.upload(download(event, "entries"))
    assert as_entered(copy) == as_entered(event)


def test_names_stay_text_in_every_sheet(director):
    event = Event(director, 0, stages=KNOCKOUT)
    event.enter(name="=1+1", seed=1)
    event.enter("@Al Ames", "-Bo Bell", name="#N/A", seed=2)
    event.do("money/terms", {"fee_cents": 1250, "prizes": {"main": [{"percent": 100}]}}, "PUT")
    event.do("entries/1/payments", {"method": "cash"})
    event.submit(event.advance().ready()[0], sheet(hands=[{"by": "a", "bid": 42, "made": True}] * 7))
    book = opened(download(event, "everything"))
    assert book.sheetnames == ["Entries", "Standings", "Results", "Hands", "Payments", "Payouts"]
    for page in book:
        cells = [cell for row in page for cell in row]
        assert {cell.data_type for cell in cells if cell.value in ("=1+1", "#N/A")} == {"s"}
        assert not [text for row in rows(event, page.title.lower()) for text in row if text[:1] in ("=", "@", "-")]
    when, *payment = next(book["Payments"].iter_rows(min_row=2, max_col=5, values_only=True))
    assert (type(when), payment) == (datetime, [1, "=1+1", 12.5, "Cash"])


@pytest.mark.both_databases
def test_results_and_hands_say_what_was_played(director):
    event = Event(director, 0, stages=KNOCKOUT)
    for seed, name in enumerate(("Aces", "Deuces", "Treys"), 1):
        event.enter(f"Al {name}", f"Bo {name}", name=name, seed=seed)
    hands = [{"by": "a", "bid": 31, "took": 35, "trump": "fives", "seat": 2}, {"penalty": "renege", "against": "a"}]
    event.submit(event.advance().ready()[0], sheet(hands=[*hands, *[B] * 6]))
    assert [row[4:] for row in rows(event, "results")[1:]] == [
        ["1", "Aces", "", "", "", "", "", "Aces", "Bye"],
        ["2", "Deuces", "3", "Treys", "1", "1", "7", "Treys", ""],
    ]
    assert [row[9:] for row in rows(event, "hands")[1:3]] == [
        ["1", "A", "Bo Deuces", "31", "", "fives", "35", "made", "1", "0", "1", "0"],
        ["2", "A", "", "", "", "", "", "penalty: renege", "0", "1", "1", "1"],
    ]
    assert rows(event, "standings")[-1][2:10] == ["3", "2", "Deuces", "Al Deuces & Bo Deuces", "0", "1", "1", "7"]


def test_a_larger_event_takes_no_more_queries(director):
    counts = []
    for event in (Event(director, teams, stages=rounds(1)).finish() for teams in (2, 10)):
        with CaptureQueriesContext(connection) as queries:
            download(event, "everything")
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_only_a_director_downloads_them(director, desk, outsider, stranger):
    event = Event(director, 2)
    assert [api.send("GET", f"{event.path}/spreadsheets/entries/").status for api in (stranger, outsider)] == [401, 403]
    reply = desk.get(desk_url("export", event, "entries"), {"format": "csv"})
    assert reply["Content-Disposition"] == 'attachment; filename="spring-open-entries.csv"'


def test_the_bidder_is_whoever_played_and_not_whoever_sat_there_before_a_replay(director):
    event = Event(director, 4, stages=KNOCKOUT).advance()
    event.reverse(event.play_ready()[0], later="replay")
    (final,) = event.ready()
    event.submit(final, sheet(hands=[{**A, "seat": 0}] * 7))
    first_hand = director.send("GET", f"{event.path}/spreadsheets/hands/?format=csv").body.decode().splitlines()[1]
    assert f",{final['a']['players'][0]}," in first_hand


def test_a_character_that_xml_cannot_hold_spoils_no_workbook(director):
    event = Event(director, 0)
    assert event.enter("Ann Lee\uffff", "Bo Best")["players"][0]["name"] == "Ann Lee"
    Entry.objects.update(name="Stored\uffff before\x01")
    assert "Stored before" in [cell.value for cell in load_workbook(io.BytesIO(download(event, "entries"))).active[2]]
