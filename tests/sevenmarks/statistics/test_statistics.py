import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from scoring.sides import BySide
from scoring.statistics import Rate
from sevenmarks.showing.charts import make_rate_chart, score_chart
from tests.support.events import KNOCKOUT, A, B, Event, rounds, score, sheet
from tests.support.pages import hall_url, words
from tests.support.seasons import event_of, play_by_hand

SET_B = {"by": "b", "bid": 31, "took": 20, "trump": "sixes", "seat": 1}
COMEBACK = [B, B, B, SET_B, *[A] * 6]


@pytest.fixture
def event(director):
    """Team 1 comes back to beat team 4, hand by hand, and team 2 beats team 3 on paper."""
    event = event_of(director).advance()
    play_by_hand(event, event.match_of(1), COMEBACK)
    event.play(event.match_of(2))
    return event


def test_an_events_figures_rest_only_on_recorded_hands(event, stranger):
    got = stranger.get(f"{event.path}/statistics/")
    figures = got["figures"]
    assert (figures["games"], figures["games_by_hand"], figures["hands"]) == (2, 1, 10)
    assert figures["by_bid"] == {"30": {"times": 9, "of": 9}, "31": {"times": 0, "of": 1}}
    assert (got["records"][0]["words"], got["records"][0]["by"]) == ("From 0–3 down to win 7–3", "Ames & Best")
    assert [(each["entry"], each["times"], each["of"]) for each in got["most_made"]] == [(1, 6, 6), (4, 3, 4)]
    assert [(each["entry"], each["times"], each["of"]) for each in got["most_sets"]] == [(1, 1, 4)]


def test_a_teams_figures_are_from_its_own_side(event, stranger):
    figures = stranger.get(f"{event.path}/entries/4/statistics/")["figures"]
    assert (figures["made"], figures["sets"]) == ({"times": 3, "of": 4}, {"times": 0, "of": 6})
    assert (figures["count_bidding"], figures["by_trump"]) == ({"total": 20, "of": 1}, {"sixes": {"times": 0, "of": 1}})


def test_a_game_has_figures_while_it_is_played_but_the_event_waits_until_it_counts(event, stranger):
    final = event.match_of(1)
    assert stranger.send("GET", f"/matches/{final['id']}/games/1/statistics/").status == 404
    event.submit(final, sheet(hands=[A, SET_B]), event.phone(1))
    assert stranger.get(f"/matches/{final['id']}/games/1/statistics/")["a"]["sets"] == {"times": 1, "of": 1}
    assert stranger.get(f"{event.path}/statistics/")["figures"]["hands"] == 10


def test_the_pages_follow_a_correction(event, client):
    match = event.match_of(1, "status=done")
    assert "From 10 hands , in the 1 of 2 games that was scored" in words(client.get(hall_url("statistics", event)))
    assert "Sets inflicted 25% 1 of 4 hands" in words(client.get(hall_url("team-statistics", event, 1)))
    assert "Sets inflicted 1 of 4 0 of 6" in words(client.get(hall_url("match", event, match["id"])))
    event.submit(match, event.correction(match, score=score(7, 3)))
    for page in (hall_url("statistics", event), hall_url("team-statistics", event, 1)):
        assert "Every game so far was entered as a final score" in words(client.get(page))


def test_a_forfeit_and_a_game_beyond_the_end_of_a_series_are_not_games(director):
    event = event_of(director, stages=[{**KNOCKOUT[0], "best_of": 3}]).advance()
    series = event.match_of(1)
    for number, hand in enumerate((A, B, A), 1):
        play_by_hand(event, series, [hand] * 7, game=number)
    event.submit(series, event.correction(series, game=2, hands=[A] * 7), game=2)
    event.submit(event.match_of(2), sheet(forfeit="b"))
    assert director.get(f"{event.path}/statistics/")["figures"]["games"] == 2


def test_a_private_events_statistics_are_for_its_desk_alone(event, client, stranger, desk):
    event.api.post(f"{event.path}/", {"public": False}, "PATCH")
    game = f"/matches/{event.matches()[0]['id']}/games/1"
    assert {
        stranger.send("GET", f"{at}/statistics/").status for at in (event.path, f"{event.path}/entries/1", game)
    } == {404}
    assert client.get(hall_url("statistics", event)).status_code == 404
    assert "career" not in words(desk.get(hall_url("team-statistics", event, 1)))


def test_the_number_of_queries_does_not_grow_with_the_event(director, stranger):
    def queries(teams, played):
        event = Event(director, teams, stages=rounds(played)).play_rounds(played)
        player = stranger.listing(f"/careers/?q={event.entry(1)['players'][0]['name'].replace(' ', '+')}")[0]
        with CaptureQueriesContext(connection) as made:
            for path in (
                f"{event.path}/statistics/",
                f"{event.path}/entries/1/statistics/",
                f"/careers/{player['id']}/",
            ):
                stranger.get(path)
        return len(made)

    assert queries(2, 1) == queries(8, 3)


def test_the_charts_are_drawn_to_scale():
    lines = score_chart([BySide(4, 0), BySide(4, 2), BySide(8, 2)], 7).lines
    assert lines.a == "38.0,148.0 136.0,80.0 234.0,80.0 332.0,12.0"
    assert [bar.height for bar in make_rate_chart({30: Rate(4, 4), 31: Rate(1, 4), 84: Rate(0, 1)}).bars] == [
        136,
        34,
        1.5,
    ]
