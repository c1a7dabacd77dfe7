"""The real commands, in processes of their own."""

import re
from concurrent.futures import ThreadPoolExecutor
from http.cookiejar import CookieJar
from pathlib import Path
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

import pytest

from tests.support.events import Event, score, sheet
from tests.support.server import Server


def open_page(url):
    with build_opener(ProxyHandler({}), HTTPCookieProcessor(CookieJar())).open(url, timeout=60) as page:
        return page.read().decode()


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("serve")) as running:
        yield running


def test_it_prints_a_link_that_creates_the_first_account(server):
    (link,) = re.findall(r"http://\S+/desk/first/\w+/", server.output)
    assert "Create my account" in open_page(link)


def test_a_busy_port_is_refused_in_words(server):
    second = server.run("serve", "--host", "127.0.0.1", "--port", str(server.port))
    assert (second.returncode, f"Port {server.port} is in use" in second.stderr) == (1, True)


def test_a_second_start_opens_the_running_copy(server, tmp_path):
    browser = tmp_path / "browser"
    browser.write_text(f'#!/bin/sh\necho "$1" > "{tmp_path}/opened"\n')
    browser.chmod(0o755)
    again = Server(server.folder, BROWSER=str(browser))
    second = again.run("serve", "--open", "--host", "127.0.0.1", "--port", str(again.port))
    assert (second.returncode, "is running already" in second.stdout) == (0, True)
    assert (tmp_path / "opened").read_text().startswith(f"http://127.0.0.1:{server.port}/desk/")


def test_two_desks_at_the_same_instant_start_one_round_and_save_one_score(server):
    event = Event(server.organiser())
    with ThreadPoolExecutor(4) as desks:
        assert sorted(desks.map(lambda _: event.attempt("advance").status, range(4))) == [200, 409, 409, 409]
        match = event.ready()[0]
        assert sorted(desks.map(lambda b: event.offer(match, sheet(score=score(7, b))).status, range(4))) == [
            200,
            409,
            409,
            409,
        ]


def test_scores_and_keys_outlast_a_restart(server):
    event = Event(server.organiser()).play_rounds(1)
    before = event.matches(), event.entries()
    server.stop()
    server.start()
    assert (event.matches(), event.entries()) == before


def test_the_demo_is_in_mid_play_and_leaves_nothing_behind(tmp_path):
    with Server(tmp_path, "demo") as demo:
        desk, phone = (re.search(rf"http://\S+/{path}/\w+/", demo.output)[0] for path in ("desk/demo", "t"))
        assert re.search(r"Round 3: \d\d tables out", open_page(desk))
        assert "Sample State Championship" in open_page(phone)
        assert "147 teams play 5 rounds" in open_page(
            f"http://127.0.0.1:{demo.port}/e/sample-state-championship/rules/"
        )
    folder = Path(re.search(r"Data folder: (.+)", demo.output)[1])
    assert (folder.exists(), (tmp_path / "data").exists()) == (False, False)
