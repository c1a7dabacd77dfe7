"""A newcomer's whole day, through the pages alone."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.pad import Pad
from tests.support.screens import DESK, PHONE
from tests.support.server import Server

LIST = "Player 1,Player 2\n" + "\n".join(
    f"Al {one},Jo {other}"
    for one, other in zip(("Peña", "Vasek", "Janak", "Dietz", "Garza", "Tatum", "Wendt"), "BCDEFGH", strict=True)
)


def press(page, name):
    page.get_by_role("button", name=name).click()


def go(page, name):
    page.get_by_role("link", name=name, exact=True).click()


def name_the_event(desk, server, preset):
    desk.goto(server.url + re.search(r"/desk/first/\w+/", server.output)[0])
    desk.get_by_label("Your name").fill("Ada Novak")
    desk.get_by_label("Choose a password").fill("double six wins")
    press(desk, "Create my account")
    desk.get_by_label("Its name").fill("Spring Open")
    desk.get_by_role("radio", name=preset).check()
    desk.get_by_role("radio", name="Marks, to 7").check()


def enter_the_teams(desk):
    go(desk, "Teams")
    desk.get_by_label("Player 1").fill("Ada Novak")
    desk.get_by_label("Player 2").fill("Boyd Kubena")
    press(desk, "Enter the team")
    expect(desk.get_by_text("Novak & Kubena are team 1.")).to_be_visible()
    go(desk, "From a list")
    desk.get_by_label("Choose a file").set_input_files(
        {"name": "t.csv", "mimeType": "text/csv", "buffer": LIST.encode()}
    )
    press(desk, "Enter 7 teams")
    expect(desk.get_by_text("Entered 7 teams.")).to_be_visible()


def score_on_a_phone(desk, phone, server):
    go(desk, "Teams")
    desk.get_by_role("link", name="Novak & Kubena", exact=True).click()
    phone.goto(server.url)
    phone.get_by_label("Number").fill("1")
    phone.get_by_label("Code").fill(desk.locator(".key strong").inner_text())
    phone.get_by_role("button", name="Open").tap()
    pad = Pad(phone).open_match()
    ours = phone.locator("button[data-side]", has_text="Novak & Kubena").get_attribute("data-side")
    pad.play(ours, 31, made=False)
    pad.play_marks(ours * 7)
    pad.accept()


def enter_the_pile(desk):
    """Novak & Kubena win every game. Gives how many scores went in."""
    go(desk, "Scores")
    expect(desk.get_by_role("heading", name="still out")).to_be_visible()
    slips = [row.split("\t")[:2] for row in desk.locator("#out tr").all_inner_texts()]
    for table, teams in slips:
        desk.keyboard.type(f"{table}\n" + ("2\n7\n" if teams.endswith("Novak & Kubena") else "7\n2\n"))
    expect(desk.locator("[data-log] .success, [data-set-aside] li")).to_have_count(len(slips))
    # No real game is over in seconds, so after the first round the slips are set aside, and have to be vouched for.
    if (all_at_once := desk.get_by_role("button", name="as typed")).is_visible():
        all_at_once.click()
    for one in reversed(desk.get_by_role("button", name="It is for").all()):
        one.click()
    expect(desk.locator("[data-log] .success")).to_have_count(len(slips))
    return len(slips)


def test_from_the_first_account_to_a_champion(tmp_path, new_page):
    desk, phone = new_page(DESK), new_page(PHONE)
    with Server(tmp_path) as server:
        name_the_event(desk, server, "Hallettsville-style")
        press(desk, "Create the tournament")
        enter_the_teams(desk)
        go(desk, "Floor")
        expect(desk.get_by_text("8 teams play 5 rounds")).to_be_visible()
        press(desk, "Make the draw and start play")
        score_on_a_phone(desk, phone, server)
        assert enter_the_pile(desk) == 3
        for number in range(2, 6):
            go(desk, "Floor")
            press(desk, f"Start round {number}")
            assert enter_the_pile(desk) == 4
        go(desk, "Floor")
        go(desk, "Close qualifying and seed the brackets")
        desk.get_by_role("button", name="qualifying and seed the brackets").click()
        # Two semi-finals, a final and a third-place match of two games each, and three consolation games.
        assert sum(iter(lambda: enter_the_pile(desk), 0)) == 11
        go(desk, "Floor")
        expect(desk.get_by_role("heading", name="The tournament is over")).to_be_visible()
        phone.goto(f"{server.url}/e/spring-open/")
        expect(phone.locator(".places li").first).to_contain_text("1st Novak & Kubena Champions")
        phone.goto(f"{server.url}/e/spring-open/teams/1/")
        phone.locator(".matches a").first.tap()
        expect(phone.locator(".hands tbody tr").first).to_contain_text("Novak & Kubena bid 31: set")


@pytest.mark.long_run
def test_a_festival_on_paper_at_five_tables(tmp_path, new_page):
    desk = new_page(DESK)
    with Server(tmp_path) as server:
        name_the_event(desk, server, "Double elimination")
        desk.get_by_label("Tables, if you are short").fill("5")
        expect(desk.get_by_text("Nello may be bid for 1 mark or more")).to_be_visible()
        press(desk, "Create the tournament")
        go(desk, "Teams")
        go(desk, "From a list")
        others = (f"Al Peña{letter} & Jo Vasek{letter}" for letter in "abcdefghijkl")
        desk.get_by_label("Or paste the list").fill("\n".join(["Ada Novak & Boyd Kubena", *others]))
        press(desk, "Enter 13 teams")
        go(desk, "Floor")
        press(desk, "Make the draw and start play")
        piles = list(iter(lambda: enter_the_pile(desk), 0))
        # Twelve teams lose twice each, and the champions never.
        assert (max(piles), sum(piles)) == (5, 24)
        go(desk, "Floor")
        expect(desk.locator(".places li").first).to_contain_text("1st Novak & Kubena Champions")
