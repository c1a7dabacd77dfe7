"""“What do we need?”, from the queue to each place where it is said."""

from datetime import timedelta

import pytest
from django.db.models import F

from sevenmarks.jobs.running import run_due
from tests.support.events import A, Event, rounds, sheet, teams_in
from tests.support.pages import hall_url, words
from tournaments.actions.prospects import queue_prospects
from tournaments.models import Job, Prospects, Task


def work():
    Prospects.objects.update(made_at=F("made_at") - timedelta(minutes=1))
    queued = queue_prospects()
    run_due(Task.PROSPECTS)
    return len(queued)


def told(event, number):
    standing = event.phone(number).get("/phone/")["standing"]
    return standing["needs"], standing["chance"]


@pytest.fixture
def event(director):
    """Four teams play one round for two places."""
    return Event(director, 4, stages=rounds(1, cut=2)).advance()


@pytest.mark.both_databases
def test_it_is_said_on_the_phone_the_teams_page_the_standings_and_the_projector(event, client):
    first, second = event.ready()
    event.play(first)
    winner, loser = sorted(teams_in(first))
    playing, tag = teams_in(second)[0], client.get(hall_url("standings", event))["ETag"]
    event.submit(second, sheet(hands=[A] * 6), event.phone(playing))
    assert (told(event, playing), work(), work(), Job.objects.count()) == (("", ""), 1, 0, 0)

    assert told(event, playing) == ("Win and you are through.", "Your chance: over 95%, if all teams are equal.")
    assert (told(event, winner), told(event, loser)[0]) == (("You are through.", ""), "It depends on other tables.")
    assert "Win and you are through. Your chance: over 95%." in words(client.get(hall_url("team", event, playing)))
    standings = words(client.get(hall_url("standings", event), headers={"If-None-Match": tag}))
    assert ("Sure with a win · under 5%" in standings, "with all teams taken as equal" in standings) == (True, True)
    assert "Sure with a win over 95%" in words(client.get(hall_url("projector", event)))


@pytest.mark.both_databases
def test_it_is_dropped_after_a_teams_own_result_or_a_correction_and_can_be_hidden(event):
    work()
    first, second = event.ready()
    event.play(first)
    assert [bool(told(event, teams_in(match)[0])[0]) for match in (first, second)] == [False, True]
    event.reverse(first)
    assert told(event, teams_in(second)[0])[0] == ""
    work()
    assert told(event, teams_in(second)[0])[0] == "Win and you are through."
    event.api.post(f"{event.path}/", {"shows_prospects": False}, "PATCH")
    assert (work(), told(event, teams_in(second)[0])[0]) == (0, "")


def test_nothing_is_said_before_the_last_round(director):
    event = Event(director, 4, stages=rounds(2, cut=2)).advance()
    assert (work(), told(event, 1)) == (0, ("", ""))


@pytest.mark.parametrize(
    ("first", "ranks", "places"),
    [
        ({"format": "round_robin", "group_size": 3}, {"per_group": [1, 1]}, 3),
        ({"format": "round_robin", "group_size": 3}, [1, 4], 4),
        ({"format": "swiss", "rounds": 3, "tiebreaks": ["wins", "opponents_wins"], "best_of": 3}, [1, 4], 4),
        ({"format": "rotating", "rounds": 3}, [1, 4], 4),
    ],
)
def test_in_any_format_the_chances_add_up_to_the_places(director, first, ranks, places):
    final = {"key": "final", "format": "single", "from": "main", "ranks": ranks}
    Event(director, 9, stages=[{"key": "main", **first}, final]).play_rounds(2).advance()
    work()
    assert sum(chance for _, _, chance, _ in Prospects.objects.get().rows.values()) == pytest.approx(places, abs=0.05)
