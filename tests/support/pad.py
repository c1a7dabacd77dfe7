"""A player's fingers on the pad."""

import re
from urllib.parse import urlsplit

from playwright.sync_api import expect


class Pad:
    """Drives a phone's page. Sides are the match's own, "a" and "b", whichever is shown first."""

    def __init__(self, page):
        self.page = page

    @classmethod
    def of_team(cls, page, server, entry):
        """Follows a team's link, and opens the match that it has been called to."""
        page.goto(server.url + urlsplit(entry["link"]).path)
        return cls(page).open_match()

    def open_match(self):
        self.page.locator(".next").get_by_role("button").tap()
        return self

    def button(self, name):
        """A name that ends in “…” need only begin so, and “Undo” goes on to say what."""
        if name == "Undo" or name.endswith("…"):
            name = re.compile(f"^{re.escape(name.removesuffix('…'))}")
        return self.page.get_by_role("button", name=name, exact=True)

    def tap(self, *names):
        for name in names:
            self.button(name).tap()

    def choose_side(self, side):
        self.page.locator(f"button[data-side={side}]").tap()

    def bid(self, side, bid):
        self.choose_side(side)
        self.tap(str(bid) if bid < 42 else f"{bid} {bid // 42} mark{'' if bid == 42 else 's'}")

    def enter(self, side, bid=30, made=True):
        """A marks hand, in three taps."""
        self.bid(side, bid)
        self.tap("Made" if made else "Set")

    def play(self, side, bid=30, made=True):
        """The same, saying if asked that it is a new hand."""
        self.enter(side, bid, made)
        if self.button("It is a new hand…").count():
            self.tap("It is a new hand…")

    def open_hand(self, number):
        self.tap("Menu")
        self.page.locator(".hand").nth(number - 1).tap()

    def play_marks(self, sides):
        """One mark for each letter, as in "aab"."""
        for side in sides:
            self.play(side)

    def type_count(self, took):
        self.tap(*str(took))
        self.page.get_by_role("button", name=f"Took {took}:").tap()

    def accept(self):
        """Accepts a finished game, on the keeper's phone or the opponents' own, and waits until it counts."""
        self.page.get_by_role("button", name="accept").tap()
        expect(self.page.get_by_text("It counts.").or_(self.page.locator(".page"))).to_be_visible()

    def expect_score(self, a, b):
        for side, score in (("a", a), ("b", b)):
            expect(self.page.locator(f".side[data-side={side}] .score")).to_have_text(str(score))

    def expect_read_back(self, words):
        expect(self.page.locator(".read-back p")).to_have_text(words)

    def expect_sending(self, words):
        expect(self.page.locator(".sending")).to_have_text(words)

    def expect_heading(self, words):
        expect(self.page.locator(".step h2").first).to_have_text(words)

    def catch_up(self):
        """Makes the phone talk to the desk now, instead of at its next poll."""
        self.page.evaluate("dispatchEvent(new Event('online'))")

    def go_offline(self):
        self.page.context.set_offline(True)

    def go_online(self):
        self.page.context.set_offline(False)
        self.catch_up()

    def reopen(self):
        """Closes the tab, and opens the same address in a new one."""
        address, context = self.page.url, self.page.context
        self.page.close()
        self.page = context.new_page()
        self.page.goto(address)

    def expect_notice(self, words):
        expect(self.page.locator(".notice p", has_text=words)).to_have_text(words)

    def wait_until_sent(self):
        expect(self.page.locator(".sending.sent")).to_be_visible()
