from collections import Counter

import pytest

from tests.support.events import Event, score, sheet, teams_in
from tests.support.plans import by_lot, loser, play_out, played
from tournaments.formats import redraw

REDRAW = [{"key": "main", "format": "redraw"}]


def places(event):
    return [(row["entry"], row["rank"]) for row in event.standings("main")]


def flipped(event, match, **later):
    return event.correction(match, score=score(3, 7) if event.match(match)["winner"] == "a" else score(7, 3), **later)


@pytest.mark.parametrize("teams", range(2, 71))
def test_every_field_finishes_with_like_records_meeting_and_byes_shared(teams):
    schedule, _ = play_out("redraw", teams, by_lot(teams), teams)
    losses, byes, out_in = Counter(), Counter(), {}
    for each in schedule.rounds:
        alive = [team for team in schedule.field if losses[team] < 2]
        assert sorted(team for match in each.meetings for team in match.entries) == alive
        for match in each.meetings:
            assert len({losses[team] for team in match.entries}) == 1 or len(alive) == 2
            if len(match.entries) == 1:
                box = [team for team in alive if losses[team] == losses[match.entries[0]]]
                assert (len(box) % 2, byes[match.entries[0]]) == (1, min(byes[team] for team in box))
        byes.update(match.entries[0] for match in each.meetings if len(match.entries) == 1)
        losses.update(loser(match) for match in each.meetings if all(match.sides))
        out_in |= {team: each.number for team in alive if losses[team] == 2}
    (champion,) = set(schedule.field) - set(out_in)
    assert len(played(schedule)) == 2 * teams - 2 + losses[champion]
    shared = {team: 2 + sum(other > last for other in out_in.values()) for team, last in out_in.items()}
    assert redraw.place(schedule) == {champion: 1, **shared}


def test_a_place_is_known_once_its_round_is_over(director):
    event = Event(director, 8, stages=REDRAW).play_rounds(1).advance()
    assert Counter(match["name"] for match in event.ready()) == {"Round 2, winners’ box": 2, "Round 2, losers’ box": 2}
    event.play(event.ready()[-1])
    assert {rank for _, rank in places(event)} == {None}
    event.play_ready()
    assert [rank for _, rank in places(event)] == [None] * 6 + [7, 7]
    assert [rank for _, rank in places(event.finish())] == [1, 2, 3, 4, 5, 5, 7, 7]


def test_a_bye_is_no_win(director):
    event = Event(director, 3, stages=REDRAW).advance()
    assert {row["wins"] for row in event.standings("main")} == {0}


def test_a_correction_to_the_final_brings_the_second_final_and_takes_it_away(director):
    event = Event(director, 2, stages=REDRAW).finish()
    final = event.matches()[-1]
    event.submit(final, flipped(event, final))
    assert (event.status, places(event)) == ("playing", [(1, None), (2, None)])
    assert [match["name"] for match in event.advance().ready()] == ["Second final"]
    event.submit(final, flipped(event, final, later="replay"))
    assert (event.status, places(event)) == ("finished", [(1, 1), (2, 2)])


@pytest.mark.parametrize("later", ["keep", "replay"])
def test_a_correction_after_the_next_draw_offers_keep_or_replay(director, later):
    event = Event(director, 8, stages=REDRAW).play_rounds(1).advance()
    first, before = event.matches()[0], [teams_in(match) for match in event.ready()]
    assert event.offer(first, flipped(event, first)).refusal == (409, "affects_later_play")
    event.submit(first, flipped(event, first, later=later))
    one, other = teams_in(first)
    exchanged = {one: other, other: one} if later == "replay" else {}
    assert [teams_in(match) for match in event.ready()] == [[exchanged.get(n, n) for n in pair] for pair in before]
    assert [rank for _, rank in places(event.finish())] == [1, 2, 3, 4, 5, 5, 7, 7]


def test_a_team_that_was_let_stand_as_out_stays_out(director):
    event = Event(director, 8, stages=REDRAW).play_rounds(2).advance()
    match = event.matches("round=2")[-1]
    event.submit(match, flipped(event, match, later="keep"))
    assert dict(places(event.finish()))[max(teams_in(match))] == 7


def test_an_unbeaten_team_that_leaves_is_not_drawn_and_is_placed_above_those_already_out(director):
    event = Event(director, 8, stages=REDRAW).play_rounds(2)
    event.withdraw(1)
    assert 1 not in [team for match in event.advance().matches("round=3") for team in teams_in(match)]
    assert dict(places(event.finish()))[1] == 6


def test_a_reinstated_team_goes_back_in_its_box(director):
    event = Event(director, 8, stages=REDRAW).play_rounds(1)
    event.withdraw(1)
    event.play_rounds(1)
    director.post(f"{event.path}/entries/1/reinstate/")
    assert places(event.finish())[0] == (1, 1)


def test_neither_team_of_a_double_forfeit_is_drawn_again(director):
    event = Event(director, 4, stages=REDRAW).advance()
    absent = event.ready()[0]
    event.submit(absent, sheet(forfeit="both"))
    assert [dict(places(event.finish()))[team] for team in teams_in(absent)] == [3, 3]


def test_a_late_team_takes_the_bye_until_the_second_round_is_drawn(director):
    event = Event(director, 5, stages=REDRAW).advance()
    event.enter()
    assert len(event.play_ready()) == 3
    event.advance()
    late = {"players": [{"name": "Ann Later"}, {"name": "Abe Later"}]}
    assert director.attempt(f"{event.path}/entries/", late).refusal == (409, "entries_closed")


@pytest.mark.both_databases
def test_a_round_that_is_taken_back_is_undrawn_and_comes_out_the_same_again(director):
    event = Event(director, 8, stages=REDRAW).play_rounds(1).advance()
    drawn = [teams_in(match) for match in event.ready()]
    director.post(f"{event.path}/take-back/")
    assert event.matches("round=2") == []
    assert [teams_in(match) for match in event.advance().ready()] == drawn
