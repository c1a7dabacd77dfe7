"""Kill the laptop in charge at random moments, with 73 tables playing, and press the standby's button.

Two tables are Chromium phones. The rest are threads that do what a phone does. `KILLS` says how many times.
"""

import os
import statistics
import tempfile
import threading
import time
from http.client import HTTPException
from pathlib import Path
from random import Random

from playwright.sync_api import sync_playwright

from tests.support.clients import Api
from tests.support.events import Event, rounds, sheet, teams_in
from tests.support.screens import PHONE, launch
from tests.support.server import Server
from tests.support.standby import Desk
from tests.support.workers import wait_until

KILLS, TABLES, IN_CHROMIUM = int(os.environ.get("KILLS", "50")), 73, 2
SECONDS_FOR_A_HAND, MOST_SECONDS, MOST_SLOWING = 10, 15, 1.1
# It scores nothing, so that no game ends.
PASSED = {"passed": True}


class Table:
    """It keeps every sheet, and sends them all again to a server that has heard fewer."""

    def __init__(self, event, match, ports):
        self.match, self.ports, self.sheets, self.taken = match["id"], list(ports), [], 0
        self.authorization, self.is_checked = event.phones(match)[0].authorization, True

    def enter(self):
        earlier = self.sheets[-1]["id"] if self.sheets else None
        self.sheets.append(sheet(earlier, hands=[PASSED] * (len(self.sheets) + 1), device="thread"))

    def send(self):
        api = Api(self.authorization, self.ports[0])
        try:
            heard = next(it["heard"] for it in api.get("/phone/?device=thread")["matches"] if it["id"] == self.match)
            for each in self.sheets[self.taken if heard >= self.taken else 0 :]:
                api.post(f"/matches/{self.match}/games/1/sheets/", each)
            self.taken = len(self.sheets)
            return True
        except (OSError, HTTPException, AssertionError):
            self.ports.reverse()
            return False


def play(tables, stopping):
    random = Random(1)
    while not stopping.wait(random.expovariate(len(tables) / SECONDS_FOR_A_HAND)):
        (table := random.choice(tables)).enter()
        table.send() or table.send()


def hand_times(tables, count=400):
    """In milliseconds, at 20 hands a second."""
    times = []
    for index in range(count):
        (table := tables[index % len(tables)]).enter()
        api, began = Api(table.authorization, table.ports[0]), time.perf_counter()
        api.post(f"/matches/{table.match}/games/1/sheets/", table.sheets[-1])
        times.append(1000 * (time.perf_counter() - began))
        table.taken += 1
        time.sleep(0.04)
    return statistics.median(times), statistics.mean(times)


def hands_at(api, match):
    found = api.get(f"/matches/{match}/")
    return sum(len(game["hands"]) for game in found["games"]), [flag["kind"] for flag in found["flags"]]


def main():
    with (
        tempfile.TemporaryDirectory() as one,
        tempfile.TemporaryDirectory() as other,
        Server(Path(one)) as first,
        Server(Path(other)) as second,
        sync_playwright() as playwright,
    ):
        run(first, second, launch(playwright))


def run(first, second, browser):
    leader, standby = Desk(first).create_first_account(), Desk(second)
    event = Event(first.organiser(), 2 * TABLES, stages=rounds(5), rules={"all_pass": "reshake"}).advance()
    event.api.post(f"{event.path}/", {"hall_address": first.url}, "PATCH")
    matches, phones = event.ready(), []
    tables = [Table(event, match, (first.port, second.port)) for match in matches[IN_CHROMIUM:]]
    hand_times(tables, 100)
    alone = hand_times(tables)
    for match in matches[:IN_CHROMIUM]:
        phones.append(page := browser.new_context(**PHONE).new_page())
        page.goto(event.entry(teams_in(match)[0])["link"])
        page.get_by_role("button", name="Keep score").click()
    with phones[0].expect_event("load"):
        standby.stand_by_for(leader, event.slug)
    paired = hand_times(tables)
    print(
        f"A hand's median and mean: {alone[0]:.1f} and {alone[1]:.1f} ms alone, {paired[0]:.1f} and {paired[1]:.1f} ms"
    )
    print(f"with a standby. The target is {MOST_SLOWING} times.", flush=True)
    random, waits, entered = Random(0), [], 0

    def enter_on_phones():
        for page in phones:
            page.get_by_role("button", name="All passed").click()

    for _ in range(KILLS):
        stopping = threading.Event()
        playing = threading.Thread(target=play, args=(tables, stopping))
        playing.start()
        try:
            time.sleep(random.uniform(0, 1))
            enter_on_phones()
            time.sleep(random.uniform(0, 0.7))
            leader.server.kill()
            time.sleep(0.5)
            enter_on_phones()
            entered, pressed = entered + 2, time.monotonic()
            standby.take_over()
            api = Api(event.api.authorization, standby.server.port)
            for match in matches[:IN_CHROMIUM]:
                wait_until(lambda: hands_at(api, match["id"])[0] >= entered)  # noqa: B023
            waits.append(time.monotonic() - pressed)
        except AssertionError:
            for page, match in zip(phones, matches, strict=False):
                print(f"Of {entered} hands: {hands_at(api, match['id'])}. The phone shows:", page.inner_text("body"))
            raise
        finally:
            stopping.set()
            playing.join()
        assert all(table.send() or table.send() for table in tables)
        leader.server.start()
        wait_until(lambda: leader.shows("/desk/standby/", "It has offered"))  # noqa: B023
        wanted = [entered] * IN_CHROMIUM + [len(table.sheets) for table in tables]
        found = zip((hands_at(api, match["id"]) for match in matches), wanted, strict=True)
        wrong = [(table, stored, hands) for table, (stored, hands) in enumerate(found) if stored != (hands, [])]
        assert not wrong, wrong
        leader, standby = standby, leader
        if len(waits) == 1:
            leader.sign_in()
        standby.stand_by_for(leader, event.slug)
        print(
            f"Kill {len(waits)}: {sum(wanted)} hands, each there once. {waits[-1]:.1f} s from the button.", flush=True
        )
    print(f"Play went on in {statistics.median(waits):.1f} s, and {max(waits):.1f} at worst, against {MOST_SECONDS}.")


if __name__ == "__main__":
    main()
