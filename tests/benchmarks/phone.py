"""How much a phone downloads, how soon a tap shows, and how soon another phone shows it.

One team of a 147-team event keeps score in round 5, on plain http, after keeping score of its first four games.
Exits with 1 if a target is missed.
"""

import os
import platform
import sys
import tempfile
import time
from pathlib import Path
from random import Random
from statistics import median
from urllib.parse import urlsplit

from django.conf import settings
from playwright.sync_api import expect, sync_playwright

from tests.support.events import Event, teams_in
from tests.support.pad import Pad
from tests.support.screens import PHONE, launch
from tests.support.server import Server

TEAMS = 147
SLOWDOWN = 4
PAUSE_MS = 500
MOST_BYTES, MOST_TAP_MS, MOST_RELAY_MS = 60_000, 50, 3000
A_CLOSE_GAME = "ababababababa"
# From the click's own time stamp until the frame that shows it has been painted.
TIME_TAPS = """() => {
  window.taps = [];
  addEventListener("click", ({ timeStamp }) => requestAnimationFrame(() => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => taps.push(performance.now() - timeStamp);
    port2.postMessage(0);
  }), { capture: true });
}"""


def first_load(browser, url):
    """Bytes on the wire with an empty cache, headers included, and the hosts that they came from."""
    page = browser.new_context(**PHONE).new_page()
    session, sizes, hosts = page.context.new_cdp_session(page), [], set()
    session.on("Network.loadingFinished", lambda event: sizes.append(event["encodedDataLength"]))
    session.on("Network.requestWillBeSent", lambda event: hosts.add(urlsplit(event["request"]["url"]).hostname))
    session.send("Network.enable")
    page.goto(url, wait_until="networkidle")
    page.context.close()
    return int(sum(sizes)), len(sizes), hosts


def play_four_rounds(event, page, server):
    """Gives the number of the team whose phone it is, which then holds a morning's sheets."""
    number = teams_in(event.advance().ready()[0])[0]
    for _ in range(4):
        if any(number in teams_in(match) for match in event.ready()):
            page.goto(server.url + urlsplit(event.entry(number)["link"]).path)
            expect(page.locator(".next.live")).to_be_visible(timeout=20_000)
            pad = Pad(page).open_match()
            pad.play_marks(A_CLOSE_GAME)
            pad.accept()
        event.play_ready()
        event.advance()
    return number


def time_taps(pad):
    """A whole game, at a quick player's pace. Bare touches keep the driver's own checks out of the page."""
    page = pad.page
    session = page.context.new_cdp_session(page)
    page.evaluate(TIME_TAPS)

    def touch(target):
        box = target.bounding_box()
        session.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
        page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        page.wait_for_timeout(PAUSE_MS)
        session.send("Emulation.setCPUThrottlingRate", {"rate": 1})

    for side in A_CLOSE_GAME:
        for target in (page.locator(f"button[data-side={side}]"), pad.button("30"), pad.button("Made")):
            touch(target)
    pad.expect_score(7, 6)
    for _ in A_CLOSE_GAME:
        touch(pad.button("Undo"))
    pad.expect_score(0, 0)
    pad.wait_until_sent()
    return sorted(page.evaluate("taps"))


def time_relays(keeper, watcher):
    """Each hand is entered at another moment between two of the watcher's polls."""
    random, delays = Random(42), []
    for played, side in enumerate(A_CLOSE_GAME, start=1):
        keeper.bid(side, 30)
        keeper.page.wait_for_timeout(random.uniform(0, 2000))
        started = time.perf_counter()
        keeper.tap("Made")
        watcher.page.wait_for_function(
            "hand => document.getElementById('read-back').textContent.startsWith(hand)", arg=f"Hand {played} ·"
        )
        delays.append(1000 * (time.perf_counter() - started))
    return sorted(delays)


def main():
    settings.configure()  # Uploading the entry list uses Django's multipart encoder.
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder)) as server, sync_playwright() as playwright:
        browser = launch(playwright)
        event, page = Event(server.organiser(), TEAMS), browser.new_context(**PHONE).new_page()
        number = play_four_rounds(event, page, server)
        (match,) = (each for each in event.ready() if number in teams_in(each))
        (opponents,) = set(teams_in(match)) - {number}
        size, requests, hosts = first_load(browser, server.url + urlsplit(event.entry(number)["link"]).path)
        keeper = Pad(page).open_match()
        taps = time_taps(keeper)
        watcher = Pad.of_team(browser.new_context(**PHONE, bypass_csp=True).new_page(), server, event.entry(opponents))
        relays = time_relays(keeper, watcher)
        print(f"{platform.machine()}, {os.cpu_count()} cores, Chromium {browser.version}")
    usual_tap = taps[len(taps) * 95 // 100]
    print(f"First load: {size:,} bytes in {requests} requests, from {', '.join(sorted(hosts))}")
    print(f"{len(taps)} taps at 1/{SLOWDOWN} speed: median {median(taps):.0f} ms, ", end="")
    print(f"95th percentile {usual_tap:.0f} ms, slowest {taps[-1]:.0f} ms")
    print(f"{len(relays)} hands to another phone: median {median(relays):.0f} ms, slowest {relays[-1]:.0f} ms")
    return int(size > MOST_BYTES or len(hosts) > 1 or usual_tap > MOST_TAP_MS or relays[-1] > MOST_RELAY_MS)


if __name__ == "__main__":
    sys.exit(main())
