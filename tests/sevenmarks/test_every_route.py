"""Every route, of pages and the API, as five kinds of visitor."""

import pytest

from tests.support import routes
from tests.support.club import Club, every_route
from tournaments.models import Tournament


@pytest.fixture
def club(director, outsider):
    return Club(director)


def test_every_route_has_a_stated_rule():
    assert set(every_route()) ^ set(routes.RULES) == set()


def test_each_route_lets_in_those_that_its_rule_names_and_nobody_else(club):
    found = {route: club.let_in(*route) for route in routes.RULES}
    assert {route: allowed for route, allowed in found.items() if allowed != routes.RULES[route]} == {}


def test_making_an_event_public_opens_only_what_is_for_following_it(club):
    club.event.api.post(f"{club.event.path}/", {"public": True}, "PATCH")
    club.visitors = {name: club.visitors[name] for name in (routes.STRANGER, routes.OTHER_CLUB)}
    own = [route for route in routes.RULES if "<slug>" in route[1] or "<match_id>" in route[1]]
    assert {route for route in own if club.let_in(*route)} == routes.OPEN_WHEN_PUBLIC


def test_looking_changes_nothing(club):
    before = Tournament.objects.get().revision
    for method, path in routes.RULES:
        if method in ("", "GET"):
            club.visitors[routes.OWNER].get(club.address(path))
    assert Tournament.objects.get().revision == before
