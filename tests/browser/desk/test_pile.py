import os
from datetime import UTC, datetime, timedelta
from random import Random

import pytest
from playwright.sync_api import expect

from tests.support.events import KNOCKOUT, Event, score

ASIDE = "[data-set-aside] li"


def scores_of(event):
    return [match["games"][0]["score"] if match["games"] else None for match in event.matches("round=1")]


def test_a_pile_goes_in_by_keyboard_with_no_pause_between_slips(director, open_desk):
    event = Event(director).advance()
    desk = open_desk(event, "scores/")
    desk.keyboard.type("2\n")
    expect(desk.locator("label[for=a]")).to_contain_text(event.ready()[1]["a"]["name"])
    desk.keyboard.type("7\n4\n1\n0\n7\n4\n5c\n3\n")
    expect(desk.get_by_role("heading", name="1 table still out")).to_be_visible()
    assert scores_of(event) == [score(0, 7), score(7, 4), None, score(5, 3)]


def type_blind(desk, slips):
    desk.keyboard.type("".join(f"{key}\n" for slip in slips for key in slip))


def test_bad_slips_are_set_aside_and_the_good_ones_go_in_as_typed(director, open_desk):
    event = Event(director, 16).advance()
    desk = open_desk(event, "scores/")
    type_blind(desk, [(2, 7, 3), (6, 4, 1), (7, 7, 5), (2, 7, 3), (61, 7, 0), (5, 2, 7)])
    expect(desk.locator("[data-log] .success")).to_have_count(3)
    assert scores_of(event) == [None, score(7, 3), None, None, score(2, 7), None, score(7, 5), None]
    desk.reload()
    expect(desk.locator(ASIDE)).to_contain_text(
        ["Table 61, 7–0. There is no match in play there.", "Table 2, 7–3. Already in.", "Table 6, 4–1. A game cannot"]
    )
    type_blind(desk, [(6, 7, 1)])
    expect(desk.get_by_role("heading", name="2 set aside")).to_be_visible()


def test_a_slip_that_had_no_answer_leaves_the_list_once_it_is_typed_again(director, open_desk):
    desk = open_desk(Event(director).advance(), "scores/")
    desk.context.set_offline(True)
    type_blind(desk, [(1, 7, 3), (2, 7, 3)])
    expect(desk.locator(ASIDE)).to_have_count(2)
    desk.context.set_offline(False)
    type_blind(desk, [(1, 7, 3)])
    expect(desk.locator(f"{ASIDE} strong")).to_have_text(["Table 2, 7–3."])


def test_a_slip_set_aside_sounds_and_colours_the_screen(director, open_desk):
    desk = open_desk(Event(director).advance(), "scores/")
    desk.evaluate("window.notes = 0; OscillatorNode.prototype.start = OscillatorNode.prototype.stop = () => notes++; 0")
    desk.clock.install()
    type_blind(desk, [(1, 7, 3)])
    expect(desk.locator("[data-log] .success")).to_be_visible()
    assert (desk.evaluate("notes"), desk.locator("[data-alarm]").count()) == (0, 0)
    desk.clock.pause_at(datetime.now(UTC) + timedelta(hours=1))
    type_blind(desk, [(2, 7, 7)])
    expect(desk.locator("body")).to_have_attribute("data-alarm", "refused")
    assert desk.evaluate("notes") == 4


@pytest.mark.parametrize("seed", range(int(os.environ.get("PILES", "1"))))
def test_a_blind_typist_with_random_bad_slips(director, open_desk, seed):
    """In a bracket, where a table is given its next match as soon as its slip is in. `PILES` says how many to try."""
    random, event = Random(seed), Event(director, 32, stages=KNOCKOUT).advance()
    good = [(table, *random.sample([7, random.randrange(7)], 2)) for table in random.sample(range(1, 17), 16)]
    pile = []
    for typed, slip in enumerate(good, 1):
        table, (again, *scores) = random.randint(1, 16), random.choice(good[:typed])
        bad = [(again, *scores), (again, *scores[::-1]), (table, 4, 1), (table, 7, 7), (table, 7, ""), (table, "", "")]
        pile += [slip, *random.sample([*bad, (61, 7, 0), (table, 73, 1), ("x", 7, 2)], random.randrange(4))]
    desk = open_desk(event, "scores/")
    type_blind(desk, pile)
    expect(desk.locator("[data-log] .success")).to_have_count(16)
    expect(desk.locator("[data-log] li")).to_have_count(16)
    scored = [match for match in event.matches() if match["games"]]
    stored = [(int(match["table"]), *match["games"][0]["score"].values()) for match in scored]
    assert (sorted(stored), {match["round"] for match in scored}) == (sorted(good), {1})


def test_the_second_volunteer_at_a_table_is_stopped_with_both_scores_shown(director, open_desk):
    event = Event(director).advance()
    name, (first, second) = event.ready()[2]["a"]["name"], (open_desk(event, "scores/") for _ in range(2))
    for desk in (first, second):
        desk.keyboard.type("3\n")
        expect(desk.locator("label[for=a]")).to_contain_text(name)
    first.keyboard.type("7\n3\n")
    expect(first.locator("[data-log] .success")).to_be_visible()
    second.keyboard.type("7\n5\n")
    expect(second.locator(ASIDE)).to_contain_text(f"entered: {name} won 7–3. You typed: {name} won 7–5.")
    assert scores_of(event)[2] == score(7, 3)


def test_in_points_a_slip_where_both_went_out_waits_for_who_bid_last(director, open_desk):
    event = Event(director, rules={"scoring": "points"}).advance()
    desk, name = open_desk(event, "scores/"), event.ready()[1]["a"]["name"]
    type_blind(desk, [(1, 260, 120), (2, 252, 255), (3, 100, 250)])
    desk.get_by_role("button", name=f"{name} bid the last hand").dblclick()
    expect(desk.locator("[data-log] .success")).to_have_count(3)
    assert [match["winner"] for match in event.matches("round=1")] == ["a", "a", "b", None]


def test_a_whole_sheet_goes_in_hand_by_hand_and_is_read_back(director, open_desk):
    event = Event(director).advance()
    match, desk = event.ready()[0], open_desk(event, "scores/")
    desk.keyboard.type("1\nh")
    expect(desk.get_by_label("One hand on each line")).to_be_focused()
    desk.keyboard.type("1 31 28\n")
    expect(desk.locator("[data-read-back]")).to_contain_text(f"{match['a']['name']} bid 31, took 28: set")
    desk.keyboard.type("2 84 +\npass\n1 168 -\n\n")
    expect(desk.get_by_role("heading", name="3 tables still out")).to_be_visible()
    assert (scores_of(event)[0], len(event.match(match)["games"][0]["hands"])) == (score(0, 7), 4)


def test_checking_the_pile_catches_a_slip(director, open_desk):
    event = Event(director).advance()
    for match in event.ready():
        event.play(match, "a")
    desk = open_desk(event, "scores/check/")
    desk.keyboard.type("1\n7\n3\n2\n7\n5\n")
    expect(desk.locator(ASIDE)).to_contain_text("The desk has 7–3, and the paper says 7–5.")
    expect(desk.get_by_role("heading", name="3 tables to check")).to_be_visible()
