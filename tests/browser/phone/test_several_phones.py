from playwright.sync_api import expect

from tests.support.events import score, sheet
from tests.support.tables import marks

ONE_MARK_TO_GO = "aaaaaab"


def after_a_hand_arrives(table):
    """The other team's phone, just after it has seen side a's second mark come in."""
    pad = table.start_at("a").phone("b")
    table.event.submit(table.first, table.event.correction(table.first, hands=marks("aa")), table.event.phone(1))
    pad.catch_up()
    pad.expect_read_back("Hand 2 · by Novak & Kubena: Novak & Kubena bid 30: made")
    return pad


def test_a_hand_typed_again_just_after_it_arrived_is_counted_once(table):
    pad = after_a_hand_arrives(table)
    pad.enter("a", 31)
    pad.expect_heading("Is this the same hand?")
    pad.tap("Same hand: count it once")
    pad.expect_sending("Hands 1–2 are at the desk")
    assert table.hands == marks("aa")


def test_a_hand_that_really_is_new_is_added_and_the_next_is_not_queried(table):
    pad = after_a_hand_arrives(table)
    pad.enter("b")
    pad.tap("It is a new hand, number 3")
    pad.enter("b")
    pad.expect_read_back("Hand 4 · by you: Ruiz & Orsak bid 30: made")
    pad.expect_sending("Hands 1–4 are at the desk")
    assert table.hands == marks("aabb")


def test_a_hand_that_came_before_the_pad_was_opened_is_asked_about_too(table):
    pad = table.start_at("a").phone("b")
    pad.page.clock.set_system_time(pad.page.evaluate("Date.now() / 1000") + 600)
    pad.enter("a")
    pad.expect_heading("Is this the same hand?")


def test_a_hand_from_a_phone_that_was_behind_is_not_lost_in_one_like_it(table):
    pad = table.phone("b")
    pad.go_offline()
    table.start_at("ab")
    pad.enter("a", 31)
    pad.go_online()
    pad.expect_heading("Is it 1–1 after 2 hands?")
    pad.tap("No, count mine too Makes it 1–2")
    pad.expect_sending("Hands 1–3 are at the desk")
    assert table.hands == [*marks("ab"), {"by": "a", "bid": 31, "made": True}]


def test_giving_way_takes_only_the_hand_in_dispute(table):
    keeper = table.start_at("a").phone("a")
    table.event.submit(table.first, sheet(hands=marks("b")), table.event.phone(2))
    keeper.catch_up()
    keeper.tap("Play on for now")
    keeper.play_marks("aab")
    keeper.tap("Show", "Give way on hand 1 Makes it 2–2")
    keeper.wait_until_sent()
    assert (table.hands, table.match["flags"]) == (marks("baab"), [])


def test_the_challenger_can_call_the_director_and_give_way(table):
    pad = after_a_hand_arrives(table)
    pad.enter("b")
    pad.tap("Same hand: mine is right")
    pad.expect_heading("The phones disagree on hand 2")
    pad.tap("Call the director")
    pad.expect_notice("A judge has been called.")
    assert [flag["kind"] for flag in table.match["flags"]] == ["conflict", "judge"]

    pad.tap("Give way…")
    pad.expect_score(2, 0)
    pad.wait_until_sent()
    assert (table.match["status"], table.hands) == ("playing", marks("aa"))


def test_the_keeper_can_give_way(table):
    keeper = table.start_at("aa").phone("a")
    table.event.submit(table.first, sheet(hands=marks("abb")), table.event.phone(2))
    keeper.catch_up()
    keeper.tap("Give way…")
    keeper.expect_sending("Hands 1–3 are at the desk")
    assert (table.match["status"], table.hands, table.match["flags"]) == ("playing", marks("abb"), [])


def test_a_challenger_who_plays_on_and_then_mends_the_hand_keeps_the_later_ones(table):
    pad = after_a_hand_arrives(table)
    pad.enter("b")
    pad.tap("Same hand: mine is right", "Play on for now")
    pad.play("b")
    pad.expect_notice("The phones disagree.")

    pad.tap("Mend a hand")
    pad.page.locator(".hand").nth(1).tap()
    pad.play("a")
    pad.wait_until_sent()
    assert (table.match["status"], table.hands) == ("playing", marks("aab"))


def test_the_opponents_accept_on_the_keepers_phone(table):
    pad = table.start_at(ONE_MARK_TO_GO).phone("a")
    pad.play("a")
    expect(pad.button("Ruiz & Orsak accept")).to_be_visible()
    pad.accept()
    expect(pad.button("Undo")).to_have_count(0)
    assert table.event.record(2, "main") == (0, 1, 1, 7)


def test_the_opponents_dispute_on_their_own_phone_and_then_accept(table):
    table.start_at(ONE_MARK_TO_GO + "a")
    winners, losers = table.phone("a"), table.phone("b")
    expect(losers.button("We accept")).to_be_visible()
    losers.tap("Dispute the score")
    losers.wait_until_sent()
    assert table.match["status"] == "disputed"
    winners.catch_up()
    expect(winners.page.get_by_text("Disputed on another phone.")).to_be_visible()
    expect(winners.page.get_by_role("button", name="accept")).to_have_count(0)

    losers.accept()
    assert (table.match["status"], table.match["flags"]) == ("done", [])


def test_the_desk_accepts_for_losers_who_walked_off(table):
    pad = table.start_at(ONE_MARK_TO_GO + "a").phone("a")
    table.event.api.post(f"{table.event.path}/accept/")
    pad.catch_up()
    expect(pad.page.get_by_text("The desk has recorded it.")).to_be_visible()


def test_without_acceptance_the_last_hand_gets_a_check_and_can_still_be_undone(new_table):
    table = new_table(needs_acceptance=False).start_at(ONE_MARK_TO_GO)
    pad = table.phone("a")
    pad.play("a")
    pad.catch_up()
    pad.tap("Undo hand 8")
    pad.enter("a")
    pad.tap("It is a new hand…")
    assert len(table.sheets) == 1
    pad.tap("That is right")
    expect(pad.page.get_by_text("It counts.")).to_be_visible()
    assert table.match["status"] == "done"

    pad.tap("Undo")
    pad.expect_sending("Hands 1–7 are at the desk")
    assert (table.match["status"], table.match["games"][0]["score"]) == ("playing", score(6, 1))

    pad.play("a")
    pad.page.clock.set_system_time(pad.page.evaluate("Date.now() / 1000") + 10)
    expect(pad.page.get_by_text("It counts.")).to_be_visible()


def test_a_series_goes_game_by_game_with_no_signal_and_a_watcher_follows(new_table):
    table = new_table(best_of=3, rules={"target": 2})
    pad, watcher = table.phone("a"), table.phone("b")
    pad.go_offline()
    pad.tap("Whose shake?", "Ann Novak", "Cleo Ruiz")
    pad.play("a", 84)
    pad.tap("Ruiz & Orsak accept", "Go on to game 2")
    expect(pad.page.locator("header p")).to_have_text("Game 2 · games 1–0")
    expect(pad.button("Cleo’s shake")).to_be_visible()
    pad.play("a")
    pad.go_online()
    pad.wait_until_sent()

    watcher.catch_up()
    expect(watcher.page.locator("header p")).to_have_text("Game 2 · games 0–1")
    watcher.expect_score(1, 0)
    pad.play("a")
    pad.accept()
    expect(pad.page.get_by_text("Novak & Kubena take the match, 2–0.")).to_be_visible()
    assert [game["score"] for game in table.match["games"]] == [score(2, 0), score(2, 0)]
