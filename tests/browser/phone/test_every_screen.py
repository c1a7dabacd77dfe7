"""Each screen passes axe-core, fits 320 x 640, has targets of 48 px, and stays usable with text at 200%."""

import os
import time
from pathlib import Path
from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.support.events import sheet
from tests.support.pad import Pad
from tests.support.screens import PHONE, accessibility_faults
from tests.support.tables import marks

NARROW = {**PHONE, "viewport": {"width": 320, "height": 640}}
EVERY_CONTRACT = {"all_pass": "reshake", "nello": 1, "splash": 2, "plunge": 4, "sevens": 1}
LAYOUT_FAULTS = """(mayScroll) => {
  const root = document.documentElement, faults = [];
  const look = (size) => {
    if (root.scrollWidth > 320) faults.push(`${size}: ${root.scrollWidth} px wide`);
    for (const target of document.querySelectorAll("button, input, summary, a")) {
      const { width, height } = target.getBoundingClientRect();
      if (width && Math.min(width, height) < 47.5) faults.push(`${size}: "${target.textContent}" is too small`);
      const spills = target.scrollWidth > target.clientWidth + 1 || target.scrollHeight > target.clientHeight + 1;
      if (spills && target.tagName === "BUTTON") faults.push(`${size}: "${target.textContent}" spills`);
    }
  };
  if (!mayScroll && root.scrollHeight > 640) faults.push(`${root.scrollHeight} px tall`);
  look("100%");
  root.style.fontSize = `${2 * Number.parseFloat(getComputedStyle(root).fontSize)}px`;
  look("200%");
  root.style.fontSize = "";
  return faults;
}"""


class Inspection:
    def __init__(self, page):
        self.page, self.faults = page, {}

    def __call__(self, screen, may_scroll=False):
        self.page.evaluate("document.fonts.ready.then(() => {})")
        if folder := os.environ.get("SCREENSHOTS"):
            self.page.screenshot(path=Path(folder, f"{time.monotonic():.2f} {screen}.png"), full_page=True)
        if faults := accessibility_faults(self.page) + self.page.evaluate(LAYOUT_FAULTS, may_scroll):
            self.faults[screen] = faults


def test_the_screens_of_a_tournament(new_table):
    table = new_table(clock=30, best_of=3, rules=EVERY_CONTRACT).start_at("aab")
    page = table.new_page(NARROW)
    inspect = Inspection(page)
    page.goto(table.server.url + urlsplit(table.event.entry(1)["link"]).path)
    inspect("first screen", may_scroll=True)
    pad = Pad(page).open_match()
    inspect("who bid")
    pad.choose_side("a")
    inspect("bid")
    pad.tap("Nello")
    inspect("nello")
    pad.tap("Nello", "31", "Ann", "Follow me")
    inspect("made or set")
    pad.tap("Enter the count")
    inspect("keypad")
    pad.tap("Tiles", "5-5", "3")
    inspect("tiles")
    pad.go_offline()
    pad.tap("Took 13: set", "It is a new hand…")
    pad.expect_sending("Cannot reach the desk. Hand 4 is only on this phone")
    inspect("offline")
    pad.tap("Menu")
    inspect("menu")
    page.locator(".hand").first.tap()
    inspect("mending")
    pad.go_online()
    pad.tap("Back", "Back", "Final score only", "Save the final score")
    inspect("final score")
    pad.tap("Back")
    pad.wait_until_sent()

    opponents = table.event.phone(2)
    table.event.submit(table.first, table.event.correction(table.first, hands=[*table.hands, *marks("a")]), opponents)
    pad.catch_up()
    pad.expect_score(3, 2)
    pad.enter("b")
    inspect("query")
    pad.tap("Same hand: mine is right")
    pad.expect_heading("The phones disagree on hand 5")
    inspect("disagreement")
    pad.tap("Give way…")
    pad.play("a", 168)
    inspect("acceptance")
    pad.accept()
    inspect("accepted")
    assert inspect.faults == {}


def test_the_pad_still_fits_with_long_names_and_notices(new_table):
    table = new_table(clock=30, rules={**EVERY_CONTRACT, "scoring": "points"})
    for number, surname in ((1, "Wojciechowski"), (2, "Brandenberger")):
        players = [{"name": "Bartholomew Vanderschoot-Castellanos"}, {"name": f"Maximiliana {surname}"}]
        table.event.do(f"entries/{number}", {"players": players, "new_name": "another_person"}, "PUT")
    table.event.submit(table.first, sheet(hands=[{"by": "a", "bid": 31, "took": 35, "trump": "follow-me"}] * 5))
    table.event.api.post(f"{table.event.path}/announce/", {"text": "Lunch is served at noon in the side hall."})
    pad = table.phone("a", table.new_page(NARROW))
    expect(pad.page.locator(".side .name").first).to_have_text("Vanderschoot-Castellanos & Wojciechowski")
    inspect = Inspection(pad.page)
    inspect("who bid")
    pad.choose_side("a")
    inspect("bid")
    pad.tap("31", "Follow me")
    inspect("count")
    assert inspect.faults == {}


def test_the_screens_outside_a_tournament(server, new_page):
    page = new_page(NARROW)
    inspect = Inspection(page)
    page.goto(f"{server.url}/code/?code=AB")
    inspect("code", may_scroll=True)
    page.goto(f"{server.url}/kitchen/")
    page.get_by_text("House rules").tap()
    inspect("kitchen", may_scroll=True)
    Pad(page).tap("Start the game")
    inspect("kitchen pad")
    assert inspect.faults == {}
