"""The real command against a real server that the test starts on loopback."""

import re
import subprocess
import sys
from collections import Counter

import pytest
from django.core.management import CommandError, call_command

from tests.support.events import score, sheet
from tests.support.server import Server


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server")) as running:
        yield running


@pytest.fixture(scope="module")
def api(server):
    return server.organiser()


def arguments(server, options):
    return ["rehearse", "--url", f"127.0.0.1:{server.port}", "--pace", "0", "--seed", "3", *options.split()]


def path_in(output):
    return "/tournaments/" + re.search(r"/desk/(\S+)/", output)[1]


@pytest.fixture(scope="module")
def rehearsed(server, api):
    """What it printed, and its matches."""
    finished = server.run(*arguments(server, "--teams 4 --drop 25"))
    assert (finished.returncode, finished.stderr) == (0, "")
    return finished.stdout, api.listing(f"{path_in(finished.stdout)}/matches/")


def recount(matches, team=None):
    """From the sheets as the API gives them, with none of the code under test."""
    times = Counter()
    for match in matches:
        own = [side for side in "ab" if team is None or team in match[side]["entries"]]
        for hand in (hand for game in match["games"] for hand in game["hands"] if own):
            times["hands"] += 1
            if "by" not in hand:
                continue
            made = hand["took"] >= min(hand["bid"], 42)
            if hand["by"] in own:
                for key in ("all", str(hand["bid"]), hand["trump"]):
                    times.update({("bid", key): 1, ("made", key): made})
                times["count"] += hand["took"]
            if own != [hand["by"]]:
                times.update({"defended": 1, "sets": not made, "count defending": 42 - hand["took"]})
    return +times


def as_counts(figures):
    times = Counter(hands=figures["hands"], count=figures["count_bidding"]["total"], sets=figures["sets"]["times"])
    times.update({"defended": figures["sets"]["of"], "count defending": figures["count_defending"]["total"]})
    for key, rate in {"all": figures["made"], **figures["by_bid"], **figures["by_trump"]}.items():
        times.update({("bid", key): rate["of"], ("made", key): rate["times"]})
    return +times


def test_a_rehearsal_plays_to_the_end_and_every_hand_arrives_once_despite_drops(api, rehearsed):
    output, matches = rehearsed
    event = api.get(f"{path_in(output)}/")
    assert (event["status"], event["practice"], api.listing("/careers/")) == ("finished", True, [])
    assert re.search(r"Finished: 100%.* 8/8 ", output)
    assert f"Played 8 matches and {recount(matches)['hands']} hands in" in output
    assert int(re.search(r"(\d+) connections were dropped", output)[1]) > 10
    assert [match["flags"] for match in matches if match["flags"]] == []
    assert {game["counted_by"] for match in matches for game in match["games"]} == {"accepted"}


@pytest.mark.parametrize("team", [None, 1, 2, 3, 4])
def test_statistics_equal_an_independent_recount(api, rehearsed, team):
    output, matches = rehearsed
    figures = api.get(f"{path_in(output)}/{f'entries/{team}/' if team else ''}statistics/")["figures"]
    assert as_counts(figures) == recount(matches, team)


def test_it_waits_for_the_desk_and_gives_way_to_a_score_entered_there(server, api):
    options = arguments(server, "--teams 2 --preset double-elimination --wait-for-desk")
    command = [sys.executable, "-m", "sevenmarks", *options]
    with subprocess.Popen(command, env=server.environment, stdout=subprocess.PIPE, text=True) as rehearsal:
        try:
            path = path_in(rehearsal.stdout.readline())
            assert any("Waiting for the desk" in line for line in rehearsal.stdout)
            assert api.post(f"{path}/draw/")["status"] == "open"
            first = api.listing(f"{path}/matches/")[0]
            api.post(f"{path}/advance/")
            for _ in range(50):
                games = api.get(f"/matches/{first['id']}/")["games"]
                paper = sheet(games[0]["sheet"] if games else None, score=score(7, 1), later="keep")
                if api.attempt(f"/matches/{first['id']}/games/1/sheets/", paper).status == 200:
                    break
            assert rehearsal.wait(60) == 0
        finally:
            rehearsal.kill()
    assert api.get(f"{path}/")["status"] == "finished"
    assert api.get(f"/matches/{first['id']}/")["games"][0]["sheet"] == paper["id"]


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        ("--teams 1", "give a number from 2 to 5000"),
        ("--drop 100", "give a number from 0 to 90"),
        ("--pace nan", "give a number from 0 to 600"),
        ("--teams 3 --preset mixer", "needs 4 players"),
        ("--teams 500 --preset league", "would take 124,750 matches"),
        ("--account nobody", "There is no director called nobody"),
        ("--url 127.0.0.1/desk", "Give just the address and port"),
    ],
)
def test_bad_options_are_refused_before_anything_is_sent(server, director, options, complaint):
    with pytest.raises(CommandError, match=complaint):
        call_command(*arguments(server, options))


def test_a_token_that_the_server_does_not_know_is_refused_in_words(server, director):
    with pytest.raises(CommandError, match="The server refused: Invalid token"):
        call_command(*arguments(server, ""))


def test_it_says_so_when_the_server_has_stopped(director, tmp_path):
    stopped = Server(tmp_path)
    with pytest.raises(CommandError, match="Is Seven Marks running there"):
        call_command(*arguments(stopped, ""))
