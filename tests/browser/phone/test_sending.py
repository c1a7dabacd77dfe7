import sqlite3
from contextlib import closing
from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.support.events import Event, teams_in
from tests.support.pad import Pad
from tests.support.screens import PHONE
from tests.support.tables import marks

SHEETS = "**/sheets/"


def test_hands_survive_a_server_that_stops_and_comes_back_from_an_older_backup(server, table, tmp_path):
    database = server.folder / "data" / "sevenmarks.sqlite3"
    pad = table.phone("a")
    pad.play("a")
    pad.expect_sending("Hand 1 is at the desk")
    copy_database(database, tmp_path / "backup")
    pad.play_marks("bb")
    pad.expect_sending("Hands 1–3 are at the desk")

    server.stop()
    try:
        pad.play("a")
        pad.expect_sending("Cannot reach the desk. Hand 4 is only on this phone")
        pad.reopen()
        pad.expect_score(2, 2)
        pad.tap("Undo")
        copy_database(tmp_path / "backup", database)
    finally:
        server.start()

    expect_sheets(pad, table, 5)
    assert (table.hands, table.match["flags"]) == (marks("abb"), [])
    pad.expect_score(1, 2)


def copy_database(source, target):
    with closing(sqlite3.connect(source)) as old, closing(sqlite3.connect(target)) as new:
        old.backup(new)


def expect_sheets(pad, table, how_many):
    for _ in range(200):
        if len(table.sheets) == how_many:
            return pad.wait_until_sent()
        pad.catch_up()
        pad.page.wait_for_timeout(100)
    raise AssertionError(table.sheets)


def test_a_reply_that_names_another_sheet_marks_nothing_as_sent(table):
    pad = table.phone("a")
    stray = {"id": "7b0c2d1e-0000-4000-8000-000000000000", "verdict": "accepted", "match": table.match}
    pad.page.route(SHEETS, lambda route: route.fulfill(json=stray))
    pad.play("a")
    pad.expect_sending("Cannot reach the desk. Hand 1 is only on this phone")
    pad.tap("Menu")
    expect(pad.page.locator(".hand em")).to_have_text("Only on this phone")


def test_a_tap_does_not_wait_for_a_request_that_hangs(table):
    pad = table.phone("a")
    hung = []
    pad.page.route(SHEETS, lambda route: hung.append(route), times=1)
    pad.play_marks("ab")
    pad.expect_score(1, 1)
    pad.expect_sending("Hands 1–2 are only on this phone")
    hung[0].continue_()
    pad.expect_sending("Hands 1–2 are at the desk")


def test_a_sheet_refused_for_good_is_set_aside_in_sight_and_jams_nothing(new_table):
    table = new_table(rules={"all_pass": "reshake"})
    pad = table.phone("a")
    pad.go_offline()
    pad.tap("All passed")
    pad.expect_sending("Cannot reach the desk. Hand 1 is only on this phone")
    pad.tap("Undo")
    pad.play("b")
    table.event.api.post(f"{table.event.path}/", {"rules": {"all_pass": "forced"}}, method="PATCH")

    pad.go_online()
    pad.expect_notice(
        "This phone’s 0–0 after 1 hand was not taken. "
        "Hand 1: Under these house rules the shaker must bid, so a hand cannot be passed out."
    )
    pad.expect_sending("Hand 1 is at the desk")
    assert table.hands == marks("b")
    pad.tap("OK")
    expect(pad.page.locator(".notice")).to_have_count(0)


def test_hands_for_a_round_not_yet_started_wait_and_hold_up_no_other_match(server, director, new_page):
    event = Event(director, teams=8).advance()
    pad = Pad.of_team(new_page(PHONE), server, event.entry(1))
    pad.tap("Your matches")
    pad.page.get_by_role("button", name="Round 2").tap()
    pad.play("a")
    pad.expect_sending("Round 2 has not been started. Hand 1 is only on this phone")

    pad.tap("Your matches")
    pad.open_match()
    with pad.page.expect_response(lambda reply: reply.url.endswith("/sheets/") and reply.ok):
        pad.play("b")
    pad.expect_sending("Hand 1 is at the desk")
    (first,) = event.matches("status=playing")
    assert first["games"][0]["hands"] == marks("b")

    event.submit(first, event.correction(first, score={"a": 7, "b": 1}))
    event.play_ready()
    event.advance()
    pad.catch_up()
    expect(pad.page.locator(".next")).to_contain_text("Carry on from")
    pad.wait_until_sent()
    (second,) = event.matches("status=playing")
    assert (second["round"], 1 in teams_in(second), second["games"][0]["hands"]) == (2, True, marks("a"))


def test_a_new_card_sends_the_hands_that_the_lost_one_could_not(table):
    pad = table.phone("a")
    table.event.api.post(f"{table.event.path}/entries/1/replace-key/")
    pad.play("a")
    pad.catch_up()
    pad.expect_notice(
        "This link no longer works. Scan your new card on this phone, and any unsent hands will go from there."
    )
    assert table.match["games"] == []

    pad.page.goto(table.server.url + urlsplit(table.event.entry(1)["link"]).path)
    pad.expect_sending("Hand 1 is at the desk")
    assert table.hands == marks("a")


def test_two_tabs_on_one_phone_share_their_unsent_hands(table):
    one = table.phone("a")
    another = Pad(one.page.context.new_page())
    another.page.goto(one.page.url)
    one.go_offline()
    one.play("a")
    another.expect_score(1, 0)
    another.play("b")
    one.expect_score(1, 1)

    one.go_online()
    for pad in (one, another):
        pad.expect_sending("Hands 1–2 are at the desk")
    assert [each["content"]["hands"] for each in table.sheets] == [marks("a"), marks("ab")]


def test_a_browser_that_cannot_save_says_so_and_still_keeps_score(table):
    page = table.new_page(PHONE)
    page.add_init_script("Object.defineProperty(window, 'localStorage', {get() { throw new DOMException('denied') }})")
    pad = table.phone("a", page)
    pad.expect_notice("This browser cannot save. Keep this tab open until the desk has every hand.")
    pad.play("a")
    pad.expect_sending("Hand 1 is at the desk")


def test_a_judge_call_with_no_signal_says_to_raise_a_hand_and_can_be_cancelled(table):
    pad = table.phone("a")
    pad.go_offline()
    pad.tap("Call a judge", "Yes, call a judge")
    pad.expect_notice("Your call has not reached the desk. Raise a hand.")
    pad.tap("Cancel")
    pad.play("a")
    pad.go_online()
    pad.expect_sending("Hand 1 is at the desk")
    assert table.match["flags"] == []


def test_sent_sheets_are_kept_until_the_event_ends_and_old_events_are_cleared(table):
    def kept(what):
        return pad.page.evaluate("what => Object.keys(localStorage).filter(key => key.includes(what)).length", what)

    page = table.new_page(PHONE)
    page.add_init_script(
        "localStorage['sevenmarks/event/old/1/opened'] = localStorage['sevenmarks/event/old/1/day'] = 1"
    )
    pad = table.phone("a", page)
    pad.play_marks("ab")
    pad.expect_sending("Hands 1–2 are at the desk")
    assert (kept("/message/"), kept("/old/")) == (2, 0)

    table.event.submit(table.first, table.event.correction(table.first, score={"a": 1, "b": 7}))
    table.event.finish()
    pad.tap("Your matches")
    pad.catch_up()
    expect(page.get_by_text("The tournament is over. Thanks for playing.")).to_be_visible()
    assert kept("/message/") == 0
