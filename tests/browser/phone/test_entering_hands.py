import re

from playwright.sync_api import expect

from tests.support.events import A, B, score
from tests.support.screens import PHONE
from tests.support.tables import marks


def offered(pad, group):
    return pad.page.locator(f".step {group} button").all_text_contents()


def test_a_marks_hand_is_three_taps_and_draws_one_stroke_a_mark(table):
    pad = table.phone("b")
    pad.choose_side("a")
    pad.tap("84 2 marks", "Set")

    pad.expect_read_back("Hand 1 · by you: Novak & Kubena bid 84: set")
    expect(pad.page.locator(".side .name")).to_have_text(["Ruiz & Orsak", "Novak & Kubena"])
    expect(pad.page.locator(".side[data-side=b] .drawn")).to_have_count(2)
    expect(pad.page.locator(".side[data-side=a] .drawn")).to_have_count(0)
    pad.expect_sending("Hand 1 is at the desk")
    assert table.hands == [{"by": "a", "bid": 84, "made": False}]


def test_the_bidder_trumps_and_a_typed_count_are_kept(table):
    pad = table.phone("a")
    pad.bid("a", 31)
    pad.tap("Bud", "Fives", "Enter the count", "4", "3")
    expect(pad.button("43? A hand holds 42")).to_be_disabled()
    pad.type_count(28)

    pad.expect_read_back("Hand 1 · by you: Novak & Kubena bid 31 in fives, took 28: set")
    pad.wait_until_sent()
    assert table.hands == [{"by": "a", "bid": 31, "took": 28, "trump": "fives", "seat": 2}]


def test_in_points_the_count_is_added_up_from_tiles_and_tricks(new_table):
    table = new_table(rules={"scoring": "points"})
    pad = table.phone("a")
    pad.bid("b", 30)
    pad.tap("Tiles", "5-5", "6-4", "5-0", "0")
    expect(pad.button("Too few tricks for that count")).to_be_disabled()
    pad.tap("7")
    expect(pad.button("That many tricks hold more count")).to_be_disabled()
    pad.tap("4", "Took 29: set")
    pad.expect_score(43, 0)

    pad.play("b", 84)
    pad.play("a", 42, made=False)
    pad.type_count(36)
    pad.expect_score(43, 132)
    pad.tap("Menu")
    expect(pad.page.locator(".hand b:last-child")).to_have_text(["43–0", "43–84", "43–132"])
    pad.wait_until_sent()
    assert table.match["games"][0]["score"] == score(43, 132)


def test_only_what_the_house_rules_allow_is_offered(new_table):
    straight = new_table().phone("a")
    expect(straight.button("All passed")).to_have_count(0)
    straight.choose_side("a")
    assert [words.split()[0] for words in offered(straight, ".keys")] == [
        *map(str, range(30, 43)),
        *("84", "126", "168", "210"),
    ]

    table = new_table(rules={"all_pass": "reshake", "nello": 1, "nello_stuck_only": True, "plunge": 4})
    pad = table.phone("a")
    pad.tap("All passed")
    pad.choose_side("b")
    assert offered(pad, ".keys:not(.bids)") == ["Nello", "Plunge"]
    pad.tap("Plunge")
    assert offered(pad, ".bids") == ["168 4 marks", "210 5 marks", "252 6 marks", "294 7 marks"]
    pad.tap("Nello")
    assert offered(pad, ".bids") == ["42 1 mark", "84 2 marks"]
    pad.tap("84 2 marks")
    expect(pad.button("Fives")).to_have_count(0)
    pad.tap("Made", "Penalty")
    pad.choose_side("b")
    pad.tap("Table talk", "126 3 marks")

    pad.expect_read_back("Hand 3 · by you: Ruiz & Orsak talked across the table on a bid of 126")
    pad.expect_score(3, 2)
    pad.wait_until_sent()
    assert table.hands == [
        {"passed": True},
        {"by": "b", "bid": 84, "contract": "nello", "made": True},
        {"penalty": "table-talk", "against": "b", "bid": 126},
    ]


def test_the_shake_goes_round_the_way_the_players_really_sat(table):
    pad = table.start_at("a").phone("a")
    pad.tap("Whose shake?", "Ann Novak", "Dell Orsak")
    for name in ("Ann", "Dell", "Bud"):
        expect(pad.button(f"{name}’s shake")).to_be_visible()
        pad.play("a")
    pad.wait_until_sent()
    expect(table.phone("b").button("Cleo’s shake")).to_be_visible()


