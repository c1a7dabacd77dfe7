"""Sheets that are dropped, repeated, delayed and interleaved never lose or double a hand."""

from pathlib import Path
from random import Random

import pytest

from tests.support.events import KNOCKOUT, Event, teams_in

SEEDS = 8
SCRIPT = Path(__file__).with_name("lossy_network.js")


@pytest.mark.long_run
def test_two_phones_on_a_bad_network_end_in_agreement_or_a_dispute_that_both_see(director, blank_page):
    event = Event(director, teams=2 * SEEDS, stages=KNOCKOUT, rules={"target": 21}).advance()
    keys = {entry["number"]: entry["key"] for entry in event.entries()}
    blank_page.route("**/lossy_network.js", lambda route: route.fulfill(path=SCRIPT, content_type="text/javascript"))
    endings = []
    for seed, match in enumerate(event.ready()):
        random, has_slips = Random(seed), seed % 2
        # Each hand has a bid of its own, so that one that is lost or doubled shows.
        hands = [{"by": random.choice("ab"), "bid": bid, "made": random.random() < 0.7} for bid in range(30, 42)]
        game = {"seed": seed, "keys": [keys[number] for number in teams_in(match)], "matchId": match["id"]}
        played = blank_page.evaluate(
            "async (game) => (await import('/lossy_network.js')).playOverBadNetwork(game)",
            {**game, "hands": hands, "chanceOfSlip": 0.25 * has_slips},
        )
        one, another = played["settled"]
        is_disputed = one["status"] == "disputed"
        endings.append(is_disputed)
        most_entered = 1 + max(index for index, _ in played["entered"])

        assert [phone["seesDispute"] for phone in (one, another)] == [is_disputed] * 2, seed
        assert max(len(phone["hands"]) for phone in (one, another)) == most_entered, seed
        for phone in (one, another, *played["afterGivingWay"]):
            assert phone["unsent"] == 0, seed
            assert [hand["bid"] for hand in phone["hands"]] == list(range(30, 30 + len(phone["hands"]))), seed
        if not is_disputed:
            assert one["hands"] == another["hands"] == one["atDesk"], seed
            assert [entry for entry in played["entered"] if one["atDesk"][entry[0]] != entry[1]] == [], seed
        assert has_slips or one["atDesk"] == hands[:most_entered], seed
        one, another = played["afterGivingWay"]
        assert (one, one["status"], one["hands"]) == (another, "playing", one["atDesk"]), seed
    assert len(endings) == SEEDS
    assert set(endings[1::2]) == {True, False}
