import pytest

from tests.support.events import KNOCKOUT, A, Event, rounds, score, sheet, teams_in


def swap(event, *entries, stage="qualifying", **options):
    return event.attempt(f"stages/{stage}/rounds/1/swap", {"entries": entries, **options})


def tables_of(event, number):
    return {match["table"] for match in event.matches() if number in teams_in(match) and match["status"] != "bye"}


def test_teams_that_played_the_wrong_opponents_are_swapped_and_the_scores_stay_with_the_tables(director):
    event = Event(director, teams=4, stages=rounds(1)).advance()
    first, second = event.ready()
    event.submit(first, sheet(score=score(7, 1)))
    event.submit(second, sheet(score=score(2, 7)))
    (a, b), (c, d) = teams_in(first), teams_in(second)
    assert swap(event, b, d).status == 200
    assert event.pairings() == [("1", [a, d]), ("2", [c, b])]
    assert (event.record(b), event.record(d)) == ((1, 0, 7, 2), (0, 1, 1, 7))


def test_after_a_swap_the_phone_that_stayed_carries_on_and_the_one_that_left_is_held(director):
    event = Event(director, teams=4, stages=rounds(1)).advance()
    first, second = event.ready()
    stayed, left = event.phones(first)
    event.submit(first, sheet(hands=[A]), stayed)
    swap(event, teams_in(first)[1], teams_in(second)[1])
    assert event.submit(first, event.correction(first, hands=[A, A]), stayed)["verdict"] == "accepted"
    assert event.submit(first, event.correction(first, hands=[A, A, A]), left)["verdict"] == "held"


def test_a_swap_can_clear_both_scores(director):
    event = Event(director, teams=4, stages=rounds(1)).play_rounds(1)
    first, second = event.matches()
    swap(event, teams_in(first)[0], teams_in(second)[0], clear_scores=True)
    assert [(match["status"], match["games"]) for match in event.matches()] == [("ready", [])] * 2


def test_a_swap_that_makes_a_rematch_is_pointed_out(director):
    event = Event(director, teams=4, stages=rounds(3)).advance()
    first, second = event.ready()
    swap(event, teams_in(first)[1], teams_in(second)[1])
    assert [item["concern"] for item in event.floor()["attention"]] == ["rematch", "rematch"]


def test_a_swap_in_a_bracket_changes_who_meets_and_the_bracket_finishes(director):
    event = Event(director, teams=4, stages=KNOCKOUT).advance()
    assert swap(event, 1, 4, stage="main").refusal == (400, "same_match")
    swap(event, 4, 2, stage="main")
    assert [teams_in(match) for match in event.ready()] == [[1, 2], [4, 3]]
    assert event.finish().order("main")[:2] == [1, 3]


def test_a_match_moved_to_a_busy_table_exchanges_with_it(director):
    event = Event(director).advance()
    first, second, *_ = event.ready()
    director.post(f"/matches/{first['id']}/move/", {"table": 2})
    assert (event.match(first)["table"], event.match(second)["table"]) == ("2", "1")


def test_a_team_with_a_fixed_table_plays_there_all_day(director):
    event = Event(director, teams=16)
    event.do("entries/1/fix-table", {"table": 5})
    assert event.attempt("entries/2/fix-table", {"table": 5}).refusal == (409, "table_fixed")
    assert tables_of(event.finish(), 1) == {"5"}


def test_a_table_fixed_in_mid_round_moves_the_called_match_and_the_later_ones(director):
    event = Event(director, teams=16, stages=rounds(5)).advance()
    event.do("entries/3/fix-table", {"table": 8})
    assert tables_of(event, 3) == {"8"}
    assert all(len({table for table, _ in event.pairings(f"round={n}")}) == 8 for n in range(1, 6))


@pytest.mark.both_databases
def test_two_teams_with_fixed_tables_use_one_of_them_and_the_desk_says_which(director):
    event = Event(director, teams=2, stages=KNOCKOUT)
    event.do("entries/1/fix-table", {"table": 9})
    mover = event.entry(1)["name"]
    event.do("entries/2/fix-table", {"table": 4})
    assert event.advance().pairings() == [("4", [1, 2])]
    assert event.attention() == [f"Team 1, {mover}, must move from table 9 to table 4"]


def test_with_too_few_tables_matches_queue_and_nobody_is_in_two_at_once(director):
    event = Event(director, teams=14, tables=3).advance()
    assert (len(event.ready()), len(event.floor()["queued"])) == (3, 4)
    while event.status != "finished":
        ready = event.ready()
        seated = [team for match in ready for team in teams_in(match)]
        assert len(seated) == len(set(seated)) == 2 * len({match["table"] for match in ready} & {"1", "2", "3"})
        event.play(ready[0]) if ready else event.advance()


@pytest.mark.both_databases
def test_a_table_out_of_use_loses_its_matches_until_it_is_put_back(director):
    event = Event(director, stages=rounds(3)).advance()
    event.do("tables/2", {"closed": True}, "PATCH")
    assert {table for table, _ in event.pairings()} == {"1", "3", "4", "5"}
    assert director.attempt(f"/matches/{event.ready()[0]['id']}/move/", {"table": 2}).refusal == (409, "table_closed")
    event.do("tables/2", {"closed": False}, "PATCH")
    assert director.post(f"/matches/{event.ready()[0]['id']}/move/", {"table": 2})["table"] == "2"


def test_the_last_table_cannot_be_closed(director):
    event = Event(director, tables=1)
    assert event.attempt("tables/1", {"closed": True}, "PATCH").refusal == (409, "no_tables")


def test_a_swap_further_back_replays_what_followed_and_puts_nobody_in_two_places(director):
    event = Event(director, teams=8, stages=KNOCKOUT).advance()
    event.play_ready()
    event.reverse(event.match_of(1, "round=1"), later="keep")
    assert swap(event, 1, 2, stage="main").refusal == (409, "affects_later_play")
    assert swap(event, 1, 2, stage="main", replay=True).status == 200
    assert [teams_in(match) for match in event.ready()] == [[8, 4], [1, 3]]
