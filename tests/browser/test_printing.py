from collections import Counter

import pytest
from playwright.sync_api import expect

from tests.support.events import Event
from tests.support.paper import Pdf, ask, enter_awkward_teams, id_of, picture, printed, wait_for
from tests.support.screens import DESK
from tests.support.server import Server
from tests.support.workers import without_pango

SESSION_OF_THE_DIRECTOR = """
from django.test import Client
client = Client()
client.force_login(User.objects.get(username="director"))
print(client.session.session_key)
"""


def desk_of(server, new_page):
    page = new_page(DESK)
    session = server.run("shell", "-c", SESSION_OF_THE_DIRECTOR).stdout.split()[-1]
    page.context.add_cookies([{"name": "sessionid", "value": session, "url": server.url}])
    return page


def event_with_a_logo(api):
    event = enter_awkward_teams(Event(api, 30, name="Printers’ Open", seed=3))
    api.post(f"{event.path}/", {"hall_address": "http://192.168.1.20:8042"}, "PATCH")
    api.upload(f"{event.path}/stationery/logo/", picture(), "logo.png")
    return event.advance()


@pytest.mark.pdf
def test_one_click_shows_progress_and_then_hands_over_the_file(server, director, new_page):
    event, page = Event(director, 6).advance(), desk_of(server, new_page)
    page.goto(f"{server.url}/desk/{event.slug}/print/")
    with page.context.expect_event("response", lambda reply: reply.url.endswith("/file/"), timeout=120_000) as file:
        page.get_by_role("button", name="Round 1: score sheets and pairings").click()
        expect(page.get_by_role("heading")).to_have_text("Pairings and score sheets · Qualifying · Round 1")
    assert file.value.headers["content-type"] == "application/pdf"
    page = page.context.new_page()
    page.goto(f"{server.url}/desk/{event.slug}/print/")
    expect(page.get_by_role("button", name="Round 1: score sheets")).to_contain_text("Printed")


@pytest.mark.pdf
def test_without_pango_the_browser_prints_the_same_pages(server, director, new_page, tmp_path):
    def letters_by_page(pdf):
        """Whatever their order, which differs with who drew them. The foot's time and the short codes differ too."""
        pages = ([word.text for word in words] for words in pdf.words)
        return [
            Counter("".join(word for word in words if word.istitle() and word.isalpha() and len(word) > 3))
            for words in pages
        ]

    orders = [
        ("score-sheets", {"per_page": 2, "paper": "a4"}),
        ("team-cards", {"teams": [1, 2, 31, 32, 33]}),
        ("standings", {}),
        ("blank-bracket", {"count": 64}),
    ]
    with Server(tmp_path, **without_pango(tmp_path)) as laptop:
        with_pango, event = event_with_a_logo(director), event_with_a_logo(laptop.organiser())
        page = desk_of(laptop, new_page)
        for kind, options in orders:
            job = wait_for(event.api, ask(event, kind, **options), "done")
            page.goto(f"{laptop.url}/desk/documents/{id_of(job)}/file/", wait_until="networkidle")
            assert job["media_type"] == "text/html"
            assert page.locator(".logo").first.evaluate("logo => logo.naturalWidth") == 400
            from_browser, pdf = Pdf(page.pdf(prefer_css_page_size=True)), printed(with_pango, kind, **options)
            assert from_browser.sizes == pdf.sizes
            assert letters_by_page(from_browser) == letters_by_page(pdf)
        page.evaluate("() => { window.print = () => { document.title = 'printing'; }; }")
        page.get_by_role("button", name="Print 2 pages").click()
        expect(page).to_have_title("printing")
