import re

import pytest

from tests.support.screens import DESK

PASSWORD = "double six wins"


@pytest.fixture(scope="session")
def first_link(server, director):
    return server.url + re.search(r"/desk/first/\w+/", server.output)[0]


@pytest.fixture(scope="session")
def cookies():
    """Those of the first desk to sign in. The rest borrow them, since checking a password is slow by design."""
    return []


@pytest.fixture
def open_desk(server, first_link, new_page, cookies):
    """Opens a page of an event's desk, on a laptop of its own, as the director."""

    def open_at(event, path=""):
        page = new_page(DESK)
        if not cookies:
            page.goto(first_link)
            page.get_by_label("Your name").fill("director")
            page.get_by_label("password").fill(PASSWORD)
            page.keyboard.press("Enter")
            page.get_by_role("button", name="Sign out").wait_for()
            cookies.extend(each for each in page.context.cookies() if each["name"] == "sessionid")
        page.context.add_cookies(cookies)
        page.goto(f"{server.url}/desk/{event.slug}/{path}")
        return page

    return open_at
