from playwright.sync_api import expect

from tests.support.events import A, B
from tests.support.screens import PHONE
from tests.support.seasons import event_of, play_by_hand

SMALLEST_TARGET = "Math.min(...[...document.querySelectorAll('a')].map(a => a.getBoundingClientRect().height))"


def tap(page, *names):
    """Each step must fit the screen, since the next page opens at the top."""
    for name in names:
        assert page.evaluate("document.documentElement.scrollHeight <= innerHeight")
        assert page.evaluate(SMALLEST_TARGET) >= 48
        with page.expect_navigation():
            page.get_by_role("link", name=name, exact=True).tap()


def test_a_judge_taps_a_trick_and_a_renege_and_can_take_a_tap_back(server, new_page):
    page = new_page(PHONE)
    page.goto(f"{server.url}/judge/")
    tap(page, "Who takes this trick?", "Fives", "6-2", "6-1", "4-4", "Undo", "5-0", "6-6")
    expect(page.get_by_role("heading")).to_have_text("The 5-0 takes it, for 6 points")
    tap(page, "Another question", "Was this a renege?", "Fives", "6-2", "1-1", "6-5")
    tap(page, "That’s all")
    expect(page.get_by_text("The 6-5 is a trump, so it is not one of the sixes.")).to_be_visible()


def test_a_learner_chooses_seven_tiles(server, new_page):
    page = new_page(PHONE)
    page.goto(f"{server.url}/learn/practice/")
    tap(page, "5-5", "6-5", "5-4", "5-1", "3-3", "4-2", "1-0")
    expect(page.get_by_text("open near 30")).to_be_visible()


def test_statistics_keep_themselves_current(server, director, new_page):
    event, page = event_of(director).advance(), new_page(PHONE)
    page.goto(f"{server.url}/e/{event.slug}/statistics/")
    match = event.match_of(1)
    play_by_hand(event, match, [B, {**A, "bid": 84, "trump": "fives"}, *[A] * 5])
    expect(page.locator(".chart rect")).to_have_count(2)
