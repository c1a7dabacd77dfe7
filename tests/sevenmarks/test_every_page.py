"""Every page passes axe-core, and fits the width of the screen that it is meant for."""

from urllib.parse import urlsplit

from django.contrib.staticfiles import finders
from playwright.sync_api import sync_playwright

from tests.support.screens import accessibility_faults, launch
from tests.support.server import HALL_HOST
from tests.support.site import Site


def worth_a_look(pages):
    """Each error, each answer to a query, and each page that is the first to be drawn from some template."""
    seen = set()
    for page in pages:
        new = page.templates | {page.status, urlsplit(page.address).query}
        if not new <= seen:
            seen |= new
            yield page


class Viewer:
    """Shows Chromium the pages that were served earlier, since Django refuses queries while Playwright runs."""

    def __init__(self, browser):
        self.browser, self.tabs, self.script_errors = browser, {}, []

    def show(self, page):
        self.page, width = page, page.device["viewport"]["width"]
        if width not in self.tabs:
            self.tabs[width] = self.browser.new_page(**page.device)
            self.tabs[width].route("**/*", self.answer)
            self.tabs[width].on("pageerror", lambda error: self.script_errors.append((self.page.address, str(error))))
        self.tabs[width].goto(f"http://{HALL_HOST}{page.address}")
        self.tabs[width].evaluate("document.fonts.ready.then(() => {})")
        return self.tabs[width]

    def answer(self, route):
        path = urlsplit(route.request.url).path
        if route.request.is_navigation_request():
            route.fulfill(body=self.page.html, content_type="text/html")
        elif path.startswith("/static/"):
            route.fulfill(path=finders.find(path.removeprefix("/static/")))
        else:
            route.fulfill(status=304)


def test_every_page_is_accessible_and_fits_its_screen(director, outsider):
    site, faults = Site(director), {}
    assert site.unseen == set(), "Give these routes a day or an address in tests/support/site.py."
    assert {page.status for page in site.pages} == {200, 400, 403, 404, 405, 413, 429, 500, 503, 507}
    with sync_playwright() as playwright:
        viewer = Viewer(launch(playwright))
        for page in worth_a_look(site.pages):
            tab = viewer.show(page)
            spill = tab.evaluate("document.documentElement.scrollWidth") - page.device["viewport"]["width"]
            if found := accessibility_faults(tab) + [f"{spill} px too wide"] * (spill > 0):
                faults[page.day, page.address] = found
    assert faults == {}
    assert viewer.script_errors == []
