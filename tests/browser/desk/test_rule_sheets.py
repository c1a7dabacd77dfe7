"""The recipes of docs/formats.md, set up at the desk with no API and played to their end."""

import pytest
from playwright.sync_api import expect

from tests.support.events import Event, rounds, score, sheet
from tests.support.screens import accessibility_faults

pytestmark = pytest.mark.chromium


def part(page, number):
    return page.locator("section[data-part]").nth(number)


def groups_on_one_clock(page):
    part(page, 0).get_by_label("Minutes on the clock for a game").fill("")
    part(page, 0).get_by_text("One clock for the whole part").click()
    part(page, 0).get_by_label("Or minutes on one clock").fill("110")
    part(page, 0).get_by_label("A game that is level").check()
    return "It has one clock of 110 minutes. A game can end level."


def five_then_three(page):
    page.get_by_label("Single elimination").check()
    page.get_by_label("Best of 3").check()
    page.get_by_text("Another length of match").click()
    page.get_by_label("The first round").fill("5")
    return "best of 5 in round 1, then best of 3"


def a_consolation(page):
    page.get_by_label("Single elimination").check()
    page.get_by_role("button", name="Add a consolation").click()
    return "Those who lose their first match play a single-elimination bracket"


def flights(page):
    return "The next 3 play a single-elimination bracket"


def two_rooms(page):
    for number, tables in ((1, "12"), (2, "56")):
        part(page, number).get_by_text("Tables of its own").click()
        for label, table in zip(("From table", "to table"), tables, strict=True):
            part(page, number).get_by_label(label).fill(table)
    return "at tables 5 to 6"


def type_a_slip(page, keys):
    page.keyboard.type(f"{keys}\n")
    expect(page.locator("[data-log] li").first).to_have_class("notice success")


def play_to_the_end(page, event):
    floor = page.url.partition("setup/")[0]
    page.goto(floor)
    while event.status != "finished":
        if ready := event.ready():
            for match in ready:
                for lost in range(match["best_of"] // 2 + 1):
                    event.submit(match, sheet(score=score(7, lost)), game=lost + 1)
            page.goto(floor)
        else:
            page.locator("main .primary").first.click()
            page.wait_for_load_state()
    expect(page.get_by_text("The tournament is over")).to_be_visible()


@pytest.mark.long_run
@pytest.mark.parametrize(
    ("preset", "recipe"),
    [
        ("groups", groups_on_one_clock),
        ("double-elimination", five_then_three),
        ("double-elimination", a_consolation),
        ("flights", flights),
        ("hallettsville", two_rooms),
    ],
)
def test_a_recipe_is_read_back_and_played_to_its_end(director, open_desk, preset, recipe):
    event = Event(director, 8, preset=preset)
    page = open_desk(event, "setup/plan/")
    said = recipe(page)
    expect(page.locator("[data-answer]")).to_contain_text(said)
    page.locator(".read-back").get_by_role("button", name="Save the plan").click()
    expect(page.get_by_text("The plan is saved.")).to_be_visible()
    expect(page.locator("[data-answer]")).to_contain_text(said)
    play_to_the_end(page, event)


@pytest.mark.long_run
def test_the_hall_moves_on_takes_a_break_and_ends_early(director, open_desk):
    event = Event(director, 4, stages=rounds(2)).advance()
    page = open_desk(event)
    page.get_by_role("button", name="Move on to round 2").click()
    page.get_by_role("button", name="Move on").click()
    expect(page.get_by_text("2 scores owed")).to_be_visible()
    assert accessibility_faults(page) == []
    page.get_by_role("link", name="Enter scores").click()
    page.wait_for_url("**/scores/")
    type_a_slip(page, "2 7 3")
    type_a_slip(page, "1 5 7")
    assert [match["games"] and match["games"][0]["score"] for match in event.matches()] == [
        score(5, 7),
        score(7, 3),
        [],
        [],
    ]
    page.get_by_role("link", name="Floor").click()
    page.get_by_role("link", name="Early or late?").click()
    page.get_by_role("button", name="Plan the break").click()
    expect(page.get_by_role("button", name="Remove Lunch")).to_be_visible()
    page.get_by_role("button", name="Add round 3").click()
    page.get_by_role("link", name="Early or late?").click()
    page.get_by_role("button", name="End qualifying now").click()
    page.get_by_role("button", name="End it").click()
    expect(page.get_by_text("The tournament is over")).to_be_visible()
    page.get_by_role("button", name="Take back the early end of qualifying").click()
    expect(page.get_by_text("Round 2: 2 tables out")).to_be_visible()
