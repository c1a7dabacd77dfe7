import pytest

from tests.support.events import Event
from tests.support.pages import words


def test_the_api_judges_an_auction(stranger):
    assert stranger.post("/judge/auction/", {"bids": [84]})["allowed"] == [None, 126]
    assert stranger.post("/judge/auction/", {"bids": [30, None, None, None]})["allowed"] == []
    refused = stranger.attempt("/judge/auction/", {"bids": [84, None, 168]})
    assert (refused.refusal, refused.json["turn"]) == ((400, "illegal_bid"), 2)


def test_the_api_judges_a_nello_trick_by_the_house_rules(stranger):
    trick = {"trump": "nello", "tiles": ["4-1", "4-4", "4-2"]}
    rules = [{"nello_doubles": each} for each in ("high", "low", "own-suit")]
    assert [stranger.post("/judge/trick/", {**trick, "rules": each})["winner"] for each in rules] == [1, 2, 2]


def test_the_api_judges_a_renege(stranger):
    got = stranger.post("/judge/renege/", {"trump": "fives", "led": "2-6", "played": "1-1", "held": ["6-5", "6-0"]})
    assert (got["renege"], got["could_follow"]) == (True, ["6-0"])


def test_the_api_appraises_a_hand(stranger):
    got = stranger.post("/practice-hand/", {"tiles": ["5-5", "6-5", "5-4", "5-1", "3-3", "4-2", "1-0"]})
    assert (got["trump"], got["missing"], got["missing_in_one_hand"]) == ("fives", ["5-3", "5-2", "5-0"], "1/38")


@pytest.mark.parametrize("path", ["/judge/auction/", "/judge/trick/", "/judge/renege/", "/practice-hand/"])
def test_rubbish_is_refused_in_words(stranger, path):
    for value in (None, True, 1.5, "\0", [[]], [10**30], ["6-6"] * 5, {"a": {}}):
        body = {"trump": "fives", **dict.fromkeys(("bids", "tiles", "led", "played", "held"), value)}
        assert stranger.attempt(path, body).status == 400


@pytest.mark.parametrize(
    ("address", "answer"),
    [
        ("/judge/auction/?all_pass=forced&bid=31&bid=31", "not legal The second player cannot bid 31"),
        ("/judge/auction/?all_pass=forced&plunge=4&bid=168", "Legal so far. The first player may jump to 168"),
        ("/judge/trick/?trump=nello-low&tile=4-1&tile=4-4&tile=4-2", "The 4-2 takes it, for 6 points"),
        ("/judge/renege/?trump=fives&tile=6-2&tile=6-1", "That was not a renege"),
        ("/judge/renege/?trump=fives&tile=6-2&tile=1-1&tile=6-5", "Tap the others held"),
        ("/judge/renege/?trump=fives&tile=6-2&tile=1-1&tile=6-5&done=1", "The player held no sixes"),
        ("/judge/renege/?trump=fives&tile=6-2&tile=1-1&tile=6-0", "That was a renege"),
        ("/learn/", "1,184,040 possible hands, and the average one holds 1.75 tiles"),
        ("/learn/", "is 1 in 38 (2.6%), and that either opponent does, 1 in 19 (5.3%)."),
    ],
)
def test_a_page_answers_as_soon_as_it_can(client, address, answer):
    assert answer in words(client.get(address))


@pytest.mark.parametrize(
    "address",
    [
        "/judge/trick/?trump=spades",
        "/judge/trick/?trump=fives&tile=6-6&tile=6-6",
        "/judge/auction/?all_pass=forced&bid=lots",
        "/judge/auction/?all_pass=forced&plunge=9",
        "/learn/practice/?tile=9-9",
    ],
)
def test_an_address_that_no_taps_lead_to_is_refused(client, address):
    assert client.get(address).status_code == 400


def test_at_an_event_the_house_rules_apply(director, client):
    event = Event(director, teams=0, rules={"nello": 1, "nello_doubles": "low"})
    assert "That auction was legal" in words(client.get(f"/e/{event.slug}/judge/auction/?{'bid=pass&' * 4}"))
    assert words(client.get(f"/e/{event.slug}/judge/trick/")).endswith("Follow-me Nello, doubles low")
    event.api.post(f"{event.path}/", {"public": False}, "PATCH")
    assert client.get(f"/e/{event.slug}/judge/").status_code == 404
