from playwright.sync_api import expect

from tests.support.pad import Pad
from tests.support.screens import PHONE

NAMES = {"First shaker": "Ann", "On their left": "Cleo", "Shaker’s partner": "Bud", "On their right": "Dell"}


def kitchen(server, new_page):
    pad = Pad(new_page(PHONE))
    pad.page.goto(f"{server.url}/kitchen/")
    return pad


def test_a_kitchen_game_is_kept_on_the_phone_alone(server, new_page):
    pad, requests = kitchen(server, new_page), []
    for label, name in NAMES.items():
        pad.page.get_by_label(label).fill(name)
    pad.page.get_by_text("House rules").tap()
    pad.page.get_by_role("group", name="Plunge").get_by_role("button", name="4 marks").tap()
    pad.page.context.on("request", lambda request: request.resource_type == "fetch" and requests.append(request.url))
    pad.tap("Start the game")
    expect(pad.button("Ann’s shake")).to_be_visible()
    pad.choose_side("b")
    pad.tap("Plunge", "168 4 marks", "Made")
    pad.expect_read_back("Hand 1: Cleo & Dell bid 168 plunge: made")

    pad.go_offline()
    pad.reopen()
    pad.play("a", 126, made=False)
    pad.expect_heading("Cleo & Dell win 7–0")
    pad.tap("Play another game")
    expect(pad.page.locator("header p")).to_have_text("Game 2 · games 0–1")
    expect(pad.button("Bud’s shake")).to_be_visible()
    assert requests == []


def test_names_and_rules_change_in_place_and_only_erasing_erases(server, new_page):
    pad = kitchen(server, new_page)
    pad.tap("Start the game")
    pad.play("a")
    pad.tap("Menu", "Players and rules")
    pad.page.get_by_label("First shaker").fill("Ann")
    pad.page.get_by_label("First shaker").press("Enter")
    pad.expect_read_back("Hand 1: Ann & North bid 30: made")

    pad.tap("Menu", "Players and rules", "250 points", "Save and carry on")
    pad.expect_notice("The new rules start with the next game.")
    pad.expect_score(1, 0)

    pad.tap("Menu", "Players and rules", "Start again from 0–0", "Erase")
    pad.bid("a", 31)
    pad.type_count(35)
    pad.expect_score(35, 7)
