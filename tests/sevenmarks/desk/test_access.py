"""Every desk route is tried, so that one added later cannot be left open."""

from uuid import uuid4

import pytest
from django.test import Client
from django.urls import get_resolver, reverse

from tests.support.events import Event
from tournaments.models import Tournament

FOR_VOLUNTEERS = {
    *("floor", "calls", "teams", "team", "search", "check-in", "standings", "spreadsheet", "games", "match"),
    *("scores", "scores-table", "pile-save", "checking", "checking-table", "pile-check", "game", "read-back"),
    *("cards", "card", "door", "door-suggestions", "door-team"),
}


def desk_routes(event):
    known = {"slug": event.slug, "match_id": event.ready()[0]["id"], "number": 1, "key": "qualifying", "kind": "score"}
    routes = get_resolver().namespace_dict["desk"][1].reverse_dict
    for name in (name for name in routes if isinstance(name, str) and name != "try-phone"):
        for ((_, parameters),), *_ in routes.getlist(name):
            if "slug" in parameters:
                yield name, reverse(f"desk:{name}", kwargs={each: known.get(each) or uuid4() for each in parameters})


@pytest.fixture
def event(director):
    return Event(director).advance()


def revision():
    return Tournament.objects.get().revision


def test_a_stranger_is_asked_to_sign_in(event):
    assert {Client().post(url).url.split("?")[0] for _, url in desk_routes(event)} == {"/desk/sign-in/"}


def test_another_clubs_director_is_not_told_that_it_exists(event, outsiders_desk):
    before = revision()
    assert {outsiders_desk.post(url).status_code for _, url in desk_routes(event)} == {404}
    assert revision() == before


def test_a_volunteer_gets_scores_and_check_in_and_nothing_else(event, outsider, outsiders_desk):
    outsider.post(f"/invitations/{event.do('invitations', {'role': 'volunteer'})['key']}/accept/")
    assert {name for name, url in desk_routes(event) if outsiders_desk.post(url).status_code != 403} == FOR_VOLUNTEERS
    assert event.entry(1)["key"] not in outsiders_desk.get(f"/desk/{event.slug}/teams/1/").content.decode()


def test_looking_changes_nothing_and_an_empty_form_breaks_nothing(event, desk):
    before, routes = revision(), list(desk_routes(event))
    assert {desk.get(url).status_code for _, url in routes} <= {200, 302, 404, 405}
    assert revision() == before
    assert {desk.post(url).status_code for _, url in routes} <= {200, 302, 404}
