"""One of the director's decisions on top of another."""

import pytest

from tests.support.events import KNOCKOUT, A, Event, rounds, score, sheet, teams_in
from tests.support.pages import desk_url, words
from tests.support.slips import let_minutes_pass, type_slip
from tournaments.actions.plans import shorten
from tournaments.actors import Actor
from tournaments.models import Finish, Stage

WITH_A_PLATE = [*KNOCKOUT, {"key": "plate", "format": "single", "from": "main", "losers_of": [1]}]
FLIGHTS = rounds(1) + [
    {"key": key, "format": "single", "from": "qualifying", "ranks": {"share": [part, part], "of": 3}}
    for part, key in enumerate("abc", 1)
]
PENALTY = {"penalty": "director", "against": "a", "amount": 3, "reason": "Late"}


def places(event, stage):
    return {row["entry"]: row["rank"] for row in event.standings(stage)}


def change_first_stage(event, **changes):
    first, *others = event.api.get(f"{event.path}/plan/")["stages"]
    return event.attempt("plan", {"stages": [first | changes, *others]}, "PUT")


@pytest.mark.parametrize(("route", "body"), [("withdraw", {}), ("presence", {"presence": "gone"})])
def test_a_draw_from_the_hat_after_a_team_has_gone_costs_nobody_else_a_round(director, route, body):
    event = Event(director, 8, stages=rounds(3)).advance()
    event.do(f"entries/3/{route}", body)
    event.do("stages/qualifying/rounds/1/draw", {"lines": [[1, 2], [4, 5], [6, 7], [8, 3]]}, "PUT")
    results = {row["entry"]: row["wins"] + row["losses"] for row in event.finish().standings()}
    assert (results.pop(3) <= 1, set(results.values())) == (True, {3})


@pytest.mark.both_databases
def test_nor_does_it_break_up_a_table_that_was_typed(director):
    event = Event(director, 7, stages=rounds(3)).advance()
    event.withdraw(3)
    event.do("stages/qualifying/rounds/1/draw", {"lines": [[1, 3], [4, 5], [6, 7], [2]]}, "PUT")
    assert {(4, 5), (6, 7)} <= {tuple(teams_in(match)) for match in event.matches("round=1")}


@pytest.mark.parametrize("teams", [6, 8])
def test_a_consolation_that_has_ended_admits_nobody(director, teams):
    event = Event(director, teams, stages=WITH_A_PLATE).advance()
    for match in event.ready()[:2]:
        event.play(match)
    for match in event.matches("stage=plate&status=ready"):
        event.play(match)
    event.do("finish", {"stage": "plate"})
    at_its_end = places(event, "plate")
    assert (places(event.finish(lambda _: "b"), "plate"), len(at_its_end)) == (at_its_end, 2)


@pytest.mark.parametrize("is_played", [False, True])
@pytest.mark.both_databases
def test_the_end_of_a_main_bracket_can_be_taken_back_until_its_consolation_has_a_score(director, is_played):
    event = Event(director, 6, stages=WITH_A_PLATE).advance()
    event.play_ready()
    semi_finals = [teams_in(match) for match in event.ready()]
    event.do("finish", {"stage": "main"})
    let_minutes_pass(20)
    if is_played:
        event.play_ready()
        assert event.attempt("take-back", {"stage": "main"}).refusal == (409, "play_begun")
    else:
        event.do("take-back", {"stage": "main"})
        assert [teams_in(match) for match in event.ready()] == semi_finals


def test_a_team_that_comes_back_after_the_cut_moves_no_flight(director):
    event = Event(director, 10, stages=FLIGHTS).play_rounds(1)
    event.withdraw(gone := event.order()[-1])
    event.advance(stage="a").do(f"entries/{gone}/reinstate")
    order = event.advance().order()
    assert [set(event.order(key)) for key in "abc"] == [set(order[:3]), set(order[3:6]), set(order[6:])]


@pytest.mark.both_databases
def test_a_score_that_is_owed_keeps_its_rules(director):
    event = Event(director, 4, stages=rounds(3)).advance()
    owed = event.ready()[0]
    assert change_first_stage(event.advance(move_on=True), rules={"target": 5}).status == 200
    assert event.submit(owed, sheet(score=score(7, 5)))["match"]["status"] == "done"
    assert event.submit(event.matches("round=2")[0], sheet(score=score(5, 4)))["match"]["status"] == "done"


def test_shortening_spares_games_in_play_before_the_first_slip(director):
    event = Event(director, 4, stages=KNOCKOUT).advance()
    let_minutes_pass(30)
    shorten(Stage.objects.get(), Actor(), target=5)
    for match in event.ready():
        event.submit(match, sheet(score=score(7, 6)))
    assert event.submit(event.ready()[0], sheet(score=score(5, 4)))["match"]["status"] == "done"


def test_with_no_score_a_change_of_rules_still_reaches_every_match_after_shortening(director):
    event = Event(director, 4, stages=KNOCKOUT).advance()
    let_minutes_pass(10)
    shorten(Stage.objects.get(), Actor(), target=5)
    change_first_stage(event, rules={"target": 9})
    assert event.submit(event.ready()[0], sheet(score=score(9, 8)))["match"]["status"] == "done"


def test_a_new_length_reaches_a_round_that_is_taken_back(director):
    event = Event(director, 4, stages=KNOCKOUT).advance()
    change_first_stage(event, best_of=3)
    event.do("take-back")
    assert [match["best_of"] for match in event.advance().ready()] == [3, 3]


