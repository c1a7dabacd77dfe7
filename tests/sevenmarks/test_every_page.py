"""Every page passes axe-core, and fits the width of the screen that it is meant for."""

import re
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from mimetypes import guess_type
from pathlib import Path
from threading import Thread
from urllib.parse import urlsplit

import pytest
from axe_playwright_python.base import AXE_SCRIPT
from django.contrib.staticfiles import finders
from playwright.sync_api import sync_playwright

from tests.support.screens import accessibility_faults, launch
from tests.support.server import HALL_HOST
from tests.support.site import Site


def worth_a_look(pages):
    """Each page that is the first, at its width, to have some template, style, status or query."""
    seen = set()
    for page in pages:
        styles = " ".join(re.findall(r'class="([^"]*)"', page.html.decode())).split()
        traits = {*page.templates, *styles, page.status, urlsplit(page.address).query}
        new = {(page.width, trait) for trait in traits}
        if not new <= seen:
            seen |= new
            yield page


class Replay(BaseHTTPRequestHandler):
    """Serves a page that Django gave earlier, since Django refuses queries while Playwright runs."""

    def do_GET(self):
        is_static = self.path.startswith("/static/")
        if not is_static and "text/html" not in self.headers["Accept"]:
            return self.do_POST()
        self.send_response(200)
        self.send_header("Content-Type", guess_type(self.path)[0] if is_static else "text/html")
        self.send_header("Cache-Control", "max-age=3600" if is_static else "no-store")
        self.end_headers()
        file = is_static and Path(finders.find(self.path.removeprefix("/static/")))
        return self.wfile.write(file.read_bytes() if file else self.server.page.html)

    def do_POST(self):
        """Whatever a script asks, there is no news."""
        self.send_response(304)
        self.end_headers()

    def log_message(self, *_):
        pass


def shown_in_chromium(pages, script_errors):
    """Gives each page with a tab that shows it."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Replay) as server, sync_playwright() as playwright:
        Thread(target=server.serve_forever, daemon=True).start()
        browser, tabs = launch(playwright), {}
        for page in pages:
            server.page = page
            if page.width not in tabs:
                tabs[page.width] = browser.new_page(**page.device)
                tabs[page.width].add_init_script(AXE_SCRIPT)
                tabs[page.width].on("pageerror", lambda error: script_errors.append((server.page.address, str(error))))
            tabs[page.width].goto(f"http://{HALL_HOST}:{server.server_port}{page.address}")
            tabs[page.width].evaluate("document.fonts.ready.then(() => {})")
            yield page, tabs[page.width]
        server.shutdown()


@pytest.mark.chromium
def test_every_page_is_accessible_and_fits_its_screen(director, outsider):
    site, faults, script_errors = Site(director), {}, []
    assert site.unseen == set(), "Give these routes a day or an address in tests/support/site.py."
    assert {page.status for page in site.pages} == {200, 400, 403, 404, 405, 413, 429, 500, 503, 507}
    for page, tab in shown_in_chromium(worth_a_look(site.pages), script_errors):
        spill = tab.evaluate("document.documentElement.scrollWidth") - page.width
        if found := accessibility_faults(tab) + [f"{spill} px too wide"] * (spill > 0):
            faults[page.day, page.address] = found
    assert faults == {}
    assert script_errors == []
