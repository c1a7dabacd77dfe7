import re
from urllib.parse import urlsplit

import pytest
from django.test import Client
from django.urls import reverse

from players.models import User
from sevenmarks.web.first_account import first_account_secret
from tests.support.events import Event
from tests.support.pages import desk_url, words

ADA = {"name": "Ada Novak", "password": "double six wins"}
pytestmark = pytest.mark.django_db


def first_link():
    return reverse("desk:first-account", args=[first_account_secret()])


def test_the_first_link_makes_one_account_with_a_club(client):
    assert client.post(first_link(), ADA).url == "/desk/new/"
    Client().post(first_link(), {"name": "Boyd", "password": "another long one"})
    assert [(user.username, user.memberships.get().role) for user in User.objects.all()] == [("Ada Novak", "owner")]


def test_a_guessed_link_and_the_demos_link_open_nothing(client):
    assert client.post(reverse("desk:first-account", args=["guess"]), ADA).status_code == 404
    client.post(first_link(), ADA)
    assert Client().get(reverse("desk:demo", args=[first_account_secret()])).status_code == 404


def test_a_weak_password_is_refused_with_the_name_kept(client):
    page = client.post(first_link(), {**ADA, "password": "42"})
    assert "This password is too short" in words(page)
    assert b'value="Ada Novak"' in page.content
    assert not User.objects.exists()


def test_signing_in(client):
    Client().post(first_link(), ADA)
    assert "do not go together" in words(client.post("/desk/sign-in/", {"username": "Ada Novak", "password": "wrong"}))
    assert client.post("/desk/sign-in/", {"username": "Ada Novak", "password": ADA["password"]}).url == "/desk/"


def test_an_invited_volunteer_makes_an_account_that_can_create_nothing(client, director):
    event = Event(director)
    link = urlsplit(event.do("invitations", {"role": "volunteer"})["link"]).path
    assert "Somebody has that name here already" in words(client.post(link, {**ADA, "name": "Director"}))
    assert client.post(link, ADA).url == desk_url("floor", event)
    assert client.get("/desk/new/").status_code == 403
    assert "This invitation no longer works" in words(Client().get(link))


def test_joining_by_invitation_does_not_use_up_the_first_link(client, director):
    client.post(urlsplit(Event(director).do("invitations", {"role": "volunteer"})["link"]).path, ADA)
    assert Client().post(first_link(), {"name": "director", "password": "another long one"}).url == "/desk/new/"


@pytest.mark.both_databases
def test_a_forgotten_password_is_set_from_the_laptops_own_window_and_nowhere_else(director, client, capsys):
    User.objects.update(is_superuser=True)
    forgotten = reverse("desk:forgotten")
    assert "Ask whoever runs" in words(client.post(forgotten, REMOTE_ADDR="203.0.113.9", follow=True))
    assert capsys.readouterr().out == ""
    page = client.post(forgotten, follow=True)
    link = re.search(r"/desk/password/\S+", capsys.readouterr().out)[0]
    assert link not in page.content.decode()
    client.post(link, {"password": "double six wins"})
    assert User.objects.get().check_password("double six wins")
