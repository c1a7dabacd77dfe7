"""Real events, each played to its end. docs/formats.md has their recipes."""

from collections import Counter
from datetime import datetime, timedelta
from random import Random

import pytest

from tests.support.events import A, B, Event, rounds, score, sheet, teams_in
from tests.support.pages import hall_url, words
from tournaments.formats.presets import PRESETS
from tournaments.models import Finish, Tournament

LOSERS = {"key": "consolation", "format": "single", "from": "main", "losers_of": [1]}


def played_by(event, query=""):
    return Counter(team for match in event.matches(f"status=done&{query}") for team in teams_in(match))


@pytest.mark.both_databases
def test_groups_on_one_clock_with_level_games(director):
    groups = {"key": "groups", "format": "round_robin", "group_size": 4, "part_clock": 110, "level_games": True}
    groups |= {"tiebreaks": ["for", "wins"], "capped": True}
    final = {"key": "final", "format": "single", "from": "groups", "ranks": {"per_group": [1, 1]}}
    event = Event(director, 16, stages=[groups, final]).advance()
    clock, (one, two, *_) = event.floor()["clock"], event.ready()
    event.submit(one, sheet(score=score(8, 2)))
    event.submit(two, sheet(hands=[A, B], ended="clock", confirmed=True), event.phones(two)[0])
    assert ([it["table"] for it in event.matches("round=2&status=ready")], event.floor()["clock"]) == (
        ["1", "2"],
        clock,
    )
    assert [event.record(team, "groups") for team in teams_in(one) + teams_in(two)] == [
        (1, 0, 7, 2),
        (0, 1, 2, 7),
        (0, 0, 1, 1),
        (0, 0, 1, 1),
    ]
    assert (event.match(two)["status"], event.match(two)["winner"]) == ("done", None)
    assert director.get(f"{event.path}/statistics/")["figures"]["games"] == 2
    later = event.do("extra-time", {"minutes": 5})["clock"]["ends_at"]
    assert datetime.fromisoformat(later) - datetime.fromisoformat(clock["ends_at"]) == timedelta(minutes=5)
    event.play_ready()
    event.do("finish")
    assert event.advance().offer(event.ready()[0], sheet(score=score(3, 3), ended="clock")).refusal == (
        400,
        "impossible",
    )
    assert len(played_by(event.finish(), "stage=final")) == 4


@pytest.mark.parametrize("lengths", [{"best_of": 3, "best_of_first": [5]}, {"best_of_first": [5, 3]}])
@pytest.mark.parametrize(("teams", "expected"), [(2, [5]), (6, [5, 3, 3])])
def test_best_of_five_in_round_one_and_three_after(director, teams, expected, lengths):
    event = Event(director, teams, stages=[{"key": "main", "format": "single", **lengths}]).finish()
    assert sorted({(match["round"], len(match["games"]) * 2 - 1) for match in event.matches("status=done")}) == list(
        enumerate(expected, 1)
    )


@pytest.mark.parametrize("teams", [4, 5, 6, 11])
def test_everyone_gets_two_matches(director, teams):
    random, event = Random(teams), Event(director, teams, preset="two-matches").advance()
    while event.status != "finished":
        assert event.play_ready(lambda _: random.choice("ab"))
    first = {}
    for match in event.matches("stage=main&status=done"):
        for side in "ab":
            first.setdefault(match[side]["entries"][0], side == match["winner"])
    consolation = event.standings("consolation")
    assert {row["entry"] for row in consolation} == {team for team, won in first.items() if not won}
    assert (len(played_by(event)), min(played_by(event).values())) == (teams, 2)
    assert [row["rank"] for row in consolation][:2] == [1, 2]
    assert Finish.objects.filter(place=1).first().entry.number == event.order("main")[0]


def test_the_consolation_starts_early_and_follows_a_correction(director):
    event = Event(director, 8, preset="two-matches").advance()
    first, second = event.ready()[:2]
    for match in (first, second):
        event.play(match)
    assert teams_in(*event.matches("stage=consolation&status=ready")) == [8, 5]
    assert event.reverse(first).refusal == (409, "affects_later_play")
    event.reverse(first, later="keep")
    assert (teams_in(event.match_of(8)), teams_in(event.match_of(1))) == ([8, 5], [1, 4])
    event.reverse(first, later="replay")
    event.reverse(first, later="replay")
    assert (teams_in(event.match_of(8)), teams_in(event.match_of(1))) == ([8, 4], [1, 5])
    assert sorted(event.order("consolation")) == [1, 5]


