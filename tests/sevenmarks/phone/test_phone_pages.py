import json
import re

import pytest

from sevenmarks.phone.codes import GUESSES, WRONG_CODES
from sevenmarks.phone.files import FOLDER
from tests.support.events import Event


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
    assert client.get("/code/", {"code": typed}).url == f"/t/{entry['key']}/"


def test_a_wrong_code_is_kept_beside_its_error(client, entry):
    page = client.get("/code/", {"code": '"><b>'})
    assert page.status_code == 400
    assert 'value="&quot;&gt;&lt;b&gt;"' in page.text
    assert "A code has 6 letters and numbers." in page.text


def test_wrong_codes_are_throttled_and_a_right_one_from_the_same_hall_is_not(client, entry):
    statuses = [client.get("/code/?code=000000").status_code for _ in range(WRONG_CODES.most + 1)]
    assert statuses == [404] * WRONG_CODES.most + [429]
    assert client.get("/code/", {"code": entry["code"]}).status_code == 302
    assert client.get("/code/?code=000000", REMOTE_ADDR="127.0.0.2").status_code == 404


def test_an_address_that_guesses_on_and_on_learns_nothing_more_and_its_cards_still_scan(client, entry):
    for _ in range(GUESSES.most):
        client.get("/code/?code=000000")
    refused = client.get("/code/", {"code": entry["code"]})
    assert (refused.status_code, refused["Retry-After"]) == (429, "600")
    assert client.get(f"/t/{entry['key']}/").status_code == 200
    assert client.get("/code/", {"code": entry["code"]}, REMOTE_ADDR="127.0.0.2").status_code == 302


def test_the_worker_keeps_every_module(client):
    files = json.loads(re.search(r"FILES = (.*);", client.get("/phone-worker.js").text)[1])
    modules = {f"/static/phone/{path.name}" for path in FOLDER.glob("*.js")}
    assert modules - set(files) == {"/static/phone/worker.js"}


def test_only_a_phones_page_has_a_manifest(client):
    assert client.get("/phone.webmanifest?page=/kitchen/").json()["start_url"] == "/kitchen/"
    others = ["", "/healthz", "//elsewhere.test/kitchen/"]
    assert [client.get("/phone.webmanifest", {"page": page}).status_code for page in others] == [404] * 3
