import json
import re

import pytest

from sevenmarks.phone.codes import NEAR_MISSES
from sevenmarks.phone.files import FOLDER
from tests.support.events import Event
from tournaments.keys import CODE_LETTERS


@pytest.fixture
def entry(director):
    return Event(director, teams=4, public=False).advance().entry(1)


def test_a_teams_page_carries_its_day_is_kept_privately_and_sends_no_referrer(client, entry):
    page = client.get(f"/t/{entry['key']}/")
    start = json.loads(re.search(r'id="start"[^>]*>(.*?)</script>', page.text)[1])
    assert (start["authorization"], start["day"]["team"]["number"]) == (f"Team {entry['key']}", 1)
    assert (page["Cache-Control"], page["Referrer-Policy"]) == ("private, max-age=604800", "no-referrer")
    assert ("Cookie" in page.get("Vary", ""), dict(page.cookies)) == (False, {})


@pytest.mark.parametrize("path", ["/t/nosuchkey/", "/m/nosuchkey/", "/t/%00/"])
def test_an_unknown_key_offers_the_short_code_and_is_not_kept(client, db, path):
    page = client.get(path)
    assert (page.status_code, page.get("Cache-Control")) == (404, None)
    assert 'name="code"' in page.text


def test_a_code_is_read_in_any_case_and_spacing(client, entry):
    typed = f" {entry['code'][:3].lower()}-{entry['code'][3:]} "
    assert client.get("/code/", {"number": " 1", "code": typed}).url == f"/t/{entry['key']}/"


def test_a_wrong_code_is_kept_beside_its_error(client, entry):
    page = client.get("/code/", {"code": '"><b>'})
    assert page.status_code == 400
    assert 'value="&quot;&gt;&lt;b&gt;"' in page.text
    assert "A code has 6 letters and numbers." in page.text


def try_code(client, number, code):
    return client.get("/code/", {"number": number, "code": code}).status_code


def test_a_code_needs_its_own_number(client, entry):
    assert [try_code(client, number, entry["code"]) for number in ("", 2, 1)] == [400, 404, 302]


def test_a_strangers_guesses_shut_nobody_out(client, entry):
    starts = [one + other for one in CODE_LETTERS[:11] for other in CODE_LETTERS]
    guesses = [f"{start}0000" for start in starts]
    assert ({try_code(client, 1, guess) for guess in guesses}, try_code(client, 1, entry["code"])) == ({404}, 302)


def test_a_guesser_who_is_close_runs_out_of_tries_and_the_card_still_scans(client, entry):
    for _ in range(NEAR_MISSES.most):
        try_code(client, 1, f"{entry['code'][:2]}0000")
    assert (try_code(client, 1, entry["code"]), client.get(f"/t/{entry['key']}/").status_code) == (404, 200)


def test_the_worker_keeps_every_module(client):
    files = json.loads(re.search(r"FILES = (.*);", client.get("/phone-worker.js").text)[1])
    modules = {f"/static/phone/{path.name}" for path in FOLDER.glob("*.js")}
    assert modules - set(files) == {"/static/phone/worker.js"}


def test_only_a_phones_page_has_a_manifest(client):
    assert client.get("/phone.webmanifest?page=/kitchen/").json()["start_url"] == "/kitchen/"
    others = ["", "/healthz", "//elsewhere.test/kitchen/"]
    assert [client.get("/phone.webmanifest", {"page": page}).status_code for page in others] == [404] * 3
