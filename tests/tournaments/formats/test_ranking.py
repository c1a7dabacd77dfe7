"""A stage's own tiebreaks and credits, and ranking across groups."""

import pytest

from scoring.ranking import TIEBREAKS, Record, Result, rank
from scoring.wording import TIEBREAK_NAMES, TIEBREAK_REASONS
from tests.support.events import Event, score, sheet, teams_in
from tournaments.formats.apart import keep_groups_apart
from tournaments.formats.single_elimination import seed_order
from tournaments.models import Stage
from tournaments.queries.standings import standings


def all_play_all(director, teams, *later, **options):
    return Event(director, teams, stages=[{"key": "main", "format": "round_robin", **options}, *later])


def knockout(ranks):
    return {"key": "knockout", "format": "single", "from": "main", "ranks": ranks}


def play_all(event, scores=()):
    """The lower number wins 7–3, unless `scores` holds the pair."""
    scores = dict(scores)
    while any(match["status"] == "waiting" for match in event.matches()) or not event.matches():
        for match in event.advance().ready():
            a, b = teams_in(match)
            final = scores.get((a, b)) or scores.get((b, a), ())[::-1] or ((7, 3) if a < b else (3, 7))
            event.submit(match, sheet(score=score(*final)))
    return event


def order(event):
    return [row["entry"] for row in event.standings("main")]


# 1 and 2 win twice and 3 and 4 once. 2 has more marks than 1, which beat it; 4 has more than 3, which beat it.
CLOSE = {(1, 2): (7, 6), (1, 3): (7, 6), (1, 4): (0, 7), (2, 3): (7, 0), (2, 4): (7, 6), (3, 4): (7, 6)}


@pytest.mark.parametrize(
    ("tiebreaks", "expected"),
    [
        (None, [2, 1, 4, 3]),
        (["wins", "head_to_head"], [1, 2, 3, 4]),
        (["for"], [2, 4, 1, 3]),
        (["difference"], [2, 4, 1, 3]),
        (["against"], [2, 4, 1, 3]),
        (["opponents_wins", "for"], [4, 3, 2, 1]),
    ],
)
def test_teams_are_ranked_by_the_stages_own_list(director, tiebreaks, expected):
    assert order(play_all(all_play_all(director, 4, tiebreaks=tiebreaks), CLOSE)) == expected


@pytest.mark.parametrize(("capped", "marks"), [(False, 9), (True, 7)])
def test_marks_above_the_target_count_unless_they_are_capped(director, capped, marks):
    event = play_all(all_play_all(director, 2, capped=capped), {(1, 2): (9, 4)})
    assert (event.record(1, "main"), event.record(2, "main")) == ((1, 0, marks, 4), (0, 1, 4, marks))


def test_each_game_of_a_series_is_capped_by_itself(director):
    event = all_play_all(director, 2, capped=True, best_of=3).advance()
    (match,) = event.ready()
    for game, final in enumerate([(9, 2), (5, 8), (7, 6)], start=1):
        event.submit(match, sheet(score=score(*final)), game=game)
    assert event.record(teams_in(match)[0], "main") == (1, 0, 19, 15)


@pytest.mark.parametrize(
    ("bye", "record"), [(None, (3, 0, 21, 10)), ([7, 0], (3, 0, 21, 6)), ("nothing", (2, 0, 14, 6))]
)
def test_a_bye_counts_as_the_stage_says(director, bye, record):
    assert all_play_all(director, 3, bye=bye).finish().record(1, "main") == record


def test_a_forfeit_counts_as_the_stage_says(director):
    event = all_play_all(director, 2, forfeit=[7, 5]).advance()
    (match,) = event.ready()
    event.submit(match, sheet(forfeit="b"))
    assert [event.record(team, "main") for team in teams_in(match)] == [(1, 0, 7, 5), (0, 1, 5, 7)]


def test_group_winners_are_ranked_first_whatever_a_runner_up_scored(director):
    event = play_all(all_play_all(director, 8, group_size=4), {(2, 7): (0, 7), (1, 4): (7, 6), (4, 8): (9, 0)})
    rows = [(row["entry"], row["group"], row["group_rank"]) for row in event.standings("main")]
    assert rows[:4] == [(1, "A", 1), (3, "B", 1), (4, "A", 2), (2, "B", 2)]


