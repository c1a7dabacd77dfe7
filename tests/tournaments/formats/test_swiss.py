from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.events import Event, score, teams_in
from tests.support.plans import by_lot, byes, meetings, play_out, rounds_of
from tournaments.formats.matching import LAST_RESORT, WINDOW, cheapest_pairs
from tournaments.models import Tournament
from tournaments.queries.floor import rematches
from tournaments.queries.standings import standings


def swiss(rounds, **more):
    return [{"key": "main", "format": "swiss", "rounds": rounds, **more}]


def every_pairing(teams):
    if not teams:
        yield []
    for other in teams[1:]:
        for rest in every_pairing([team for team in teams[1:] if team != other]):
            yield [frozenset({teams[0], other} - {None}), *rest]


@settings(max_examples=30)
@given(st.integers(3, 9), st.integers())
def test_a_rematch_happens_only_where_no_pairing_avoids_both_it_and_an_early_second_bye(teams, seed):
    rounds = rounds_of(play_out("swiss", teams, by_lot(seed), seed, rounds=9)[0])
    for index, matches in enumerate(rounds):
        used = {frozenset(sides.a + sides.b) for earlier in rounds[:index] for sides in earlier}
        is_avoidable = any(map(used.isdisjoint, every_pairing([*range(1, teams + 1), *[None] * (teams % 2)])))
        assert used.isdisjoint(meetings([matches])) == is_avoidable
    assert set(byes(rounds).values()) <= {1}


@pytest.mark.parametrize("seed", range(10))
def test_five_teams_over_five_rounds_have_one_bye_each(seed):
    assert byes(rounds_of(play_out("swiss", 5, by_lot(seed), seed, rounds=5)[0])) == dict.fromkeys(range(1, 6), 1)


@pytest.mark.parametrize("teams", [16, 32, 128])
def test_teams_with_the_same_record_meet(teams):
    schedule, _ = play_out("swiss", teams, by_lot(teams), rounds=4)
    wins = Counter()
    for each in schedule.rounds:
        assert all(wins[match.sides.a] == wins[match.sides.b] for match in each.meetings)
        wins.update(match.sides[match.winner] for match in each.meetings)


def test_the_bye_goes_to_a_team_with_the_worst_record():
    schedule, _ = play_out("swiss", 21, by_lot(1), rounds=3)
    winners = {match.sides[match.winner][0] for each in schedule.rounds[:2] for match in each.meetings}
    assert winners.isdisjoint(byes(rounds_of(schedule)[2:]))


def test_the_window_widens_for_a_team_that_has_met_all_its_neighbours():
    last = 2 * WINDOW - 1
    pairs = cheapest_pairs(range(last + 1), lambda one, other: LAST_RESORT * (one == 0 and other != last))
    assert pairs[0] == (0, last)


def test_the_desk_is_told_of_a_rematch_that_cannot_be_avoided(director):
    """Whoever is drawn, swaps make the first three rounds leave two triangles, which cannot be paired off."""
    event = Event(director, 6, stages=swiss(5))
    for turn in range(3):
        event.advance()
        for team in (1, 2, 3):
            wanted = 4 + (team + turn) % 3
            (opponent,) = next({*teams_in(each)} - {team} for each in event.ready() if team in teams_in(each))
            if opponent != wanted:
                director.post(f"{event.path}/stages/main/rounds/{turn + 1}/swap/", {"entries": [opponent, wanted]})
        event.play_ready()
    event.advance()
    assert len(rematches(Tournament.objects.get())) == 1


def test_nobody_is_through_while_rounds_are_still_to_be_drawn(director):
    cut = {"key": "final", "format": "single", "from": "main", "ranks": [1, 4]}
    Event(director, 8, stages=[*swiss(3), cut]).play_rounds(1)
    table = standings(Tournament.objects.get().stages.first())
    assert (table.games_out, {row.record.to_play for row in table.rows}) == (8, {2})
    assert not any(row.is_through for row in table.rows)


def test_a_round_that_is_taken_back_is_drawn_again_from_the_corrected_results(director):
    event = Event(director, 4, stages=swiss(3)).play_rounds(1).advance()
    assert sorted(map(sorted, map(teams_in, event.ready()))) == [[1, 2], [3, 4]]
    director.post(f"{event.path}/take-back/")
    assert event.matches("round=2") == []
    first = event.matches("round=1")[0]
    event.submit(first, event.correction(first, score=score(3, 7)))
    assert sorted(map(sorted, map(teams_in, event.advance().ready()))) == [[1, 4], [2, 3]]


def test_a_round_cannot_start_early_as_it_has_no_pairings_yet(director):
    event = Event(director, 4, stages=swiss(3)).advance()
    assert director.attempt(f"{event.path}/advance/", {"anyway": True}).refusal == (409, "tables_out")


def test_a_late_team_joins_the_next_draw_and_one_that_left_does_not(director):
    event = Event(director, 6, stages=swiss(3)).play_rounds(1)
    event.enter()
    event.withdraw(2)
    assert sorted(team for match in event.advance().ready() for team in teams_in(match)) == [1, 3, 4, 5, 6, 7]


@pytest.mark.parametrize(("teams", "rounds"), [(5, 5), (6, 5), (6, 4), (7, 7), (8, 7), (10, 9), (13, 12)])
def test_a_field_that_plays_nearly_everyone_is_never_left_with_a_rematch(teams, rounds):
    for seed in range(12 if teams < 10 else 3):
        schedule, _ = play_out("swiss", teams, by_lot(seed), seed, rounds=rounds)
        drawn = rounds_of(schedule)
        assert (len(drawn), set(meetings(drawn).values()), set(byes(drawn).values()) - {1}) == (rounds, {1}, set())
