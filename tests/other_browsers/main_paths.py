"""The main paths in Firefox and WebKit, through WebDriver, on plain http. `scripts/other_browsers.py` runs this."""

import os
import re
import shutil
import time
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from selenium import webdriver
from selenium.common.exceptions import TimeoutException, WebDriverException
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.ui import WebDriverWait
from selenium.webdriver.webkitgtk.options import Options as WebKitOptions
from selenium.webdriver.webkitgtk.service import Service as WebKitService

from tests.support.events import Event, rounds, score, teams_in
from tests.support.server import HALL_HOST, Server
from tests.support.tables import marks

TEAMS = "Player 1,Player 2\n" + "\n".join(f"Al {name},Jo {name}son" for name in ("Peña", "Vasek", "Janak"))
# Longer than the pad's guards against a double press and a surprise.
BETWEEN_TAPS = 0.65


def firefox(server):
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr")
    options.set_preference("network.dns.localDomains", HALL_HOST)
    options.set_preference("dom.security.https_first", False)
    return webdriver.Firefox(options, webdriver.FirefoxService(shutil.which("geckodriver")))


def webkit(server):
    """It cannot be told where a name leads, so the server is its proxy."""
    options = WebKitOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
    options.add_argument("--automation")
    options.set_capability("proxy", {"proxyType": "manual", "httpProxy": f"127.0.0.1:{server.port}"})
    return webdriver.WebKitGTK(options, WebKitService(shutil.which("WebKitWebDriver")))


class Browser:
    def __init__(self, driver, server):
        self.driver, self.server = driver, server

    def until(self, condition):
        try:
            return WebDriverWait(self.driver, 20, 0.1, [WebDriverException]).until(lambda _: condition())
        except TimeoutException:
            print(self.driver.find_element(By.TAG_NAME, "body").text)
            raise

    def open(self, path):
        self.driver.get(self.server.url + path)

    def press(self, *names):
        for name in names:
            is_it = f'@data-side="{name}"' if name in "ab" else f'starts-with(normalize-space(), "{name}")'
            found = f"//*[self::button or self::a or self::label][{is_it}]"
            self.until(lambda found=found: self.driver.find_element(By.XPATH, found).click() or True)
            time.sleep(BETWEEN_TAPS)

    def type(self, selector, *keys):
        self.until(lambda: self.driver.find_element(By.CSS_SELECTOR, selector)).send_keys(*keys)

    def sees(self, words):
        self.until(
            lambda: words in " ".join(self.driver.find_element(By.TAG_NAME, "body").get_property("textContent").split())
        )
        assert self.driver.execute_script("return document.documentElement.scrollWidth <= innerWidth")
        if folder := os.environ.get("SCREENSHOTS"):
            self.driver.save_screenshot(f"{folder}/{self.driver.name} {time.monotonic():.1f}.png")


@pytest.fixture(params=[firefox, webkit])
def browser(request, tmp_path):
    with Server(tmp_path) as server:
        driver = request.param(server)
        print(driver.name, driver.capabilities["browserVersion"])
        try:
            yield Browser(driver, server)
        finally:
            driver.quit()


def test_the_desk_from_the_first_account_to_a_printed_round_and_its_scores(browser):
    browser.driver.set_window_size(1280, 900)
    browser.open(re.search(r"/desk/first/\w+/", browser.server.output)[0])
    browser.type("input[type=text]", "director")
    browser.type("input[type=password]", "double six wins", Keys.ENTER)
    browser.sees("Its name")
    browser.type("[name=name]", "Spring Open")
    browser.press("Hallettsville-style", "Marks, to 7", "Create the tournament", "Teams")
    browser.type("[name=name1]", "Ada Novak")
    browser.type("[name=name2]", "Boyd Kubena")
    browser.press("Enter the team")
    browser.sees("Novak & Kubena are team 1.")
    browser.press("From a list")
    browser.type("textarea", TEAMS.replace("\n", Keys.ENTER))
    browser.press("Enter 3 teams")
    browser.sees("Entered 3 teams.")
    browser.press("Floor", "Make the draw and start play", "Scores")
    browser.sees("still out")
    browser.driver.switch_to.active_element.send_keys("1", Keys.ENTER)
    for keys in ("7", "3", "9", "7", "0", "2", "5", "7"):
        browser.driver.switch_to.active_element.send_keys(keys, Keys.ENTER)
    browser.sees("1 set aside")
    api = browser.server.organiser()
    matches = "/tournaments/spring-open/matches/?status=done"
    browser.until(lambda: len(api.listing(matches)) == 2)
    assert [match["games"][0]["score"] for match in api.listing(matches)] == [score(7, 3), score(5, 7)]
    browser.press("Floor", "Start round 2")
    api.post("/tournaments/spring-open/announce/", {"text": "Lunch at noon"})
    browser.open("/e/spring-open/projector/")
    browser.sees("Lunch at noon")
    api.post("/tournaments/spring-open/announce/", {"text": "Lunch is over"})
    browser.sees("Lunch is over")
    browser.open("/desk/spring-open/print/")
    browser.sees("Needed now")


def test_a_phone_from_its_code_through_a_lost_signal_to_an_accepted_game(browser):
    event = Event(browser.server.organiser(), 4, stages=rounds(1, cut=2)).advance()
    match = event.ready()[0]
    entry = event.entry(teams_in(match)[0])
    browser.driver.set_window_size(450, 860)
    browser.open("/")
    browser.type("[name=number]", str(entry["number"]))
    browser.type("[name=code]", entry["code"], Keys.ENTER)
    browser.sees("Win and you are through.")
    assert browser.driver.execute_script("return isSecureContext") is False
    browser.press("Keep score", "a", "30", "Made", "b", "31", "Enter the count", "3", "5", "Took 35")
    browser.press("Menu", "Swap sides", "Undo the swap", "Undo hand 2")
    browser.sees("Hand 1 is at the desk")

    browser.server.stop()
    browser.press("b", "30", "Made")
    browser.sees("Hand 2 is only on this phone")
    # Under WebDriver, WebKit has no disk cache to reopen a page from.
    if browser.driver.name == "firefox":
        browser.driver.switch_to.new_window("tab")
        browser.open(urlsplit(entry["link"]).path)
        browser.sees("Hand 2 is only on this phone")
    browser.server.start()
    browser.sees("Hands 1–2 are at the desk")
    assert event.match(match)["games"][0]["hands"] == marks("ab")

    browser.press("a", "210", "Made", "a", "30", "Made", f"{match['b']['name']} accept")
    browser.sees("It counts.")
    browser.press("See what is next", "Standings")
    browser.sees("Provisional")
    assert event.record(entry["number"]) == (1, 0, 7, 1)


def test_a_kitchen_game(browser):
    browser.driver.set_window_size(450, 860)
    browser.open("/kitchen/")
    browser.type("[name=seat0]", "Ann", Keys.ENTER)
    browser.press("a", "84", "Made")
    browser.driver.refresh()
    browser.sees("Ann & North bid 84: made")
