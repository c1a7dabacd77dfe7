import re

import pytest

from tests.support.events import KNOCKOUT, Event, rounds, teams_in
from tests.support.paper import LETTER, LETTER_SIDEWAYS, printed

pytestmark = pytest.mark.pdf


def in_order(text, wanted):
    return re.search(".*".join(map(re.escape, wanted)), text) is not None


def test_pairings_go_by_table_and_end_with_the_bye(director):
    event = Event(director, 5).advance()
    names = {entry["number"]: entry["name"] for entry in event.entries()}
    (lines,) = printed(event, "pairings").lines
    (bye,) = event.matches("round=1&status=bye")
    wanted = [names[number] for match in event.ready() for number in teams_in(match)]
    assert lines[:2] == ["Spring Open", "Pairings · Qualifying · Round 1"]
    assert in_order(" ".join(lines), [*wanted, "Sitting out this round", names[teams_in(bye)[0]]])


def test_the_list_by_surname_ignores_accents_and_suffixes(director):
    event = Event(director, 0)
    event.enter("Floyd Zapata Jr.", "Inez Álvarez")
    event.enter("Ned de la Garza", "Cher")
    text = printed(event.advance(), "pairings-by-surname").text
    assert in_order(text, ["Álvarez, Inez", "1 1 Cher", "2 1 de la Garza, Ned", "2 1 Zapata, Floyd Jr."])


def test_the_wall_list_gives_every_team_its_whole_morning_over_several_pages(director):
    event = Event(director, 31).advance()
    wall, matches = printed(event, "wall-list"), event.matches()
    assert [(lines[1], lines[-1][-11:]) for lines in wall.lines] == [
        ("Tables · Qualifying · Rounds 1 to 5 · Nos. 1 to 22", "Page 1 of 2"),
        ("Tables · Qualifying · Rounds 1 to 5 · Nos. 23 to 31", "Page 2 of 2"),
    ]
    for entry in event.entries():
        own = [match for match in matches if entry["number"] in teams_in(match)]
        turns = [
            f"{each['table']} v. {sum(teams_in(each)) - entry['number']}" if each["table"] else "Bye" for each in own
        ]
        assert f"{entry['players'][1]['name']} {' '.join(turns)}" in wall.text


def test_standings_are_provisional_until_the_last_game_and_show_the_cut(director):
    event = Event(director, 8).play_rounds(4).advance()
    assert printed(event, "standings").lines[0][1] == "Provisional standings · Qualifying · Round 5"
    event.play_ready()
    final = printed(event, "standings")
    rows = [
        f"{row['rank']} {row['entry']} {row['name']} {row['wins']} {row['losses']} {row['for']} {row['against']}"
        for row in event.standings()
    ]
    text = final.text
    for entry in event.entries():
        text = text.replace(" " + " and ".join(player["name"] for player in entry["players"]), "")
    assert final.lines[0][1] == "Standings · Qualifying · Round 5"
    assert in_order(text, [*rows[:4], "Cut line: the teams above go to the championship", *rows[4:]])


def test_final_results_give_shared_places_in_each_bracket(director):
    text = printed(Event(director, 8).finish(), "results").text
    assert re.findall(r"Championship|Consolation|\b\d(?:st|nd|rd|th)\b", text) == [
        *("Championship", "1st", "2nd", "3rd", "4th"),
        *("Consolation", "1st", "2nd", "3rd", "3rd"),
    ]


def test_final_results_end_with_those_who_stopped_at_the_cut(director):
    event = Event(director, 6, stages=rounds(1, cut=4)[:2]).finish()
    placed, _, stopped = printed(event, "results").text.partition("Qualifying: those who went no further")
    assert [re.findall(r"\b\d(?:st|nd|rd|th)\b", each) for each in (placed, stopped)] == [
        ["1st", "2nd", "3rd", "3rd"],
        ["5th", "6th"],
    ]


@pytest.mark.parametrize(("count", "size"), [(7, LETTER), (10, LETTER_SIDEWAYS)])
def test_a_wall_list_keeps_a_teams_whole_day_on_one_page(director, count, size):
    wall = printed(
        Event(director, 12, stages=[{"key": "main", "format": "random", "rounds": count}]).advance(), "wall-list"
    )
    assert (wall.sizes, wall.lines[0][1]) == ([size], f"Tables · Rounds 1 to {count}")


def test_a_brackets_standings_have_places_and_no_tiebreaks(director):
    event = Event(director, 2, stages=KNOCKOUT).finish()
    assert re.findall(r"Place|Above the next|\d \d \d \d", printed(event, "standings").text)[:2] == ["Place", "1 0 7 3"]


@pytest.mark.parametrize(
    ("losing_scores", "line"),
    [
        ((3, 3), "Cut line for the championship: the tie across it is still to be broken"),
        ((3, 4), "Cut line so far: the teams above would go to the championship"),
    ],
)
def test_a_provisional_cut_line_promises_nothing(director, losing_scores, line):
    stages = [*rounds(2), {"key": "championship", "format": "single", "from": "qualifying", "ranks": [1, 3]}]
    event = Event(director, 4, stages=stages).advance()
    for match, lost in zip(event.ready(), losing_scores, strict=True):
        event.play(match, losing_score=lost)
    assert line in printed(event, "standings").text
