from itertools import combinations
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.events import A, B, Event, score, sheet, teams_in
from tests.support.plans import after_mending, byes, everyone_in, meetings, plan, schedule_of, sides_of
from tournaments.formats import round_robin
from tournaments.formats.groups import group_name, split_into_groups
from tournaments.formats.planning import Options


def all_pairs(group, times=1):
    return dict.fromkeys(map(frozenset, combinations(group, 2)), times)


def between(event, *teams):
    return next(match for match in event.matches() if sorted(teams_in(match)) == sorted(teams))


@settings(max_examples=30)
@given(st.integers(2, 24), st.integers(1, 3))
def test_everyone_meets_everyone_in_the_fewest_rounds(teams, times):
    rounds = sides_of(plan("round_robin", teams, meetings=times))
    assert meetings(rounds) == all_pairs(range(1, teams + 1), times)
    assert len(rounds) == times * (teams - 1 + teams % 2)
    assert list(byes(rounds).values()) == [times] * (teams * (teams % 2))


@pytest.mark.parametrize(
    ("teams", "size", "groups"),
    [
        (8, 4, [[1, 4, 5, 8], [2, 3, 6, 7]]),
        (10, 4, [[1, 6, 7], [2, 5, 8], [3, 4, 9, 10]]),
        (5, 4, [[1, 2, 3, 4, 5]]),
        (7, 3, [[1, 4, 5], [2, 3, 6, 7]]),
    ],
)
def test_seeds_are_dealt_into_groups_that_play_only_among_themselves(teams, size, groups):
    dealt = split_into_groups(range(1, teams + 1), Options(group_size=size))
    assert sorted(map(len, dealt)) == sorted(map(len, groups))
    assert [group[:2] for group in dealt] == [group[:2] for group in groups]
    assert set(meetings(sides_of(plan("round_robin", teams, group_size=size)))) == {
        pair for group in dealt for pair in all_pairs(group)
    }


def test_groups_are_named_past_z():
    assert [group_name(index) for index in (0, 25, 26, 27, 701, 702)] == ["A", "Z", "AA", "AB", "ZZ", "AAA"]


@settings(max_examples=30)
@given(st.integers(2, 12), st.integers(1, 3), st.integers(0, 4), st.integers(1, 2))
def test_after_late_entries_everyone_still_meets_everyone_and_has_the_same_byes(teams, late, played, times):
    field = range(1, teams + late + 1)
    schedule = schedule_of(sides_of(plan("round_robin", teams, meetings=times)), field, played, groups=[field])
    rounds = after_mending(schedule, round_robin.mend(schedule, Options(meetings=times), Random()))
    assert meetings(rounds) == all_pairs(field, times)
    assert all(len(everyone_in(matches)) == len(set(everyone_in(matches))) for matches in rounds)
    if late == 1:
        assert list(byes(rounds).values()) == [times] * (len(field) * (len(field) % 2))


def test_a_late_team_plays_those_that_had_byes_and_nothing_else_moves(director):
    event = Event(director, 5, stages=[{"key": "main", "format": "round_robin"}]).play_rounds(1).advance()
    before = {match["id"]: teams_in(match) for match in event.matches() if match["status"] != "bye"}
    event.enter()
    after = {match["id"]: teams_in(match) for match in event.matches()}
    assert (len(after), before.items() <= after.items()) == (15, True)
    assert [(row["wins"], row["losses"]) for row in event.finish().standings("main")] == [(5 - n, n) for n in range(6)]


def test_a_team_that_leaves_forfeits_to_those_it_has_not_played_and_can_come_back(director):
    event = Event(director, 4, stages=[{"key": "main", "format": "round_robin"}]).play_rounds(1)
    event.withdraw(1)
    assert event.finish().record(2, "main") == (3, 0, 21, 6)
    director.post(f"{event.path}/entries/1/reinstate/")
    assert event.finish().record(1, "main") == (3, 0, 21, 9)


def test_a_leagues_matches_are_all_ready_with_no_table_and_can_be_played_in_any_order(director):
    event = Event(director, 5, preset="league").advance()
    ready = event.ready()
    assert (len(ready), {(match["table"], match["best_of"]) for match in ready}) == (10, {(None, 3)})
    last = ready[-1]
    event.play(last)
    assert event.record(min(teams_in(last)), "main") == (1, 0, 14, 6)
    assert [(row["wins"], row["losses"]) for row in event.finish().standings("main")] == [(4 - n, n) for n in range(5)]


def test_a_league_match_is_scored_and_disputed_by_phone_like_any_other(director):
    event = Event(director, 4, preset="league").advance()
    match = event.ready()[-1]
    ours, theirs = event.phones(match)
    assert event.submit(match, sheet(hands=[A, A]), ours)["match"]["status"] == "playing"
    assert event.submit(match, sheet(hands=[A, B]), theirs)["match"]["status"] == "disputed"


def test_a_league_match_that_a_correction_reopens_is_in_play_again(director):
    event = Event(director, 2, preset="league").finish()
    match = between(event, 1, 2)
    flipped = score(3, 7) if match["winner"] == "a" else score(7, 3)
    assert event.submit(match, event.correction(match, game=2, score=flipped), game=2)["match"]["status"] == "playing"


def test_a_team_can_join_a_league_weeks_in(director):
    event = Event(director, 4, preset="league").advance()
    event.play(between(event, 1, 2))
    event.enter()
    assert (
        sorted(sorted(teams_in(match)) for match in event.ready()) == list(map(list, combinations(range(1, 6), 2)))[1:]
    )


@pytest.mark.both_databases
def test_the_start_of_a_league_is_taken_back_whole(director):
    event = Event(director, 4, preset="league").advance()
    director.post(f"{event.path}/take-back/")
    assert (event.status, {match["status"] for match in event.matches()}) == ("open", {"waiting"})
