import pytest

from tests.support.events import KNOCKOUT, Event, rounds, score, sheet, teams_in


def with_a_pot(director, teams, stages, *percents, stage=None):
    event = Event(director, teams, stages=stages)
    prizes = {stage or stages[0]["key"]: [{"percent": each} for each in percents]}
    event.do("money/terms", {"added_cents": 16_000, "prizes": prizes}, "PUT")
    return event


def paid(event):
    money = event.api.get(f"{event.path}/money/")
    assert money["left_over_cents"] == 0
    return {each["entry"]: each["cents"] for each in money["payouts"]}


def three_level(director):
    """Each beats the next by the same score."""
    event = with_a_pot(director, 3, rounds(3), 60, 30, 10)
    return event.finish(pick=lambda match: "a" if teams_in(match)[0] % 3 + 1 == teams_in(match)[1] else "b")


def test_teams_level_on_everything_split_their_prizes_and_the_floor_says_so(director):
    event = three_level(director)
    assert sorted(paid(event).values()) == [5333, 5333, 5334]
    assert [item["concern"] for item in event.floor()["attention"]] == ["prize-tie"]


@pytest.mark.both_databases
def test_a_ruling_parts_them_until_it_is_taken_back(director):
    event = three_level(director)
    event.do("stages/qualifying/ruling", {"order": [3]})
    assert paid(event) == {3: 9600, 1: 3200, 2: 3200}
    event.do("stages/qualifying/ruling", {"order": [3, 2, 1]})
    assert (paid(event), event.attention()) == ({3: 9600, 2: 4800, 1: 1600}, [])
    assert event.attempt("stages/qualifying/ruling/3", method="DELETE").status < 300
    assert sorted(paid(event).values()) == [5333, 5333, 5334]


def test_a_double_forfeit_in_the_final_leaves_nothing_unassigned(director):
    event = with_a_pot(director, 4, KNOCKOUT, 60, 40).advance()
    event.play_ready()
    event.submit(event.ready()[0], sheet(forfeit="both"))
    assert paid(event) == {1: 8000, 2: 8000}


def test_a_team_that_never_played_in_the_bracket_takes_no_prize(director):
    event = with_a_pot(director, 4, KNOCKOUT, 50, 30, 10, 10).advance()
    event.withdraw(4)
    assert paid(event.finish()) == {1: 8889, 2: 5333, 3: 1778}


def test_a_prize_that_nobody_won_is_shared_in_proportion(director):
    assert paid(with_a_pot(director, 2, KNOCKOUT, 50, 30, 20).finish()) == {1: 10_000, 2: 6000}


def test_a_corrections_preview_shows_the_money_that_moves(director):
    event = with_a_pot(director, 2, KNOCKOUT, 75, 25).finish()
    (final,) = event.matches()
    turned = event.correction(final, score=score(3, 7))
    shown = director.post(f"/matches/{final['id']}/games/1/sheets/?preview=true", turned)
    moves = {each["entry"]: (each["before_cents"], each["after_cents"]) for each in shown["payouts"]}
    assert moves == {1: (12_000, 4000), 2: (4000, 12_000)}
