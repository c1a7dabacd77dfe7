from collections import Counter
from itertools import combinations, product

import pytest

from tests.support.events import Event, teams_in
from tests.support.plans import byes, everyone_in, plan, sides_of
from tournaments.formats.whist import STARTERS


def partners(rounds):
    return Counter(frozenset(side) for each in rounds for sides in each if sides.b for side in sides)


def opponents(rounds):
    return Counter(frozenset(pair) for each in rounds for sides in each for pair in product(*sides))


def mixer(rounds, *later):
    return [{"key": "main", "format": "rotating", "rounds": rounds}, *later]


def test_there_is_a_perfect_rotation_for_every_field_that_has_one_up_to_29():
    assert list(STARTERS) == [players for players in range(4, 30) if players % 4 < 2]


@pytest.mark.parametrize("players", STARTERS)
def test_a_full_rotation_partners_each_pair_once_and_opposes_them_twice(players):
    rounds = sides_of(plan("rotating", players, rounds=players - 1 + players % 2))
    pairs = list(map(frozenset, combinations(range(1, players + 1), 2)))
    assert partners(rounds) == dict.fromkeys(pairs, 1)
    assert opponents(rounds) == dict.fromkeys(pairs, 2)


@pytest.mark.parametrize(("players", "asked"), [(6, 7), (7, 7), (10, 10), (11, 8), (13, 9), (14, 7), (19, 7), (35, 9)])
def test_any_other_field_repeats_no_partner_and_shares_sit_outs_evenly_all_the_way(players, asked):
    rounds = sides_of(plan("rotating", players, rounds=asked))
    assert set(partners(rounds).values()) == {1}
    assert all(everyone_in(matches) == list(range(1, players + 1)) for matches in rounds)
    for played in range(1, asked + 1):
        sat_out = [byes(rounds[:played])[player] for player in range(1, players + 1)]
        assert max(sat_out) - min(sat_out) <= 1


@pytest.mark.parametrize(("players", "asked"), [(12, 3), (16, 4), (23, 7), (150, 7)])
def test_a_short_mixer_repeats_no_opponent_either(players, asked):
    assert set(opponents(sides_of(plan("rotating", players, rounds=asked))).values()) == {1}


@pytest.mark.parametrize(("players", "rounds"), [(4, 3), (9, 9), (10, 5), (12, 7)])
def test_with_no_number_of_rounds_everyone_plays_as_many_games(players, rounds):
    assert len(plan("rotating", players)) == rounds


def test_an_entry_is_one_player_and_the_draw_needs_four(director):
    event = Event(director, 3, preset="mixer")
    couple = {"players": [{"name": "Ada Novak"}, {"name": "Boyd Novak"}]}
    assert director.attempt(f"{event.path}/entries/", couple).refusal == (400, "wrong_players")
    assert director.attempt(f"{event.path}/advance/").json["detail"] == (
        "Enter at least four players before making the draw."
    )


def test_sitting_out_counts_as_a_bye(director):
    event = Event(director, 6, stages=mixer(3)).play_rounds(1)
    resting = [teams_in(match)[0] for match in event.matches("round=1&status=bye")]
    assert [event.record(player, "main") for player in resting] == [(1, 0, 7, 4)] * 2


def test_a_late_player_makes_up_a_table_with_three_who_were_sitting_out(director):
    event = Event(director, 7, stages=mixer(3)).advance()
    director.post(f"{event.path}/entries/", {"players": [{"name": "Zed Late"}]})
    assert sorted(player for match in event.ready() for player in teams_in(match)) == list(range(1, 9))
    assert {row["wins"] + row["losses"] for row in event.finish().standings("main")} == {3}
    assert {match["status"] for match in event.matches()} == {"done"}


def test_the_rounds_to_come_are_seated_again_when_a_player_leaves(director):
    event = Event(director, 12, stages=mixer(4)).play_rounds(1)
    event.withdraw(5)
    matches = event.finish().matches()
    assert sum(5 in teams_in(match) or "Bye" in match["a"]["name"] for match in matches) == 1
    pairs = [frozenset(match[side]["entries"]) for match in matches if match["status"] == "done" for side in "ab"]
    assert len(pairs) == len(set(pairs)) == 2 * (3 + 3 * 2)
    assert set(Counter(teams_in(match)[0] for match in matches if match["status"] == "bye").values()) == {1}


def test_the_top_players_pair_off_for_a_playoff_and_share_their_places(director):
    playoff = {"key": "playoff", "format": "single", "from": "main", "ranks": [1, 8]}
    event = Event(director, 10, stages=mixer(3, playoff)).play_rounds(3).advance()
    rank = {row["entry"]: row["rank"] for row in event.standings("main")}
    assert [[rank[player] for player in teams_in(match)] for match in event.ready()] == [[1, 8, 4, 5], [2, 7, 3, 6]]
    assert [row["rank"] for row in event.finish().standings("playoff")] == [1, 1, 2, 2, 3, 3, 3, 3]
