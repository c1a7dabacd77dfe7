import re

import pytest

from sevenmarks.printing.needs import needs
from sevenmarks.printing.outdated import Outdated
from tests.support.events import Event, teams_in
from tests.support.paper import printed
from tournaments.formats.presets import PRESETS
from tournaments.models import Tournament

MIXER_TO_A_BRACKET = [
    {"key": "mixer", "format": "rotating", "rounds": 1},
    {"key": "final", "format": "single", "from": "mixer", "ranks": [1, 6]},
]


@pytest.mark.parametrize("preset", PRESETS)
def test_whatever_the_print_page_offers_all_day_can_be_printed(director, desk, preset):
    event, refused = Event(director, 5, preset=preset), []
    while True:
        for need in needs(Tournament.objects.get(), Outdated()):
            order = {"kind": need.kinds, "stage": need.stage, "round": need.round or "", "matches": need.matches}
            if desk.post(f"/desk/{event.slug}/print/", order).status_code != 302:
                refused.append(need.label)
        if event.status == "finished":
            break
        if not event.play_ready():
            event.advance()
    assert (refused, need.label) == ([], "Final results and certificates")


@pytest.mark.pdf
def test_each_group_has_its_own_table_and_cut_line(director):
    text = printed(Event(director, 8, preset="groups").play_rounds(3), "standings").text
    cut = "Cut line: the teams above go to the knockout"
    assert re.findall(f"Group [A-Z]|All groups together|{cut}", text) == [
        "Group A",
        cut,
        "Group B",
        cut,
        "All groups together",
        cut,
    ]


@pytest.mark.pdf
def test_where_partners_rotate_the_sheet_and_the_card_name_all_four(director):
    event = Event(director, 4, preset="mixer").advance()
    numbers = teams_in(event.ready()[0])
    a, b, c, d = (event.entry(number)["name"] for number in numbers)
    assert printed(event, "score-sheets").text.endswith(
        f"{a} & {b} Players {numbers[0]} and {numbers[1]} {c} & {d} Players {numbers[2]} and {numbers[3]}"
        f" Desk: type {numbers[0]} {numbers[2]}"
    )
    card = printed(event, "team-cards", teams=numbers[:1]).text
    assert f"1 With {b} against {c} ({numbers[2]}) & {d} ({numbers[3]})" in card


@pytest.mark.pdf
def test_players_who_pair_off_for_a_bracket_get_their_bye(director):
    text = printed(Event(director, 8, stages=MIXER_TO_A_BRACKET).play_rounds(1).advance(), "bracket").text
    assert re.findall("Semi-final|Final ·|Bye", text) == ["Semi-final", "Final ·"]


@pytest.mark.pdf
def test_a_league_has_a_schedule_with_no_tables(director):
    schedule = printed(Event(director, 2, preset="league").advance(), "wall-list")
    assert (schedule.lines[0][1], re.findall(r"v\. \d", schedule.text)) == ("Schedule · Round 1", ["v. 2", "v. 1"])


@pytest.mark.pdf
def test_a_redrawn_knockout_prints_its_rounds_so_far(director):
    text = printed(Event(director, 4, preset="redraw").play_rounds(2), "bracket").text
    assert re.findall(r"Round \d(?:, \w+’ box)?", text) == [
        *("Round 1", "Round 1"),
        *("Round 2, winners’ box", "Round 2, losers’ box"),
    ]


def test_nobody_gets_a_certificate_between_swiss_rounds(director):
    event = Event(director, 6, preset="swiss").play_rounds(1)
    assert event.attempt("documents", {"kind": "certificates"}).json["detail"] == "No prize place has been decided yet."
    assert event.do("documents", {"kind": "results"})["title"] == "Provisional results"
