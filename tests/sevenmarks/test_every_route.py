"""Every route, of pages and the API, as five kinds of visitor."""

from functools import partial

import pytest
from django.apps import apps
from rest_framework.authtoken.models import Token

from players.models import Player
from tests.support import routes
from tests.support.club import Club, every_route
from tests.support.events import Event
from tests.support.writes import PLAYERS, SCHEMA, VALID, valid_request, writes_in
from tournaments.models import Membership, Tournament
from tournaments.queries.sql import fetch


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


def stored():
    return {model: fetch(f"SELECT * FROM {model._meta.db_table} ORDER BY 1") for model in apps.get_models()}


@pytest.mark.both_databases
def test_looking_changes_nothing(club):
    before = stored()
    for method, path in routes.RULES:
        if method in ("", "GET"):
            club.visitors[routes.OWNER].get(club.address_with_secret(path))
    assert [model for model, rows in stored().items() if rows != before[model]] == []


def test_a_preview_changes_nothing_where_the_same_request_without_it_does(club, director):
    offered = {name: write for name, write in writes_in(director.get(SCHEMA)).items() if write.offers_preview}
    assert set(offered) - set(VALID) == set(), "Give these a request in tests/support/writes.py."
    assert "withdraw_entry" in offered
    for name, write in offered.items():
        with valid_request(club, name, write) as (address, body):
            before = stored()
            send = director.upload if isinstance(body, bytes) else partial(director.attempt, method=write.method)
            preview = send(f"{address}?preview=true", body)
            assert (preview.status, stored() == before) == (200, True), (name, preview.body)
            stale = send(f"{address}?seen=other", body)
            assert (stale.refusal, stored() == before) == ((409, "stale_preview"), True), name
            reply = send(f"{address}?seen={preview.json['seen']}", body)
            assert (reply.status < 300, stored() != before) == (True, True), name


def test_a_write_with_no_preview_refuses_to_give_one(club, director):
    others = [write for write in writes_in(director.get(SCHEMA)).values() if not write.offers_preview]
    before, refusals = stored(), {}
    for write in others:
        address = club.address(write.path[1:].replace("{", "<").replace("}", ">"))
        refusals[write.method, write.path] = director.attempt(f"{address}?preview=true", {}, write.method).refusal
    assert set(refusals.values()) == {(400, "no_preview")}, refusals
    assert stored() == before


def test_the_schema_asks_for_a_token_wherever_a_stranger_and_a_team_are_turned_away(stranger):
    needing_no_account = {route for route, allowed in routes.RULES.items() if routes.TEAM in allowed or not allowed}
    needing_no_account |= routes.OPEN_WHEN_PUBLIC
    described = {
        (method.upper(), path[1:].replace("{", "<").replace("}", ">"))
        for path, operations in stranger.get(SCHEMA)["paths"].items()
        for method, operation in operations.items()
        if operation["security"] != [{"tokenAuth": []}]
    }
    public_seasons = {("GET", f"api/v1/seasons/<season_id>/{part}") for part in ("", "standings/")}
    assert described ^ {route for route in needing_no_account if route[0]} == public_seasons


@pytest.mark.parametrize("role", ["volunteer", "director"])
def test_someone_invited_to_one_event_reads_and_touches_nothing_of_the_roster_or_another_event(club, director, role):
    """Everyone in the event, and everyone whom the requests name, also plays in another."""
    elsewhere = Event(director, 0)
    for names in [each["players"] for each in club.event.entries()] + [PLAYERS]:
        elsewhere.do("entries", {"players": [{"name": each["name"], "email": "kept@example.org"} for each in names]})
    Membership.objects.filter(user__username="volunteer").update(role=role)
    visitor = club.visitors[routes.VOLUNTEER]
    helper = director.using(f"Token {Token.objects.get(user__username='volunteer').key}")
    for method, path in routes.RULES:
        if method in ("", "GET"):
            reply = visitor.get(club.address(path) + "?format=csv" * path.endswith("spreadsheets/<kind>/"))
            assert b"kept@" not in reply.getvalue(), path

    def out_of_reach():
        players = list(Player.objects.filter(email="kept@example.org").order_by("pk").values_list())
        return players, Tournament.objects.get(slug=elsewhere.slug).revision

    before, done = out_of_reach(), set()
    for name, write in writes_in(director.get(SCHEMA)).items():
        if isinstance(VALID.get(name), dict):
            with valid_request(club, name, write) as (address, body):
                reply = helper.attempt(
                    address, body | {"new_name": "spelling"} if name == "edit_entry" else body, write.method
                )
                done |= {name} if reply.status < 300 else set()
                assert (out_of_reach(), b"kept@" in reply.body) == (before, False), name
    assert done >= ({"edit_entry", "enter_at_door", "substitute"} if role == "director" else {"check_score"})
