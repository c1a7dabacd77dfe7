import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.plans import by_lot, loser, plan, play_out, played
from tournaments.formats import single_elimination
from tournaments.formats.planning import Options

fields = st.integers(2, 70)


def test_the_first_round_of_sixteen_from_top_to_bottom():
    pairs = [tuple(feed.number for feed in match.feeds) for match in plan("single", 16)[0].matches]
    assert pairs == [(1, 16), (8, 9), (4, 13), (5, 12), (2, 15), (7, 10), (3, 14), (6, 11)]


@settings(max_examples=30)
@given(fields)
def test_if_favourites_win_seeds_add_up_to_one_more_than_the_places_left(teams):
    schedule, _ = play_out("single", teams)
    for each in schedule.rounds:
        assert {sum(match.entries) for match in each.meetings if all(match.sides)} == {2 * len(each.meetings) + 1}


@settings(max_examples=30)
@given(fields)
def test_byes_fill_the_field_to_a_power_of_two_and_go_to_the_top_seeds(teams):
    first = play_out("single", teams)[0].rounds[0].meetings
    size = 2 * len(first)
    assert size.bit_count() == 1
    assert size // 2 < teams <= size
    assert sorted(match.entries[0] for match in first if not all(match.sides)) == list(range(1, size - teams + 1))


@pytest.mark.parametrize("teams", range(2, 71))
def test_every_field_finishes_in_one_match_fewer_than_it_has_teams(teams):
    schedule, _ = play_out("single", teams, by_lot(teams))
    assert all(match.is_over for match in schedule.meetings)
    assert len(played(schedule)) == len({loser(match) for match in played(schedule)}) == teams - 1


@settings(max_examples=30)
@given(fields, st.integers(), st.booleans())
def test_places_are_shared_and_not_dense(teams, seed, third_place):
    schedule, planned = play_out("single", teams, by_lot(seed), third_place=third_place)
    places = {}
    for match in played(schedule):
        places[loser(match)] = planned[match.number].loser_place
        places[match.sides[match.winner][0]] = planned[match.number].winner_place
    shared = [1, 2, 3, 4 if third_place else 3, *(size + 1 for size in (4, 8, 16, 32, 64) for _ in range(size))]
    assert sorted(places.values()) == shared[:teams]


def test_series_lengths_count_back_from_the_final_and_third_place_is_as_long_as_it():
    rounds = plan("single", 16, best_of=(5, 3, 1), third_place=True)
    assert [(each.name, [match.best_of for match in each.matches]) for each in rounds] == [
        ("Round of 16", [1] * 8),
        ("Quarter-finals", [1] * 4),
        ("Semi-finals", [3, 3]),
        ("Final", [5, 5]),
    ]


@pytest.mark.parametrize(
    ("best_of", "words"),
    [
        ((1,), ""),
        ((3,), ", best of 3"),
        ((3, 3, 1), ", best of 3 from the semi-finals"),
        ((5, 3, 3, 1), ", best of 3 from the quarter-finals and best of 5 in the final"),
        ((5, 3), ", best of 3 and best of 5 in the final"),
    ],
)
def test_series_lengths_are_read_back(best_of, words):
    assert single_elimination.describe(16, Options(best_of=best_of)) == f"play a single-elimination bracket{words}"


def test_a_bracket_is_named_and_described_by_the_rounds_that_it_has():
    names = [plan("single", teams)[0].name for teams in (5, 83, 96)]
    assert names == ["Quarter-finals", "First round", "Round of 128"]
    assert [single_elimination.describe(teams, Options(best_of=(3, 3, 1))) for teams in (2, 5)] == [
        "play a single-elimination bracket, best of 3",
        "play a single-elimination bracket, best of 3 from the semi-finals",
    ]
