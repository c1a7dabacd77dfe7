"""A six-week club season and a ten-week league at phone size, against sums made here."""

import os
from collections import Counter, defaultdict
from fractions import Fraction
from random import Random

import pytest
from playwright.sync_api import expect

from tests.support.events import Event, score, sheet, teams_in
from tests.support.screens import PHONE, accessibility_faults

pytestmark = [pytest.mark.chromium, pytest.mark.long_run]
NAMES = [f"{first} Night" for first in ("Ada", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ida", "Jo")]
POINTS = [10, 7, 5, 3]


def look(page, name):
    assert (page.evaluate("document.documentElement.scrollWidth"), accessibility_faults(page)) == (360, [])
    if folder := os.environ.get("SCREENSHOTS"):
        page.screenshot(path=f"{folder}/{name}.png", full_page=True)


def press(page, name):
    with page.expect_navigation():
        page.get_by_role("button", name=name, exact=True).first.click()


def type_score(page, a, b):
    page.locator("[name=a]").first.fill(str(a))
    page.locator("[name=b]").first.fill(str(b))


def test_six_club_nights_make_a_season(director, open_desk):
    event, random, expected = Event(director, 0, preset="club-night", name="Tuesday 42"), Random(6), Counter()
    season = director.post(
        "/seasons/", {"name": "Tuesdays", "place_points": POINTS, "attendance_points": 1, "events": [event.slug]}
    )
    page = open_desk(event, "tonight/")
    page.set_viewport_size(PHONE["viewport"])
    desk = page.url.partition(event.slug)[0]
    for name in NAMES:
        page.get_by_label("Someone new").fill(name)
        with page.expect_navigation():
            page.keyboard.press("Enter")
    for week in range(6):
        here = random.sample(NAMES, 9)
        if week:
            page.goto(desk)
            press(page, "Same as last week")
            event.slug = page.url.split("/")[-3]
            event.path = f"/tournaments/{event.slug}"
        for name in NAMES:
            page.get_by_label(name).set_checked(name in here)
        if not week:
            look(page, "who")
        press(page, "Seat the tables")
        tonight, games = page.url, {}
        for number in range(3):
            if number == 0 and week == 2:
                page.get_by_text("Someone has to leave in mid-game").click()
                for who in ("leaver", "sitter"):
                    page.locator(f"[name={who}]").first.check()
                press(page, "Change them over")
            if number == 1 and not week:
                look(page, "round")
            for match in event.ready():
                final = random.sample([7, random.randrange(7)], 2)
                page.goto(f"{desk}{event.slug}/matches/{match['id']}/")
                type_score(page, *final)
                press(page, "Save")
                games[match["id"]] = match, final
            page.goto(tonight)
            if number == 1:
                page.get_by_role("group", name=here[0]).get_by_label("Resting").check()
            press(page, "Another round" if number < 2 else "That’s the night")
        if week == 4:
            match, final = next(iter(games.values()))
            event.reverse(match)
            final.reverse()
        rows = event.standings("main")
        rates = night_rates(games.values(), here)
        assert [rates[row["name"]] for row in rows] == sorted(rates.values(), reverse=True)
        rows.sort(key=lambda row: row["wins"] + row["losses"] < 3)
        expected.update({row["name"]: 1 + points for row, points in zip(rows, POINTS + [0] * 9, strict=False)})
    assert {row["name"]: row["points"] for row in director.listing(f"/seasons/{season['id']}/standings/")} == expected
    page.goto(f"{desk}club/ratings/")
    page.get_by_role("link", name="The club’s public page").click()
    expect(page.get_by_role("heading", name="Champions")).to_be_visible()
    look(page, "club")


def night_rates(games, here):
    own = defaultdict(list)
    for match, final in games:
        for side, (scored, conceded) in zip("ab", (final, final[::-1]), strict=True):
            for name in match[side]["players"]:
                own[name].append((scored > conceded, scored))
    return {
        name: [Fraction(sum(each[at] for each in own[name]), len(own[name]) or 1) for at in (0, 1)] for name in here
    }


def test_a_ten_week_league(director, open_desk, new_page):
    event, random = Event(director, 11, preset="weekly-league", name="Winter League").advance(), Random(10)
    phone = new_page(PHONE)
    phone.goto(event.entry(1)["link"].replace("127.0.0.1", "hall.test"))
    expect(phone.get_by_text("Play by")).to_be_visible()
    look(phone, "phone")
    phone.get_by_role("link", name="Dates, opponents and reminders").click()
    expect(phone.get_by_text("Play now, by")).to_be_visible()
    look(phone, "league")
    page, matches, results = open_desk(event), event.ready(), {}
    page.set_viewport_size(PHONE["viewport"])
    desk = page.url
    assert len({match["due_on"] for match in matches}) == 10
    for index, match in enumerate(random.sample(matches, len(matches) - 4)):
        if index == 20:
            page.goto(f"{desk}teams/2/")
            page.get_by_text("Put in a substitute").click()
            page.locator("[name=leaver]").first.check()
            page.get_by_label("Who stands in?").fill("Sub Stitute")
            press(page, "Put them in")
        results[match["id"]] = match, (final := random.sample([7, random.randrange(7)], 2))
        for game in (1, 2):
            if 1 in teams_in(match):
                page.goto(f"{desk}matches/{match['id']}/")
                page.locator(f"#game-{game} [name=a]").fill(str(final[0]))
                page.locator(f"#game-{game} [name=b]").fill(str(final[1]))
                press(page, "Save")
            else:
                event.submit(match, sheet(score=score(*final)), game=game)
    page.goto(f"{desk}timetable/")
    press(page, "End league now")
    press(page, "End it")
    match, final = next(iter(results.values()))
    final[final.index(min(final))] = (min(final) + 1) % 7
    for game in (1, 2):
        event.submit(match, event.correction(match, game, score=score(*final)), game=game)
    sums = defaultdict(Counter)
    for match, final in results.values():
        for team, (scored, conceded) in zip(teams_in(match), (final, final[::-1]), strict=True):
            sums[team].update(
                {"wins": scored > conceded, "losses": scored < conceded, "for": 2 * scored, "against": 2 * conceded}
            )
    assert {row["entry"]: {name: row[name] for name in sums[1]} for row in event.standings("main")} == {
        team: dict(own) for team, own in sums.items()
    }
