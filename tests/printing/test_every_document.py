from itertools import combinations

import pytest

from sevenmarks.printing.documents import KINDS
from tests.support.events import Event
from tests.support.paper import enter_awkward_teams, printed

pytestmark = pytest.mark.pdf
MARKUP, FORMULA = "<b>x</b>", "=1+1"
AFTER_PLAY = {"bracket", "results", "certificates", "winners", "payouts"}
NAMING_TEAMS = {"score-sheets", "team-cards", "pairings", "pairings-by-surname", "wall-list", "standings"}
NAMING_TEAMS |= AFTER_PLAY - {"winners", "payouts"}
UNPRINTABLE_EDGE = 18


def overlap(one, other):
    """Of the letters themselves: poppler's boxes reach well above and below them."""
    across = min(one.right, other.right) - max(one.left, other.left)
    down = min(one.bottom, other.bottom) - max(one.top, other.top)
    return across > 1 and down > 0.6 * min(one.bottom - one.top, other.bottom - other.top)


@pytest.mark.parametrize("kind", KINDS)
def test_awkward_names_stay_text_on_the_page_and_clear_of_each_other(director, kind):
    event = Event(director, 0, name="<i>Fête</i> & Open")
    event.enter("Al Ames", "Bo Bell", name=MARKUP)
    event.enter("Cy Cole", "Di Dunn", name=FORMULA)
    enter_awkward_teams(event).enter("W" * 80, "Wolfeschlegelsteinhausen " * 3)
    if kind in AFTER_PLAY:
        event.do("money/terms", {"added_cents": 900, "prizes": {"championship": [{"percent": 25}] * 4}}, "PUT")
        event.finish()
    else:
        event.advance()
    document = printed(event, kind, paper="a4", **({"count": 2} if kind == "numbered-cards" else {}))
    for text, words, (width, height) in zip(document.pages, document.words, document.sizes, strict=True):
        assert "<i>Fête</i> & Open" in text
        assert "Seven Marks · Printed " in text
        assert min(min(w.left, w.top, width - w.right, height - w.bottom) for w in words) >= UNPRINTABLE_EDGE
        assert [(one.text, other.text) for one, other in combinations(words, 2) if overlap(one, other)] == []
    if kind in NAMING_TEAMS:
        assert (MARKUP in document.text, FORMULA in document.text) == (True, True)
