import pytest

from tests.support.events import Event
from tests.support.paper import printed

pytestmark = pytest.mark.pdf


def test_each_group_is_printed_with_its_own_cut_line(director):
    (lines,) = printed(Event(director, 8, preset="groups").play_rounds(1), "standings").lines
    bands = [line.split(":")[0] for line in lines if line.startswith(("Group ", "Cut line"))]
    assert bands == ["Group A", "Cut line so far", "Group B", "Cut line so far"]


def test_a_mixers_cards_are_for_players(director):
    text = printed(Event(director, 4, preset="mixer").advance(), "team-cards").text
    assert (text.count("Player card"), "Team" in text) == (4, False)
