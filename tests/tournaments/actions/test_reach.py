"""Whose details each role can see and change."""

import gzip
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module
from threading import Barrier
from time import sleep
from unittest.mock import patch

import pytest
from django.apps import apps
from django.db import connection
from django.test import Client
from rest_framework.authtoken.models import Token

from players.models import Player, User
from players.people import NewTeam, Person
from players.roster import fill_blanks
from tests.support.events import KNOCKOUT, Event, sheet
from tests.support.pages import desk_url, words
from tests.support.seasons import TEAMS, career_of, event_of, points_in, season_of
from tests.support.writes import undone
from tests.tournaments.actions.test_helpers import invited
from tests.tournaments.actions.test_sign_ups import ask, opened
from tournaments.actions import editing
from tournaments.actions.helpers import join_with_new_account
from tournaments.actors import Actor
from tournaments.models import Entry, Invitation

pytestmark = pytest.mark.both_databases

CORA = {"name": "Cora Peña", "hometown": "Shiner", "phone": "555-0100", "email": "cora@example.org"}
HASTY = {"name": "Cora Pena", "phone": "555-0199"}


def team(*people):
    return {"players": [each if isinstance(each, dict) else {"name": each} for each in people]}


@pytest.fixture
def last_year(director):
    event = Event(director, 0, stages=KNOCKOUT)
    event.do("entries", team(CORA, "Al Ruiz"))
    event.enter()
    return event.finish()


def cora(director):
    return {name: director.listing("/roster/?q=cora")[0][name] for name in CORA}


def test_what_a_volunteer_or_the_public_types_waits_for_a_director_of_the_club(last_year, director, outsider, desk):
    event, other = Event(director, 0), opened(director)
    invited(event, outsider, "volunteer").post(f"{event.path}/door/", team(HASTY, "Bo Best"))
    ask(other, HASTY, "Cy Cole")
    other.do("sign-ups/approve")
    assert (cora(director), event.entry(1)["name"]) == (CORA, "Peña & Best")
    assert "Phone: 555-0199 The roster has 555-0100" in words(desk.get("/desk/club/roster/differences/"))
    first, second = (each["id"] for each in director.listing("/roster/differences/"))
    outsider.attempt("/roster/differences/", {"ids": [first], "accept": True})
    director.attempt("/roster/differences/", {"ids": [first], "accept": False})
    assert cora(director) == CORA
    desk.post("/desk/club/roster/differences/", {"accept": second})
    assert (cora(director), director.listing("/roster/differences/")) == ({**CORA, **HASTY}, [])


def test_a_co_director_neither_changes_nor_reads_the_roster(last_year, director, outsider):
    event = Event(director, 0)
    helper = invited(event, outsider, "director")
    shown = helper.post(f"{event.path}/entries/", team("Cora Peña", {"name": "Bo Bset", "phone": "555-0142"}))
    assert [each["phone"] for each in shown["players"]] == ["", "555-0142"]
    helper.post(
        f"{event.path}/entries/1/", {**team({**HASTY, "name": "Kora P"}, "Bo Best"), "new_name": "spelling"}, "PUT"
    )
    assert (cora(director), event.entry(1)["name"]) == (CORA, "Peña & Best")
    copy = helper.post(f"{event.path}/copy/", {"name": "Mine", "with_entries": True})
    assert helper.get(f"/tournaments/{copy['slug']}/entries/1/")["players"][0]["email"] == ""
    assert b"cora@" not in gzip.decompress(helper.send("GET", f"{event.path}/export/").body)
    assert b"cora@" in gzip.decompress(director.send("GET", f"{event.path}/export/").body)


def test_a_new_name_over_a_player_with_history_is_a_question(last_year, director, desk):
    event = Event(director, 0)
    event.do("entries", team("Cora Peña", "Al Ruiz"))
    typed = {"name1": "Dee Vance", "name2": "Al Ruiz"}
    assert "a better spelling, or another person?" in words(desk.post(desk_url("team", event, 1), typed))
    assert event.attempt("entries/1", team("Dee Vance", "Al Ruiz"), "PUT").refusal == (409, "spelling_or_person")
    desk.post(
        desk_url("team", event, 1),
        {**typed, **{f"{name}1": CORA[name] for name in ("phone", "email")}, "new_name": "another_person"},
    )
    assert event.entry(1)["players"][0] == {"name": "Dee Vance", "hometown": "", "phone": "", "email": ""}
    assert last_year.entry(1)["players"][0] == CORA


def test_a_player_shown_by_initials_is_named_on_no_public_page(last_year, director, client):
    address = f"/players/{career_of(director, 'Cora')['player']['id']}/"
    event = Event(director, 0)
    event.enter("Kid Young", "Al Ruiz")
    assert director.listing("/careers/?q=young") == []
    pk = director.listing("/roster/?q=cora")[0]["id"]
    assert director.post(f"/roster/{pk}/initials/", {"by_initials": True}, "PUT")["name"] == "Cora Peña"
    assert (client.get(address).status_code, event.enter("Cora Peña", "Bo Best")["name"]) == (404, "P. & Best")
    pages = [f"/players/{career_of(director, 'Ruiz')['player']['id']}/", f"/e/{last_year.slug}/teams/1/"]
    assert [("Peña" in words(page), "C. P." in words(page)) for page in map(client.get, pages)] == [(False, True)] * 2
    director.post(f"/roster/{pk}/initials/", {"by_initials": False}, "PUT")
    assert last_year.entry(1)["name"] == "Peña & Ruiz"


