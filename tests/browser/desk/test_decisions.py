"""Each of a director's decisions, made at the desk in the middle of an event."""

import os
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.events import A, Event, sheet, teams_in
from tests.support.screens import PHONE

pytestmark = [pytest.mark.chromium, pytest.mark.long_run]
PLAN = [
    {"key": "qualifying", "format": "random", "rounds": 1},
    {"key": "final", "format": "single", "from": "qualifying", "ranks": [1, 4], "best_of": 3, "third_place": True},
]


def press(page, *buttons):
    for name in buttons:
        page.get_by_role("button", name=name).first.click()
        page.wait_for_load_state()
        if folder := os.environ.get("SCREENSHOTS"):
            page.screenshot(path=f"{folder}/{len(list(Path(folder).iterdir())):02}.png", full_page=True)


def test_a_day_of_decisions(director, open_desk, new_page):
    event = Event(director, 7, stages=PLAN, name="Decision Day").advance()
    event.do("money/terms", {"fee_cents": 4000, "prizes": {"final": [{"percent": 70}, {"percent": 30}]}}, "PUT")
    page = open_desk(event, "teams/7/")
    desk = page.url.removesuffix("teams/7/")
    press(page, "Entered by mistake", "Remove them")

    page.goto(f"{desk}games/")
    page.get_by_text("Drawn from a real hat").click()
    expect(page.get_by_label("The numbers at each table")).to_be_focused()
    page.keyboard.type("1 6\n2 5\n3 3")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Drawn twice: team 3. Missed: team 4.")).to_be_visible()
    page.get_by_label("The numbers at each table").fill("1 v 6\n2-5\n\n3, 4")
    press(page, "Check the draw", "Use it")
    assert event.pairings() == [("1", [1, 6]), ("2", [2, 5]), ("3", [3, 4])]

    event.play_ready()
    first, second, _, fourth, fifth, _ = event.advance().order()
    event.play(event.match_of(second), "a")
    page.goto(f"{desk}teams/{fourth}/")
    page.get_by_text("Give their place in final to an alternate").click()
    press(page, "See what changes", "Bring them in")
    semi = event.match_of(first)
    assert teams_in(semi) == [first, fifth]

    phone = new_page(PHONE)
    phone.goto(event.entry(first)["link"].replace("127.0.0.1", "hall.test"))
    page.goto(f"{desk}matches/{semi['id']}/games/1/penalty/")
    page.get_by_role("radio", name=semi["b"]["name"]).check()
    page.get_by_label("Marks to the other side").fill("2")
    page.get_by_label("What for?").fill("10 minutes late")
    press(page, "See what changes", "Save it")
    phone.get_by_role("button", name="Carry on from 2–0").click(timeout=15_000)
    expect(phone.get_by_text("penalised 2: 10 minutes late").first).to_be_visible(timeout=15_000)
    event.submit(
        semi, sheet(event.match(semi)["games"][0]["sheet"], hands=event.match(semi)["games"][0]["hands"] + [A] * 5)
    )

    page.goto(f"{desk}timetable/")
    page.get_by_label("Final: games to").fill("5")
    press(page, "Change final", "Change it", "No match for third place", "Change it")
    page.goto(f"{desk}matches/{semi['id']}/games/2/forfeit/")
    page.get_by_role("radio", name=semi["b"]["name"]).check()
    page.get_by_label("This game only").check()
    press(page, "See what changes", "Save it")
    expect(phone.get_by_text("Won 2–0").first).to_be_visible(timeout=15_000)

    page.goto(f"{desk}teams/{second}/money/")
    page.get_by_text("Give them a fee of their own").click()
    page.get_by_label("Their own fee").fill("$20")
    press(page, "Save their fee")
    for number, cents in ((first, 5000), (second, 2000)):
        event.do(f"entries/{number}/payments", {"cents": cents, "method": "cash"})
    page.goto(f"{desk}timetable/")
    press(page, "Split the money and play on", "Split it")
    page.goto(f"{desk}money/other/")
    page.get_by_label("Raffle").check()
    page.get_by_label("Amount").fill("125")
    press(page, "Record it")
    page.goto(f"{desk}money/")
    press(page, "cash to")
    expect(page.get_by_text("$30 handed over")).to_be_visible()
    assert event.api.get(f"{event.path}/money/")["box"]["by_method"] == {"Cash": 16_500}

    event.rules["final"]["target"] = 5
    assert [row["rank"] for row in event.finish().standings("final")] == [1, 2, 3, 3]
    page.goto(f"{desk}setup/")
    press(page, "Put it away")
    expect(page.get_by_text("1 put away")).to_be_visible()
    page.goto(desk.replace(event.slug, Event(director, 2, name="A Slip").slug) + "setup/delete/")
    press(page, "Delete it")
    expect(page.get_by_text("Deleted A Slip.")).to_be_visible()

    season = director.post("/seasons/", {"name": "Decisions", "place_points": [10, 5], "full_field": 4})
    page.goto(f"{page.url}club/seasons/{season['id']}/paper/")
    page.get_by_label("Its name").fill("May")
    page.get_by_label("One team on each line").fill("1st. Una Quill and Vic Rusk, Jr.\n2) Wes Stone, Xan Tull")
    press(page, "Check the places", "Add it to the season")
    rows = director.listing(f"/seasons/{season['id']}/standings/")
    assert [(row["name"], row["points"]) for row in rows[:3]] == [
        ("Una Quill", 5),
        ("Vic Rusk, Jr.", 5),
        ("Wes Stone", 3),
    ]
