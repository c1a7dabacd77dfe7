"""What holds whichever format is chosen, so that a new one is tested by being listed."""

from collections import Counter

import pytest

from tests.support.plans import by_lot, everyone_in, play_out, played, rounds_of
from tournaments.formats import FORMATS
from tournaments.formats.planning import Options

pytestmark = pytest.mark.parametrize("key", FORMATS)


def options_for(key):
    return {"rounds": 4} if "rounds" in FORMATS[key].options else {}


@pytest.mark.parametrize("teams", [4, 5, 9, 12, 23])
def test_the_read_back_figures_are_those_of_real_play(key, teams):
    options = options_for(key)
    matches = played(play_out(key, teams, by_lot(teams), **options)[0])
    outlined = sum(held for held, _ in FORMATS[key].outline(teams, Options(**options)))
    second_final = key in ("double", "redraw")
    assert outlined <= len(matches) <= outlined + second_final
    each_played = Counter(entry for match in matches for entry in match.entries)
    assert len(each_played) == teams
    assert min(each_played.values()) == FORMATS[key].guaranteed(teams, Options(**options))


def test_nobody_is_in_two_matches_of_a_round(key):
    for matches in rounds_of(play_out(key, 13, by_lot(1), **options_for(key))[0]):
        assert len(everyone_in(matches)) == len(set(everyone_in(matches)))


def test_the_same_seed_gives_the_same_draw(key):
    once, again = (rounds_of(play_out(key, 14, seed=7, **options_for(key))[0]) for _ in range(2))
    assert once == again
