from collections import Counter
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.plans import after_mending, byes, everyone_in, meetings, plan, schedule_of, sides_of
from tournaments.formats import random_draw
from tournaments.formats.apart import keep_towns_apart
from tournaments.formats.mending import mend_round
from tournaments.formats.planning import Options


def mended(rounds, field, played=0, **details):
    schedule = schedule_of(rounds, field, played, **details)
    return after_mending(schedule, random_draw.mend(schedule, Options(), Random(1)))


@settings(max_examples=30)
@given(st.integers(2, 60), st.integers(1, 12), st.integers())
def test_everyone_is_in_every_round_with_no_rematch_and_no_second_bye(teams, asked, seed):
    rounds = sides_of(plan("random", teams, seed, rounds=asked))
    assert len(rounds) == min(asked, teams - 1 + teams % 2)
    assert all(everyone_in(matches) == list(range(1, teams + 1)) for matches in rounds)
    assert set(meetings(rounds).values()) == {1}
    assert list(byes(rounds).values()) == [1] * (len(rounds) * (teams % 2))


def test_five_teams_over_five_rounds_have_one_bye_each():
    assert byes(sides_of(plan("random", 5, rounds=5))) == dict.fromkeys(range(1, 6), 1)


def test_another_seed_gives_another_draw():
    assert meetings(sides_of(plan("random", 20, 1, rounds=5))) != meetings(sides_of(plan("random", 20, 2, rounds=5)))


@settings(max_examples=30)
@given(st.integers(3, 30).map(lambda half: 2 * half + 1), st.integers())
def test_a_late_team_takes_every_bye_and_moves_nobody(teams, seed):
    before = sides_of(plan("random", teams, seed, rounds=5))
    after = mended(before, range(1, teams + 2))
    assert set(meetings(after)) == set(meetings(before)) | {frozenset((team, teams + 1)) for team in byes(before)}


@settings(max_examples=30)
@given(st.integers(12, 60), st.integers(), st.integers(0, 4))
def test_a_withdrawal_makes_no_rematch_or_second_bye_and_moves_few(teams, seed, played):
    before = sides_of(plan("random", teams, seed, rounds=5))
    after = mended(before, range(1, teams + 1), played, withdrawn=frozenset({1}))
    assert after[:played] == before[:played]
    assert all(everyone_in(matches) == list(range(2, teams + 1)) for matches in after[played:])
    assert set(meetings(after).values()) == {1}
    assert set(byes(after).values()) <= {1}
    assert all(len(meetings([new]) - meetings([old])) <= 2 for old, new in zip(before, after, strict=True))


def test_the_last_two_teams_have_byes_sooner_than_a_rematch():
    assert sorted(mend_round([], [1, 2], {frozenset((1, 2))}, {}, Random(1))) == [(1, None), (2, None)]


def same_town(rounds, towns):
    return sum(len({towns[team] for team in pair}) == 1 for pair in meetings(rounds))


@pytest.mark.parametrize("sizes", [(5, 4, 3), (20, 9, 8, 4, 4), (60, 30, 20, 20, 17)])
@pytest.mark.parametrize("seed", range(3))
def test_towns_are_kept_apart_with_no_rematch_and_the_same_byes(sizes, seed):
    towns = dict(enumerate((frozenset({str(town)}) for town, size in enumerate(sizes) for _ in range(size)), 1))
    drawn = plan("random", len(towns), seed, rounds=4)
    parted = sides_of(keep_towns_apart(drawn, towns, Random(seed)))
    assert same_town(sides_of(drawn), towns) > 0 == same_town(parted, towns)
    assert set(meetings(parted).values()) == {1}
    assert byes(parted) == byes(sides_of(drawn))
    assert all(everyone_in(matches) == list(towns) for matches in parted)


def test_a_town_with_most_of_the_field_meets_itself_as_little_as_it_can():
    towns = {team: frozenset({"Shiner" if team <= 14 else str(team)}) for team in range(1, 21)}
    parted = sides_of(keep_towns_apart(plan("random", 20, rounds=3), towns, Random(1)))
    assert Counter(same_town([matches], towns) for matches in parted) == {4: 3}


def test_mending_splits_a_pair_sooner_than_put_neighbours_together():
    towns = {1: frozenset({"shiner"}), 2: frozenset({"shiner", "cuero"})}
    pairs = mend_round([(3, 4)], [1, 2], set(), {}, Random(1), towns)
    assert sorted(min(pair) for pair in pairs) == [1, 2]