def test_a_new_length_can_reach_called_matches_that_are_still_in_their_first_game(director):
    event = Event(director, 8, stages=[{**KNOCKOUT[0], "best_of": 3}]).advance()
    over, a_game_up, a_hand_up, _ = event.ready()
    event.play(over)
    event.submit(a_game_up, sheet(score=score(7, 2)))
    event.submit(a_hand_up, sheet(hands=[A]))
    event.do("plan", {"stages": KNOCKOUT, "called_too": True}, "PUT")
    assert [match["best_of"] for match in event.matches()] == [3, 3, 1, 1, 1, 1, 1]
    assert event.submit(a_hand_up, event.correction(a_hand_up, hands=[A] * 7))["match"]["status"] == "done"


@pytest.mark.both_databases
def test_a_series_that_comes_back_has_the_length_that_it_was_played_to(director):
    event = Event(director, 4, stages=[{**KNOCKOUT[0], "best_of": [3, 1]}]).advance()
    semi_final, (final,) = event.play_ready()[0], event.ready()
    for game, result in enumerate([score(7, 1), score(2, 7), score(3, 7)], 1):
        event.submit(final, sheet(score=result), game=game)
    event.do("calling", {"paused": True})
    event.reverse(semi_final, later="replay")
    change_first_stage(event, best_of=1)
    event.reverse(semi_final, later="replay")
    assert event.order("main")[:2] == [2, 1]


def test_games_cannot_become_level_while_a_series_has_begun(director):
    event = Event(director, 4, stages=[{**rounds(2)[0], "best_of": 3}]).advance()
    event.submit(event.ready()[0], sheet(score=score(7, 2)))
    assert change_first_stage(event, best_of=1, level_games=True).refusal == (409, "play_begun")


def test_a_series_with_no_game_ended_can_become_one_level_game(director):
    event = Event(director, 4, stages=[{**rounds(2)[0], "best_of": 3}]).advance()
    event.do("plan", {"stages": [{**rounds(2)[0], "level_games": True}], "called_too": True}, "PUT")
    assert {match["best_of"] for match in event.matches()} == {1}


def test_a_final_score_does_not_quietly_lift_a_penalty(director, desk):
    event = Event(director, 4, stages=rounds(1)).advance()
    match = event.ready()[0]
    event.submit(match, sheet(hands=[PENALTY]))
    let_minutes_pass(30)
    assert event.submit(match, event.correction(match, score=score(7, 2)), event.phones(match)[0])["verdict"] == "held"
    assert "leaves out the director’s penalty" in type_slip(desk, event, match["table"], 7, 2)["aside"]
    type_slip(desk, event, match["table"], 7, 3)
    assert event.match(match)["games"][0]["score"] == score(7, 3)


def test_a_redraw_that_withdrawals_have_shortened_keeps_the_length_of_its_final(director):
    event = Event(director, 8, stages=[{"key": "main", "format": "redraw", "best_of": [3, 1]}]).play_rounds(1)
    for number in (5, 6, 7, 8):
        event.withdraw(number)
    while event.advance().ready()[0]["name"] != "Final":
        event.play_ready()
    event.do("plan", event.api.get(f"{event.path}/plan/") | {"called_too": True}, "PUT")
    assert [match["best_of"] for match in event.ready()] == [3]


def test_the_champions_are_those_of_the_top_cut_wherever_the_plan_lists_it(director, desk):
    qualifying, championship, consolation = rounds(1, cut=2)
    event = Event(director, 4, stages=[qualifying, consolation, championship]).finish()
    winners = " and ".join(each["name"] for each in event.entry(event.order("championship")[0])["players"])
    assert f". First place went to {winners}" in words(desk.get(desk_url("share", event)))


def test_a_lower_flights_alternate_is_never_taken_from_a_higher_one(director):
    stages = rounds(1, cut=2)
    event = Event(director, 6, stages=[*stages[:2], stages[2] | {"ranks": [3, 4]}]).play_rounds(1).advance()
    first, second, third, fourth, fifth, _ = event.order()
    assert "1 place below the cut. Ranks 3 to 4 go on to the Consolation." in str(event.phone(fifth).get("/phone/"))
    for stage in ("championship", "consolation"):
        event.do(f"stages/{stage}/alternate", {"out": first})
    assert [set(event.order(stage)) for stage in ("championship", "consolation")] == [{second, third}, {fourth, fifth}]


def test_a_phone_agrees_with_a_seeding_that_was_kept(director):
    event = Event(director, 4, stages=rounds(1, cut=2)[:2]).play_rounds(1).advance()
    match = event.matches()[0]
    event.reverse(match, seeding="keep")
    (left_out,) = set(teams_in(match)) - set(event.order("championship"))
    assert "but the places after the cut have been given to others." in str(event.phone(left_out).get("/phone/"))


def test_the_champions_come_first_in_careers_though_the_top_seed_plays_in_the_consolation(director):
    event = Event(director, 4, stages=rounds(1, cut=2)).play_rounds(1).advance()
    event.do("stages/championship/alternate", {"out": event.order()[0]})
    order = event.finish().order("championship") + event.order("consolation")
    assert dict(Finish.objects.values_list("place", "entry__number")) == dict(enumerate(order, 1))


def test_a_redraws_rounds_that_wait_on_a_replay_are_not_taken_for_its_final(director):
    event = Event(director, 8, stages=[{"key": "main", "format": "redraw"}]).play_rounds(3).advance()
    event.reverse(event.matches()[0], later="replay")
    change_first_stage(event, best_of=[3, 1])
    assert [match["name"] for match in event.finish().matches() if match["best_of"] == 3] == ["Final"]
