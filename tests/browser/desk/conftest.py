import re

import pytest

from tests.support.screens import DESK

PASSWORD = "double six wins"


@pytest.fixture(scope="session")
def first_link(server, director):
    return server.url + re.search(r"/desk/first/\w+/", server.output)[0]


@pytest.fixture
def open_desk(server, first_link, new_page):
    """Opens a page of an event's desk, on a laptop of its own, as the director."""

    def open_at(event, path=""):
        page = new_page(DESK)
        page.goto(first_link)
        page.get_by_label("Your name").fill("director")
        page.get_by_label("password").fill(PASSWORD)
        page.keyboard.press("Enter")
        page.get_by_role("button", name="Sign out").wait_for()
        page.goto(f"{server.url}/desk/{event.slug}/{path}")
        return page

    return open_at
