"""What goes wrong at a table on tournament day, on plain http."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from playwright.sync_api import Error, expect

from tests.support.events import score, sheet
from tests.support.tables import marks

SHEETS = "**/sheets/"
SIX_ALL = "ab" * 6


def test_a_hand_sent_twice_at_one_instant_and_again_later_is_one_hand(table):
    pad = table.start_at("ab").phone("a")
    assert pad.page.evaluate("isSecureContext") is False
    sender, verdicts = table.event.phone(1), []

    def send_twice_and_lose_the_replies(route):
        body = json.loads(route.request.post_data)
        with ThreadPoolExecutor(2) as pool:
            verdicts.extend(pool.map(lambda _: table.event.submit(table.first, body, sender)["verdict"], range(2)))
        route.abort()

    pad.page.route(SHEETS, send_twice_and_lose_the_replies, times=1)
    pad.play("a")
    pad.expect_sending("Hands 1–3 are at the desk")

    assert verdicts == ["accepted", "accepted"]
    assert table.hands == marks("aba")
    assert len(table.sheets) == 2
    pad.expect_score(2, 1)


def test_a_wifi_sign_in_page_does_not_pass_for_the_desk(table):
    pad = table.phone("a")
    pad.page.route(SHEETS, lambda route: route.fulfill(content_type="text/html", body="<h1>Guest Wi-Fi</h1>"))
    pad.play("a")
    pad.expect_sending("Cannot reach the desk. Hand 1 is only on this phone")
    assert table.match["games"] == []

    pad.page.unroute(SHEETS)
    pad.catch_up()
    pad.expect_sending("Hand 1 is at the desk")
    assert table.hands == marks("a")


def test_three_hands_entered_offline_survive_a_closed_tab_and_arrive_once_in_order(table):
    pad = table.phone("a")
    pad.go_offline()
    pad.play_marks("aba")
    pad.expect_score(2, 1)

    pad.reopen()
    pad.expect_score(2, 1)
    pad.expect_sending("Cannot reach the desk. Hands 1–3 are only on this phone")
    assert table.match["games"] == []

    pad.go_online()
    pad.expect_sending("Hands 1–3 are at the desk")
    assert [each["content"]["hands"] for each in table.sheets] == [marks("a"), marks("ab"), marks("aba")]


def test_the_last_mark_given_to_the_wrong_side_is_undone_before_anyone_advances(table):
    pad = table.start_at(SIX_ALL).phone("a")
    pad.play("b")
    pad.expect_heading("Ruiz & Orsak win 7–6")
    pad.expect_sending("Hands 1–13 are at the desk")
    assert table.match["status"] == "unconfirmed"

    pad.tap("Undo")
    pad.expect_score(6, 6)
    pad.expect_sending("Hands 1–12 are at the desk")
    final = table.event.matches("round=2")[0]
    assert (table.match["status"], table.match["winner"]) == ("playing", None)
    assert final["a"]["entries"] == final["b"]["entries"] == []


def test_four_hands_entered_with_the_sides_swapped_are_mended_at_once(table):
    pad = table.phone("a")
    pad.play_marks("aaa")
    pad.play("a", 84, made=False)
    pad.expect_score(3, 2)

    pad.tap("Menu", "Swap sides")
    pad.expect_score(2, 3)
    pad.wait_until_sent()
    assert table.hands == [*marks("bbb"), {"by": "b", "bid": 84, "made": False}]


def test_two_teams_that_keep_score_and_agree_make_one_game(table):
    table.start_at("ab" * 5 + "a")
    ours, theirs = table.phone("a"), table.phone("b")
    ours.go_offline()
    theirs.go_offline()
    ours.play("a", 30)
    theirs.play("a", 31)
    for pad in (ours, theirs):
        pad.go_online()
        pad.wait_until_sent()

    expect(theirs.page.get_by_text("It counts.")).to_be_visible()
    match = table.match
    assert (match["status"], [game["score"] for game in match["games"]]) == ("done", [score(7, 5)])
    assert table.event.record(1, "main") == (1, 0, 7, 5)


def test_seven_five_against_seven_six_is_a_dispute_that_stays_out_of_the_standings(table):
    table.start_at("ab" * 5 + "a")
    ours, theirs = table.phone("a"), table.phone("b")
    theirs.go_offline()
    ours.play("a")
    ours.wait_until_sent()
    theirs.play_marks("ba")
    theirs.go_online()

    theirs.expect_heading("The phones disagree on hand 12")
    ours.catch_up()
    ours.expect_heading("The phones disagree on hand 12")
    expect(ours.page.locator(".step .card")).to_have_text(
        [
            "This phone: 7–5 after 12 hands Novak & Kubena bid 30: made",
            "The other phone: 7–6 after 13 hands Ruiz & Orsak bid 30: made",
        ]
    )
    match = table.match
    (flag,) = match["flags"]
    assert (match["status"], match["games"][0]["score"]) == ("disputed", score(7, 5))
    assert (flag["content"]["hands"], flag["first_difference"]) == (marks(SIX_ALL + "a"), 12)
    assert table.event.record(1, "main") == (0, 0, 0, 0)


def test_an_opponent_or_the_partner_carries_on_when_the_keepers_battery_dies(table):
    keeper = table.start_at("ababab").phone("a")
    keeper.play("a")
    keeper.expect_sending("Hands 1–7 are at the desk")
    keeper.page.context.close()

    for side, (a, b) in (("b", (4, 3)), ("a", (4, 4))):
        pad = table.phone(side)
        pad.expect_score(a, b)
        pad.play("b")
        pad.wait_until_sent()
    assert table.hands == marks("abababa" + "bb")


def test_a_phone_that_comes_back_after_the_desk_entered_the_paper_changes_nothing(table):
    pad = table.phone("a")
    pad.go_offline()
    pad.play_marks("ab")
    table.event.submit(table.first, sheet(score=score(5, 7)))
    standings = table.event.standings("main")

    pad.go_online()
    pad.expect_notice(
        "This phone’s 1–1 after 2 hands is kept for the director. The desk had already settled or changed that game."
    )
    pad.expect_score(5, 7)
    (flag,) = table.match["flags"]
    assert (flag["kind"], flag["content"]["hands"]) == ("held", marks("ab"))
    assert table.event.standings("main") == standings


def test_a_reload_with_no_signal_is_warned_of_and_back_brings_the_pad_back(table):
    pad, warnings = table.phone("a"), []
    pad.go_offline()
    pad.play("a")
    expect(pad.page.locator("footer")).to_contain_text("If the page is lost, press Back or scan your card.")
    pad.page.on("dialog", lambda dialog: (warnings.append(dialog.type), dialog.accept()))
    with pad.page.expect_event("load"), pytest.raises(Error, match="ERR_INTERNET_DISCONNECTED"):
        pad.page.reload()
    # Asked of the error page itself: the browser's own Back is refused for a moment after that page arrives.
    pad.page.wait_for_function("location.protocol === 'chrome-error:'")
    pad.page.evaluate("setTimeout(() => history.back())")
    pad.expect_score(1, 0)
    assert warnings == ["beforeunload"]