def test_groups_of_different_sizes_are_compared_match_for_match_without_byes(director):
    """Team 1 concedes 6 in two matches and team 2 concedes 8 in three, which is fewer for each."""
    play_all(all_play_all(director, 7, group_size=4), {(2, 7): (7, 2)})
    first, second, *_ = standings(Stage.objects.get()).rows
    assert (first.team.number, second.team.number, first.why) == (2, 1, "fewest marks against, match for match")


def test_a_group_winner_meets_another_groups_runner_up(director):
    event = play_all(Event(director, 16, preset="groups")).advance()
    finish = {row["entry"]: (row["group"], row["group_rank"]) for row in event.standings("groups")}
    matches = [[finish[team] for team in teams_in(match)] for match in event.ready()]
    assert [(a[1], b[1], a[0] != b[0]) for a, b in matches] == [(1, 2, True)] * 4


@pytest.mark.parametrize("groups", [2, 3, 4, 5, 8, 13, 32])
@pytest.mark.parametrize("shift", [0, 1])
def test_two_from_a_group_are_kept_in_opposite_halves(groups, shift):
    finishes = {team: (str((team + shift * (team >= groups)) % groups), team // groups) for team in range(2 * groups)}
    seeded = keep_groups_apart(list(finishes), finishes)
    lines = seed_order(1 << (2 * groups - 1).bit_length())
    top_half = [finishes[seeded[seed - 1]][0] for seed in lines[: len(lines) // 2] if seed <= len(seeded)]
    assert seeded[:groups] == list(range(groups))
    assert len(top_half) == len(set(top_half)) == groups


def test_a_tie_within_a_group_and_then_one_across_groups_each_take_a_ruling(director):
    circle = {(1, 4): (7, 5), (4, 5): (7, 5), (5, 1): (7, 5), (2, 3): (7, 5), (3, 6): (7, 5), (6, 2): (7, 5)}
    event = play_all(all_play_all(director, 6, knockout([1, 3]), group_size=3), circle)
    for ruling in ([5, 4, 1], [6, 3, 2], [3, 4]):
        refusal = director.attempt(f"{event.path}/advance/")
        assert (refusal.refusal, sorted(refusal.json["entries"])) == ((409, "tie_at_cut"), sorted(ruling))
        director.post(f"{event.path}/stages/main/ruling/", {"order": ruling})
    director.post(f"{event.path}/advance/")
    assert sorted(row["entry"] for row in event.standings("knockout")) == [3, 5, 6]


def test_a_team_is_through_only_when_it_is_sure_of_its_place_in_its_group(director):
    event = all_play_all(director, 8, knockout({"per_group": [1, 1]}), group_size=4)
    through = []
    for _ in range(3):
        event.play_rounds(1)
        through.append(sorted(row.team.number for row in standings(Stage.objects.first()).rows if row.is_through))
    assert through == [[], [], [1, 2]]


def test_a_late_team_joins_the_smallest_group(director):
    event = all_play_all(director, 7, group_size=4).advance()
    event.enter()
    rows = event.finish().standings("main")
    assert [(row["group"], row["wins"] + row["losses"]) for row in rows if row["entry"] == 8] == [("A", 3)]


def test_every_tiebreak_has_its_words():
    assert set(TIEBREAKS) == set(TIEBREAK_NAMES) == set(TIEBREAK_REASONS) - {"cut"}


def test_a_bye_stands_for_an_average_opponent():
    """1 met opponents with two wins, and sat out once. 2 met the same, and one more with a single win."""
    won = Result(True, 7, 3)
    field = [Record(3, (won,) * 2), Record(4, (won,))]
    rested = Record(1, (Result(True, 7, 3, (3,)), won), byes=1)
    played = Record(2, (Result(True, 7, 3, (3,)), Result(True, 7, 3, (4,))))
    first, _ = rank([played, rested], ["wins", "opponents_wins"], [*field, played, rested])
    assert (first.record.entry, first.ahead_on, first.figures) == (1, "opponents_wins", (4, 3))
