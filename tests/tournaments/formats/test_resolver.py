from dataclasses import replace

from scoring.sides import BySide, Side
from tests.support.plans import plan
from tournaments.formats.resolver import Node, Presence, resolve

SEEDS = {1: 10, 2: 20, 3: 30, 4: 40}
FIRST_SEMI, SECOND_SEMI, FINAL, THIRD_PLACE = 1, 2, 3, 4


def resolved(changes=(), seeds=SEEDS, departures=(), **how):
    matches = [match for each in plan("single", 4, third_place=True) for match in each.matches]
    nodes = [Node(match.number, match.feeds, BySide(None, None)) for match in matches]
    nodes = [replace(node, **dict(changes).get(node.number, {})) for node in nodes]
    return resolve(nodes, seeds, dict(departures), **how)


def result(a, b, winner):
    return {"seated": BySide((a,), (b,)), "is_over": True, "winner": winner}


def entries(match):
    return [occupant.entries for occupant in match.occupants]


def test_a_result_sends_its_winner_and_loser_on_and_leaves_the_other_side_unknown():
    found = resolved({FIRST_SEMI: result(10, 40, Side.B)})
    assert (entries(found[FINAL]), entries(found[THIRD_PLACE])) == ([(40,), ()], [(10,), ()])
    assert (found[FINAL].occupants.b.presence, found[FINAL].is_over) == (Presence.UNKNOWN, False)


def test_a_missing_seed_is_a_bye():
    found = resolved(seeds={1: 10, 2: 20, 3: 30})
    assert (found[FIRST_SEMI].winner, entries(found[FINAL])[0]) == (Side.A, (10,))


def test_a_double_forfeit_sends_nobody_on():
    found = resolved({FIRST_SEMI: result(10, 40, None), SECOND_SEMI: result(20, 30, Side.A)})
    assert (found[FINAL].is_over, found[FINAL].winner) == (True, Side.B)


def test_of_two_teams_that_left_the_one_that_stayed_longer_goes_through():
    assert resolved(departures={10: 5, 40: 9})[FIRST_SEMI].winner is Side.B


def test_a_match_that_began_with_other_teams_is_misseated_unless_overridden():
    play = {FIRST_SEMI: result(10, 40, Side.B), SECOND_SEMI: result(20, 30, Side.A), FINAL: result(10, 20, Side.A)}
    assert (resolved(play)[FINAL].is_misseated, resolved(play)[FINAL].winner) == (True, None)
    play[FINAL]["overrides"] = BySide((10,), None)
    assert (resolved(play)[FINAL].is_misseated, resolved(play)[FINAL].winner) == (False, Side.A)


def test_single_players_pair_off_first_with_last():
    found = resolved(seeds={seed: seed for seed in range(1, 7)}, paired=True)
    assert (entries(found[FIRST_SEMI]), entries(found[SECOND_SEMI])) == ([(1, 6), ()], [(2, 5), (3, 4)])
