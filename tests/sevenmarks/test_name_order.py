"""Every list by name has Ł among the Ls and Ø among the Os, on either database."""

from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection

from players.models import Player
from players.people import Person
from players.roster import correct
from tests.support.events import Event
from tests.support.paper import printed

pytestmark = pytest.mark.both_databases

NAMES = ["Lee", "Łukasz", "Lutz", "Mayes", "Orsak", "Ørsted", "Ortiz", "Zapata"]


@pytest.fixture
def event(director):
    event = Event(director, teams=0)
    for name in reversed(NAMES):
        event.enter(f"{name} Abel", f"Zoe {name}", name=name)
    return event


def order_in(text, form="{}"):
    return sorted(NAMES, key=lambda name: text.index(form.format(name)))


def roster(director):
    return [player["name"] for player in director.listing("/roster/") if player["name"].endswith("Abel")]


def test_the_roster_and_the_public_players(event, director, client):
    event.advance().play_ready()
    assert roster(director) == [f"{name} Abel" for name in NAMES]
    assert order_in(client.get("/players/?q=abel").text, "{} Abel") == NAMES


def test_plain_letters_find_them(event, director, desk):
    event.advance().play_ready()
    assert [each["name"] for each in director.listing("/roster/?q=lukasz")] == ["Łukasz Abel", "Zoe Łukasz"]
    assert "Zoe Ørsted" in desk.get("/players/?q=orsted").text
    assert "Zoe Ørsted" in desk.get(f"/desk/{event.slug}/search/?q=orsted", follow=True).text


def test_a_corrected_name_moves_to_its_place(event, director):
    correct(Player.objects.get(name="Zapata Abel"), Person("Đinh Abel"))
    assert roster(director)[:2] == ["Đinh Abel", "Lee Abel"]


def test_an_upgrade_puts_an_older_roster_in_order(event, director):
    Player.objects.update(sort_key="")
    migration = import_module("players.migrations.0002_player_sort_key")
    migration.fill_sort_keys(apps, SimpleNamespace(connection=connection))
    assert roster(director) == [f"{name} Abel" for name in NAMES]


@pytest.mark.parametrize("page", ["", "projector/", "projector/codes/"])
def test_the_hall(event, desk, page):
    event.advance()
    assert order_in(desk.get(f"/e/{event.slug}/{page}").text, ">{}<") == NAMES


@pytest.mark.pdf
def test_pairings_by_surname(event):
    assert order_in(printed(event.advance(), "pairings-by-surname").text, "{}, Zoe") == NAMES
