from functools import partial

import pytest

from tests.support.screens import PHONE
from tests.support.tables import Table


@pytest.fixture
def new_table(server, director, new_page):
    return partial(Table, server, director, new_page)


@pytest.fixture
def table(new_table):
    return new_table()


@pytest.fixture
def blank_page(server, new_page):
    """A page of the site with no script of its own, in which to import the phone's modules."""
    page = new_page(PHONE)
    page.goto(f"{server.url}/code/")
    return page
