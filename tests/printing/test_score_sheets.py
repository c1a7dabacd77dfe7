import re
from datetime import UTC, datetime

import pytest

from tests.support.events import Event, teams_in
from tests.support.paper import A4, LETTER, LETTER_SIDEWAYS, ask, collect, id_of, printed, printed_blank
from tournaments.models import Job, Match

pytestmark = pytest.mark.pdf
HALL = "http://192.168.1.20:8042"


def link_of(match):
    return f"{HALL}/m/{Match.objects.get(pk=match['id']).key}/"


def in_the_hall(event):
    event.api.post(f"{event.path}/", {"hall_address": HALL}, "PATCH")
    return event


def test_73_sheets_are_73_pages_and_table_41_again_is_one(director):
    event = in_the_hall(Event(director, 147)).advance()
    entries = {entry["number"]: entry for entry in event.entries()}
    matches = sorted(event.ready(), key=lambda match: int(match["table"]))
    sheets = printed(event, "score-sheets", stage="qualifying", round=1)
    assert sheets.sizes == [LETTER] * 73
    for match, page in zip(matches, sheets.pages, strict=True):
        a, b = (entries[number] for number in teams_in(match))
        players = [" and ".join(player["name"] for player in team["players"]) for team in (a, b)]
        # Two teams of this field share their surnames, and their number and first names follow.
        assert re.sub(r" \(#\d+ \w+ & \w+\)", "", page).endswith(
            f"Qualifying · Round 1 {match['table']} {a['name']} Team {a['number']} · {players[0]} "
            f"{b['name']} Team {b['number']} · {players[1]} Desk: type {a['number']} {b['number']}"
        )
    for page in (1, 41, 73):
        assert sheets.qr_codes(page) == [link_of(matches[page - 1])]
    again = printed(event, "score-sheets", stage="qualifying", round=1, table=41)
    assert (len(again.pages), again.qr_codes()) == (1, [link_of(matches[40])])


def test_two_to_a_page_keeps_each_sheets_own_code(director):
    event = in_the_hall(Event(director, 6)).advance()
    sheets = printed(event, "score-sheets", per_page=2)
    assert sheets.sizes == [LETTER_SIDEWAYS] * 2
    assert sheets.qr_codes(1) + sheets.qr_codes(2) == [link_of(match) for match in event.ready()]


def test_marks_have_a_column_for_each_side_and_points_have_running_totals(director):
    marks = printed(Event(director, 2).advance(), "score-sheets").lines[0]
    points = printed(Event(director, 2, rules={"scoring": "points"}).advance(), "score-sheets").lines[0]
    assert {"Game is 7 marks · 30 minutes Desk: type 1 2", "Shaker Bidder Bid Trumps Count A B"} <= set(marks)
    assert {
        "Game is 250 points · 30 minutes Desk: type 1 2",
        "Shaker Bidder Bid Trumps Count Points Total Points Total",
    } <= set(points)
    assert marks[-2] == points[-2] == "Winner A’s initials B’s initials"


@pytest.mark.parametrize(("scoring", "per_page"), [("marks", 2), ("points", 1)])
def test_best_of_three_has_each_games_hands_side_by_side(director, scoring, per_page):
    sheet = printed_blank(director, "blank-score-sheets", scoring=scoring, best_of=3, per_page=per_page)
    assert re.findall(r"Game \d ", sheet.text) == ["Game 1 ", "Game 2 ", "Game 3 "] * per_page
    assert [sheet.text.count(word) for word in ("Shaker", "Trumps", " 13 ")] == [3 * per_page] * 3


@pytest.mark.parametrize(("scoring", "best_of"), [("marks", 5), ("points", 9)])
def test_a_longer_series_has_a_box_for_every_bid_on_its_one_page(director, scoring, best_of):
    (page,) = printed_blank(director, "blank-score-sheets", scoring=scoring, best_of=best_of).pages
    assert "Write each hand’s bid in the bidders’ row" in page
    assert "Game 1 2 3 4 5 6 7 8 9 10 11 12 13 " in page
    assert re.findall(r"(\d) A B", page) == [str(game) for game in range(1, best_of + 1)]


def test_brackets_side_by_side_print_every_match_whose_teams_are_known(director):
    event = Event(director, 8).play_rounds(5).advance()
    event.play(event.ready()[0])
    assert [lines[1] for lines in printed(event, "score-sheets").lines] == [
        "Championship · Semi-finals · Match 2",
        "Consolation · Semi-finals · Match 1",
        "Consolation · Semi-finals · Match 2",
    ]


def test_the_foot_gives_the_halls_own_time_on_the_weekend_that_the_clocks_change(director):
    job = ask(Event(director, 2).advance(), "score-sheets", paper="a4")
    Job.objects.filter(pk=id_of(job)).update(created_at=datetime(2027, 3, 15, 0, 30, tzinfo=UTC))
    sheet = collect(director, job)
    assert (sheet.sizes, sheet.lines[0][-1]) == ([A4], "Seven Marks · Printed Sun, Mar 14, 2027, 7:30 p.m.")


def test_blank_sheets_need_no_tournament_and_have_no_code(director):
    sheets = printed_blank(director, "blank-score-sheets", count=3, title="Church Social")
    assert ([lines[0] for lines in sheets.lines], sheets.qr_codes()) == (["Church Social"] * 3, [])