def test_removal_ends_a_co_directors_invitations_token_and_sign_in(director):
    event = Event(director, 0)
    key = event.do("invitations", {"role": "director"})["key"]
    user, signed_in = join_with_new_account(Invitation.objects.get(key=key), "helper", "double six wins"), Client()
    signed_in.force_login(user)
    helper = director.using(f"Token {Token.objects.create(user=user).key}")
    helper.post(f"{event.path}/invitations/", {"role": "director"})
    event.attempt("helpers/helper", method="DELETE")
    assert (Invitation.objects.count(), helper.send("GET", "/roster/").status) == (0, 401)
    assert signed_in.get("/desk/").status_code == 302


def test_a_team_that_never_came_gets_no_season_points(director):
    event = event_of(director, TEAMS[:2], stages=KNOCKOUT).advance()
    event.submit(event.ready()[0], sheet(forfeit="b"))
    assert points_in(director, season_of(director, event.finish())) == {"Ada Ames": 11, "Bo Best": 11}


def test_an_upgrade_takes_back_the_points_of_a_team_that_never_came(director):
    event = event_of(director, TEAMS[:2], stages=KNOCKOUT).advance()
    with patch("tournaments.queries.finishes._never_came", return_value=set()):
        event.submit(event.ready()[0], sheet(forfeit="b"))
        season = season_of(director, event.finish())
    assert len(points_in(director, season)) == 4
    import_module("tournaments.migrations.0008_no_place_without_coming").drop_finishes_of_teams_that_never_came(
        apps, None
    )
    assert points_in(director, season) == {"Ada Ames": 11, "Bo Best": 11}


def test_filling_a_blank_does_not_bring_back_what_was_erased_meanwhile(last_year, director):
    Player.objects.update(hometown="")
    read_earlier = Player.objects.get(name=CORA["name"])
    director.post(f"/roster/{read_earlier.pk}/erase/")
    fill_blanks([read_earlier], [Person(CORA["name"], "Cuero")])
    assert cora(director) == {"name": CORA["name"], "hometown": "Cuero", "phone": "", "email": ""}


def test_a_merge_leads_the_old_address_to_the_new_and_can_be_undone(last_year, director, client):
    event_of(director, [("Corinne Pena", "Bo Best"), TEAMS[1]], stages=KNOCKOUT).finish()
    kept, gone = career_of(director, "Corinne"), career_of(director, "Cora")
    before, new, old = director.listing("/roster/"), kept["player"]["id"], gone["player"]["id"]
    director.post(f"/roster/{new}/merge/", {"other": old})
    assert client.get(f"/players/{old}/partners/").url == f"/players/{new}/partners/"
    assert len(director.get(f"/careers/{old}/")["events"]) == 2
    director.post(f"/roster/{old}/merge/", method="DELETE")
    assert (director.listing("/roster/"), career_of(director, "Corinne"), career_of(director, "Cora")) == (
        before,
        kept,
        gone,
    )


@pytest.mark.skipif(connection.vendor != "postgresql", reason="SQLite has one writer at a time.")
def test_two_directors_correct_shared_players_from_two_events_at_once(director, transactional_db):
    for _ in "ab":
        Event(director, 0).enter("Ada Ames", "Bo Best")
    actor, start, check = Actor(User.objects.get()), Barrier(2), editing.check_players

    def correct(entry, town):
        start.wait()
        editing.edit_entry(entry, NewTeam((Person("Ada Ames", town), Person("Bo Best", town))), actor)
        connection.close()

    # Each lingers with its own event locked, so that the other has time to lock the other.
    with (
        patch.object(editing, "check_players", lambda *given: sleep(0.2) or check(*given)),
        ThreadPoolExecutor() as pool,
    ):
        list(pool.map(correct, Entry.objects.all(), ("Shiner", "Cuero")))
    assert set(Player.objects.values_list("hometown", flat=True)) in ({"Shiner"}, {"Cuero"})


def test_initials_hold_on_the_sign_up_page_and_in_another_club_that_opens_the_file(director, outsider):
    with undone():
        event = Event(director, 2)
        event.do("sign-up", {"open": True}, "PATCH")
        event.do("sign-ups", {"players": [{"name": "Quillon Zzyzx"}]})
        event.do("sign-ups/approve")
        director.post(
            f"/roster/{director.listing('/roster/?q=zzyzx')[0]['id']}/initials/", {"by_initials": True}, "PUT"
        )
        assert director.using(None).get(f"{event.path}/sign-up/")["wanting_partners"] == ["Q. Z."]
        event.enter("Quillon Zzyzx", "Pa Smith")
        file = director.send("GET", f"{event.path}/export/").body
    earlier = Event(outsider, 0, name="Last Year")
    earlier.enter("Quillon Zzyzx", "Pa Smith")
    for slug in (outsider.upload("/tournaments/import/", file).json["slug"], earlier.slug):
        entries = str(outsider.using(None).listing(f"/tournaments/{slug}/entries/"))
        assert ("Q. Z." in entries, "Zzyzx" in entries) == (True, False)