def test_any_hand_can_be_mended_removed_or_put_in_and_the_other_phone_says_so(table):
    table.start_at("aab")
    pad, watcher = table.phone("a"), table.phone("b")

    pad.open_hand(1)
    pad.play("a", 31, made=False)
    pad.expect_read_back("Hand 1 mended · by you: Novak & Kubena bid 31: set")
    watcher.expect_read_back("Hand 1 mended · by Novak & Kubena: Novak & Kubena bid 31: set")

    pad.open_hand(2)
    pad.tap("Add one before it")
    pad.play("b")
    pad.open_hand(1)
    pad.tap("Remove this hand")
    pad.wait_until_sent()
    assert table.hands == [B, A, B]

    watcher.catch_up()
    watcher.expect_read_back("Hand 1 removed · by Novak & Kubena: Novak & Kubena bid 31: set")


def test_a_double_press_does_no_harm(table):
    pad = table.start_at("aab").phone("a")
    # The phone's timers stand still, so the second press comes at once however busy this machine is.
    pad.page.evaluate("void (window.setTimeout = () => {})")
    box = pad.button("Undo").bounding_box()
    for _ in range(2):
        pad.page.touchscreen.tap(box["x"] + 20, box["y"] + 20)
    pad.expect_score(2, 0)


def test_the_phones_back_button_steps_back_without_leaving_the_page(table):
    pad = table.phone("a")
    pad.bid("a", 32)
    for heading in ("Novak & Kubena What did they bid?", "Who won the bid?"):
        while not pad.page.evaluate("history.state"):
            pad.page.wait_for_timeout(20)
        pad.page.evaluate("history.back()")
        pad.expect_heading(heading)


def test_a_final_score_is_checked_on_the_phone_and_undoing_it_brings_the_hands_back(table):
    pad = table.start_at("ab").phone("b")
    ours, theirs = pad.page.get_by_label("Ruiz & Orsak"), pad.page.get_by_label("Novak & Kubena")
    pad.tap("Final score only")
    ours.fill("5")
    theirs.fill("3")
    pad.tap("Save the final score")
    expect(pad.page.get_by_role("alert")).to_have_text("A game cannot end 5–3: one side must reach 7.")
    expect(ours).to_have_value("5")

    ours.fill("7")
    ours.press("Enter")
    pad.expect_heading("Ruiz & Orsak win 7–3")
    pad.wait_until_sent()
    assert table.match["games"][0]["content"] == {"score": score(3, 7)}

    pad.tap("Undo")
    pad.expect_sending("Hands 1–2 are at the desk")
    assert table.hands == marks("ab")


def test_a_final_score_with_both_sides_out_asks_who_bid(new_table):
    table = new_table(rules={"scoring": "points"})
    pad = table.phone("a")
    pad.tap("Final score only")
    pad.page.get_by_label("Novak & Kubena").fill("251")
    pad.page.get_by_label("Ruiz & Orsak").fill("256")
    pad.tap("Save the final score", "Novak & Kubena", "Save the final score")

    pad.expect_heading("Novak & Kubena win 251–256")
    expect(pad.page.get_by_text("Both sides reached 250, so the last hand’s bidders win.")).to_be_visible()
    pad.accept()
    assert table.match["winner"] == "a"


def test_the_clock_follows_the_desk_and_the_table_ends_the_game_on_time(new_table):
    table = new_table(clock=30).start_at("aab")
    page = table.new_page(PHONE)
    page.clock.set_system_time("2001-01-01")
    pad, api, path = table.phone("a", page), table.event.api, table.event.path
    clock = page.locator("header p")
    expect(clock).to_have_text(re.compile(r"^(30:00|2[89]:\d\d) left$"))

    api.post(f"{path}/clock/", {"paused": True})
    pad.catch_up()
    expect(clock).to_have_text(re.compile(r"^Paused at (30:00|2[89]:\d\d)$"))
    api.post(f"{path}/clock/", {"paused": False})
    api.post(f"{path}/extra-time/", {"minutes": -31})
    pad.catch_up()
    expect(clock).to_have_text("Time is up")

    pad.tap("End on time", "Novak & Kubena win 2–1")
    pad.expect_heading("Novak & Kubena win 2–1 on time")
    pad.accept()
    assert table.match["games"][0]["content"] == {"hands": marks("aab"), "ended": "clock"}
