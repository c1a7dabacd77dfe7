import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.support.events import Event, rounds, score, sheet, teams_in
from tournaments.models import Stage, Tournament
from tournaments.queries.standings import standings
from tournaments.queries.standings.shared import shared_standings


def circle(director, seed=1):
    """1 beats 2, 2 beats 3 and 3 beats 1, all 7–5, with two going through."""
    event = Event(director, teams=3, stages=rounds(3, cut=2), seed=seed)
    for _ in range(3):
        (match,) = event.advance().ready()
        a, b = teams_in(match)
        event.submit(match, sheet(score=score(7, 5) if b == a % 3 + 1 else score(5, 7)))
    return event


def rule(event, *order):
    return event.attempt("stages/qualifying/ruling", {"order": order, "reason": "Drew dominoes"})


def test_a_true_tie_shares_a_rank_and_stops_the_cut(director):
    event = circle(director)
    assert [row["rank"] for row in event.standings()] == [1, 1, 1]
    reply = event.attempt("advance")
    assert (reply.refusal, sorted(reply.json["entries"])) == ((409, "tie_at_cut"), [1, 2, 3])


def test_a_ruling_settles_it_and_is_recorded(director):
    event = circle(director)
    assert rule(event, 3, 1).status == 200
    assert event.attempt("advance").status == 200
    assert [(row["entry"], row["why"]) for row in event.standings()] == [
        (3, "the director’s ruling"),
        (1, "the director’s ruling"),
        (2, ""),
    ]
    line = director.listing(f"{event.path}/history/")[1]
    assert (line["summary"], line["reason"]) == (
        "Ruled on the tie of teams 1, 2 and 3: first Janak & Blaha, then Lozano & Pohl",
        "Drew dominoes",
    )


def test_a_ruling_that_leaves_the_cut_inside_a_tie_still_stops_it(director):
    event = circle(director)
    rule(event, 2)
    assert sorted(event.attempt("advance").json["entries"]) == [1, 3]


def test_only_level_teams_can_be_ruled_on(director):
    event = Event(director, teams=4, stages=rounds(3)).play_rounds(3)
    assert rule(event, 2, 1).refusal == (409, "not_tied")


def test_lots_follow_the_seed_and_never_the_order_of_entry(director):
    assert {circle(director, seed).advance().order()[-1] for seed in range(8)} == {1, 2, 3}


def test_each_tie_says_why_it_fell_as_it_did(director):
    event = Event(director, teams=6, stages=rounds(1)).advance()
    for match, typed in zip(event.ready(), (score(8, 5), score(7, 2), score(7, 4)), strict=True):
        event.submit(match, sheet(score=typed))
    assert [row["why"] for row in event.standings()] == [
        "more marks for, 8 to 7",
        "fewer marks against, 2 to 4",
        "",
        "more marks for, 5 to 4",
        "more marks for, 4 to 2",
        "",
    ]


def test_tied_teams_that_meet_again_in_the_bracket_keep_their_ranks_and_seeds(director):
    event = circle(director).advance()
    qualifying, seeds = event.standings(), {row["entry"]: row["seed"] for row in event.standings("championship")}
    event.play(event.ready()[0], "b")
    assert event.standings() == qualifying
    assert {row["entry"]: row["seed"] for row in event.standings("championship")} == seeds


@pytest.mark.parametrize(("played", "through"), [(3, []), (6, [1, 2])])
def test_with_games_out_only_a_certain_place_is_called(director, played, through):
    event = Event(director, stages=rounds(7, cut=4)).play_rounds(played)
    called = [row["entry"] for row in event.standings() if row["through"]]
    assert called[:2] == through
    event.finish(pick=lambda match: max("ab", key=lambda side: match[side]["entries"][0]))
    assert set(called) <= set(event.order()[:4])


def test_a_result_reads_only_its_own_match_and_a_slow_reader_sets_nothing_back(director):
    event = Event(director, stages=rounds(2)).advance()
    before = Tournament.objects.get()
    stage = before.stages.get()
    shared_standings(stage, before)
    event.play(event.ready()[0])
    after = Tournament.objects.get()
    with CaptureQueriesContext(connection) as made:
        caught_up = shared_standings(stage, after)
        assert shared_standings(stage, before) is caught_up
    assert (len(made), caught_up.table) == (3, standings(stage))


def test_a_bye_is_a_win_of_7_to_4_once_its_round_has_a_result(director):
    event = Event(director, teams=5, stages=rounds(3)).advance()
    now, later, _ = (teams_in(match)[0] for match in event.matches("status=bye"))
    assert {row["rank"] for row in event.standings()} == {1}
    assert event.record(now) == (0, 0, 0, 0)
    event.play(event.ready()[0])
    assert (event.record(now), event.record(later)[0] < 2) == ((1, 0, 7, 4), True)
    first = event.matches("round=1&status=done")[0]
    event.submit(first, event.correction(first, hands=[]))
    assert {event.record(number) for number in range(1, 6)} == {(0, 0, 0, 0)}


@pytest.mark.parametrize("drawn_by_1_0_0", [False, True])
@pytest.mark.both_databases
def test_byes_are_made_up_for_in_opponents_wins_except_in_an_older_event(director, drawn_by_1_0_0):
    event = Event(director, 5, stages=rounds(2))
    event.do("draw")
    Stage.objects.update(keeps_first_ranking=drawn_by_1_0_0)
    event.finish()
    table = {row.team.number: row.record for row in standings(Stage.objects.get()).rows}
    rested = {teams_in(match)[0] for match in event.matches("status=bye")}
    assert {number for number, record in table.items() if record.byes} == (set() if drawn_by_1_0_0 else rested)
