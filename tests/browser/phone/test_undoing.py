"""Undo undoes the last thing done, whichever phone did it."""

from playwright.sync_api import expect

from tests.support.events import score
from tests.support.tables import marks


def test_every_kind_of_step_is_named_and_undone_in_turn_after_a_reload(new_table):
    table = new_table(clock=30).start_at("abbbb")
    pad = table.phone("a")
    pad.tap("Menu", "Swap sides")
    pad.open_hand(1)
    pad.enter("a", 31)
    pad.open_hand(5)
    pad.tap("Remove this hand")
    pad.open_hand(2)
    pad.tap("Add one before it")
    pad.enter("b")
    pad.play("b")
    pad.tap("Menu", "End on time", "Novak & Kubena win 4–2")
    pad.wait_until_sent()
    pad.page.reload()

    for name, marks_left in (
        ("end on time", (4, 2)),
        ("hand 6", (4, 1)),
        ("hand 2", (4, 0)),
        ("the removal", (5, 0)),
        ("the mend", (4, 1)),
        ("the swap", (1, 4)),
        ("hand 5", (1, 3)),
    ):
        pad.tap(f"Undo {name}")
        pad.expect_score(*marks_left)
    pad.wait_until_sent()
    assert (table.hands, table.match["games"][0]["steps"]) == (marks("abbb"), [])


def test_one_phone_undoes_anothers_final_score_and_swap_and_each_is_told_truly(table):
    one, another = table.start_at("abb").phone("a"), table.phone("b")
    one.tap("Menu", "Swap sides")
    one.wait_until_sent()
    another.catch_up()
    another.expect_read_back("Sides swapped · by Novak & Kubena: Every hand changed sides")
    table.event.submit(table.first, table.event.correction(table.first, score=score(7, 2)), table.event.phone(1))
    another.catch_up()
    another.tap("Undo final score")
    another.expect_score(2, 1)
    another.tap("Undo the swap")
    another.wait_until_sent()
    one.catch_up()
    one.expect_read_back("Undid the swap · by Ruiz & Orsak: It is as it was before")
    assert table.hands == marks("abb")


def test_a_hand_entered_and_undone_with_no_signal_leaves_the_other_phones_real_hand(table):
    keeper, other = table.start_at("b").phone("a"), table.phone("b")
    other.go_offline()
    other.play("a")
    other.expect_sending("Cannot reach the desk. Hand 2 is only on this phone")
    other.tap("Undo")
    keeper.play("a")
    keeper.wait_until_sent()
    other.go_online()
    other.expect_read_back("Hand 2 · by Novak & Kubena: Novak & Kubena bid 30: made")
    assert (table.hands, table.match["flags"]) == (marks("ba"), [])


def test_a_directors_ruling_says_so_and_is_not_the_tables_to_undo(table):
    pad = table.start_at("ab").phone("a")
    table.event.submit(table.first, table.event.correction(table.first, hands=marks("bb")))
    pad.catch_up()
    pad.expect_read_back("Hand 1 mended · by the desk: Ruiz & Orsak bid 30: made")
    expect(pad.button("Undo")).to_be_disabled()
