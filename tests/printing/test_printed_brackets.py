import re

import pytest

from tests.support.events import KNOCKOUT, Event
from tests.support.paper import LETTER, LETTER_SIDEWAYS, enter_awkward_teams, printed, printed_blank
from tournaments.models import Entry

pytestmark = pytest.mark.pdf
# Poppler measures a word from its typeface's ascent to its descent, which in ours is 1.3 ems.
EIGHT_POINT = 8 * 1.3 - 0.05


@pytest.mark.parametrize("teams", [64, 83])
def test_a_large_bracket_with_long_names_is_legible_on_letter_with_no_match_split(director, teams):
    event = Event(director, teams, stages=KNOCKOUT)
    for entry in Entry.objects.all():
        entry.name = f"Featherstonehaugh & Villaseñor Domino Club {entry.number:03}"
        entry.save()
    bracket = printed(event.advance(), "bracket")
    assert set(bracket.sizes) in ({LETTER}, {LETTER_SIDEWAYS})
    assert min(word.bottom - word.top for words in bracket.words for word in words) >= EIGHT_POINT
    pages = [
        {int(number) for number in re.findall(r"Featherstonehaugh & Villaseñor Domino Club (\d+)", page)}
        for page in bracket.pages
    ]
    assert sorted(number for page in pages for number in page) == list(range(1, teams + 1))
    for match in event.ready():
        assert any({*match["a"]["entries"], *match["b"]["entries"]} <= page for page in pages)


def test_pages_that_tape_together_say_how(director):
    feet = [lines[-1].partition(".m. ")[2] for lines in printed_blank(director, "blank-bracket", count=64).lines]
    assert feet == ["Joins page 2 below · Page 1 of 2", "Joins page 1 above · Page 2 of 2"]


def test_a_played_bracket_shows_seeds_tables_scores_and_the_winner(director):
    event = Event(director, 3, stages=KNOCKOUT).finish()
    one, two, three = (entry["name"] for entry in event.entries())
    (page,) = printed(event, "bracket").pages
    assert page.endswith(
        f"Match 1 · Semi-final · Table 1 {two} {three} 2 3 7 3 Match 2 · Final · Table 1 {one} {two} 1 7 3 {one} Winner"
    )


@pytest.mark.parametrize(("paper", "size"), [("letter", [1728, 2592]), ("a4", [1684, 2384])])
def test_a_poster_is_one_large_sheet(director, paper, size):
    event = enter_awkward_teams(Event(director, 21, preset="double-elimination")).advance()
    poster = printed(event, "bracket", layout="poster", paper=paper)
    assert [sorted(each) for each in poster.sizes] == [size]
    assert [entry["number"] for entry in event.entries() if entry["name"] not in poster.text.replace("- ", "-")] == []


def test_rounds_that_are_over_can_be_left_out(director):
    event = Event(director, 16, stages=KNOCKOUT).advance()
    event.play_ready()
    text = printed(event, "bracket", remaining=True).text
    assert (text.count("Round of 16"), text.count("Quarter-final")) == (0, 4)


def test_a_bracket_that_is_not_drawn_prints_empty_at_its_expected_size(director):
    text = printed(Event(director, 20), "bracket", stage="championship").text
    assert re.findall(r"Quarter-final · Table __ (\d) (\d)", text) == [("1", "8"), ("4", "5"), ("2", "7"), ("3", "6")]


def test_a_series_length_that_every_match_shares_is_said_once(director):
    event = Event(director, 4, stages=[{"key": "main", "format": "single", "best_of": 3}]).advance()
    bracket = printed(event, "bracket")
    assert (bracket.lines[0][1], bracket.text.count("best of 3")) == ("Main bracket · best of 3", 1)
    assert bracket.lines[0][-1].startswith("Small numbers are seeds · Seven Marks · Printed ")