def test_a_win_by_forfeit_is_not_a_first_match(director):
    event = Event(director, 4, preset="two-matches").advance()
    event.submit(event.match_of(1), sheet(forfeit="b"))
    event.finish(lambda match: "b")
    assert sorted(event.order("consolation")) == [1, 2]


@pytest.mark.parametrize(("teams", "leaving", "sizes"), [(41, 0, [14, 14, 13]), (14, 4, [4, 3, 3])])
def test_flights_take_a_third_each_of_those_who_came(director, teams, leaving, sizes):
    stages = [{**PRESETS["flights"].stages[0], "rounds": 1}, *PRESETS["flights"].stages[1:]]
    event = Event(director, teams, stages=stages).play_rounds(1)
    for number in range(1, leaving + 1):
        event.withdraw(number)
    order = event.advance().order()
    assert [event.order(f"flight-{it}") for it in "abc"] == [
        order[sum(sizes[:at]) : sum(sizes[: at + 1])] for at in range(3)
    ]


@pytest.mark.parametrize("hall", [None, 12])
@pytest.mark.parametrize(("front", "back", "expected"), [([1, 2], [11, 12], {1, 2}), (None, [1, 2], {3, 4})])
def test_each_bracket_keeps_to_its_own_room(director, hall, front, back, expected):
    stages = rounds(1, cut=6)
    stages[1]["tables"], stages[2]["tables"] = front, back
    event = Event(director, 12, stages=stages, tables=hall).finish()
    used = [{int(match["table"]) for match in event.matches(f"stage={it['key']}&status=done")} for it in stages]
    assert used == [{1, 2, 3, 4, 5, 6}, expected, set(back)]


@pytest.mark.parametrize(
    ("stages", "reason"),
    [
        ([{"key": "main", "format": "double"}, LOSERS], "Losers can come only from a main single-elimination"),
        ([{"key": "main", "format": "single"}, {**LOSERS, "format": "swiss", "rounds": 2}], "can only play a bracket"),
        ([{"key": "main", "format": "single"}, {**LOSERS, "losers_of": [2]}], "“losers_of” must be [1]"),
        ([{"key": "main", "format": "single"}, LOSERS, {**LOSERS, "key": "again"}], "a team can only play in one"),
        ([{"key": "main", "format": "single", "level_games": True}], "has no “level_games”"),
        ([{"key": "main", "format": "round_robin", "level_games": True, "best_of": 3}], "only single games"),
        ([{"key": "main", "format": "round_robin", "clock": 30, "part_clock": 90}], "and not both"),
        ([{"key": "main", "format": "single", "tables": [9, 12]}], "tables 9 to 12, but the hall has only 10"),
        (
            [
                *rounds(1),
                *(
                    {"key": f"f{of}", "format": "single", "from": "qualifying", "ranks": {"share": [2, 2], "of": of}}
                    for of in (2, 3)
                ),
            ],
            "overlap",
        ),
    ],
)
def test_a_plan_that_cannot_work_is_refused_at_set_up(director, stages, reason):
    reply = director.attempt("/tournaments/", {"name": "Open", "stages": stages, "tables": 10})
    assert (reason in reply.json["detail"], Tournament.objects.count()) == (True, 0), reply.body


def test_rates_are_over_matches_really_played(director):
    ranking = {"tiebreaks": ["win_rate", "for_a_game", "against_a_game", "opponents_win_rate"]}
    event = Event(director, 5, stages=[{"key": "main", "format": "round_robin", **ranking}])
    event.advance()
    (bye,) = teams_in(*event.matches("round=1&status=bye"))
    played, forfeited = event.ready()
    event.submit(played, sheet(score=score(7, 6)))
    event.submit(forfeited, sheet(forfeit="b"))
    assert event.order("main")[:2] == teams_in(played)
    assert [row["why"] for row in event.standings("main")][:2] == ["", "more marks for per game, 6 to 0"]
    assert event.record(bye, "main") == (1, 0, 7, 4)


def test_the_events_own_words_are_shown_as_text(director, client):
    event = Event(director, 0)
    own = {"own_rules": "1. No <b>nello</b>.\n2. Be kind.", "about": "For the <fire> station.", "venue": "KC Hall"}
    assert director.post(f"{event.path}/", {**own, "starts_at": "2031-03-01T15:00Z"}, "PATCH").items() >= own.items()
    event.do("sign-up", {"open": True}, "PATCH")
    for page in ("tables", "rules", "sign-up"):
        shown = words(client.get(hall_url(page, event)))
        assert "Saturday, March 1, 2031, 9:00 a.m. · KC Hall For the <fire> station." in shown
        assert ("1. No <b>nello</b>. 2. Be kind." in shown) == (page != "tables")
