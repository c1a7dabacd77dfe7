from itertools import permutations, product

from hypothesis import given, settings
from hypothesis import strategies as st

from scoring.certainty import worst_ranks
from scoring.ranking import USUAL_TIEBREAKS, Record, Result, rank

TEAMS = range(5)
PAIRS = [pair for pair in permutations(TEAMS, 2) if pair[0] < pair[1]]
EXTREMES = [(11, 0), (7, 6), (1, 0), (0, 1), (6, 7), (0, 11)]


def records(games, to_come=()):
    results = {team: [] for team in TEAMS}
    for (one, other), (ours, theirs) in games:
        results[one].append(Result(ours > theirs, ours, theirs, (other,)))
        results[other].append(Result(theirs > ours, theirs, ours, (one,)))
    return [
        Record(team, tuple(results[team]), lot=team, to_play=sum(team in pair for pair in to_come)) for team in TEAMS
    ]


@settings(max_examples=60)
@given(
    st.permutations(PAIRS),
    st.lists(st.sampled_from(EXTREMES), min_size=8, max_size=10),
    st.permutations(["wins", "for", "against", "difference", "head_to_head", "opponents_wins"]),
)
def test_no_way_that_the_games_can_go_puts_a_team_below_its_worst_rank(pairs, scores, tiebreaks):
    played, to_come = list(zip(pairs, scores, strict=False)), pairs[len(scores) :]
    worst = worst_ranks(records(played, to_come), tiebreaks)
    for outcome in product(EXTREMES, repeat=len(to_come)):
        final = rank(records([*played, *zip(to_come, outcome, strict=True)]), tiebreaks)
        assert all(place <= worst[each.record.entry] for place, each in enumerate(final, 1))


def test_a_team_that_nobody_can_catch_is_sure_of_first_place():
    played = [((0, other), (7, 0)) for other in (1, 2, 3, 4)]
    assert worst_ranks(records(played, [(1, 2), (3, 4)]), USUAL_TIEBREAKS) == {0: 1, 1: 5, 2: 5, 3: 5, 4: 5}
