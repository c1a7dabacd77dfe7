"""Browser tests drive a real server, and set events up through its API."""

from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.screens import launch
from tests.support.server import Server

# Generous, because nothing here is a test of speed.
expect.set_options(timeout=20_000)


def pytest_collection_modifyitems(items):
    for item in items:
        if Path(__file__).parent in item.path.parents:
            item.add_marker(pytest.mark.chromium)


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server")) as running:
        yield running


@pytest.fixture(scope="session")
def director(server):
    return server.organiser()


# Not for the whole session: while Playwright's event loop runs, Django refuses database calls in this thread.
@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture
def new_page(browser):
    """Opens a page on a device of its own, such as `new_page(PHONE)`. A script error on any fails the test."""
    contexts, errors = [], []

    def open_page(device, **options):
        context = browser.new_context(**device, **options)
        context.on("weberror", lambda error: errors.append(str(error.error)))
        context.on("console", lambda line: "Content Security Policy" in line.text and errors.append(line.text))
        contexts.append(context)
        return context.new_page()

    yield open_page
    for context in contexts:
        context.close()
    assert errors == []
