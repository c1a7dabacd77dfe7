import re

from django.test import Client

from sevenmarks.web import addresses
from tests.support.events import Event
from tests.support.pages import desk_url, words

HALL = "192.168.1.20:8042"


def trial_path(desk, event):
    return re.search(
        r'href="http://[^/]+(/desk/[^"]+/phones/\w+/)"', desk.get(desk_url("phones", event)).content.decode()
    )[1]


def test_only_another_device_proves_the_address(director, desk, monkeypatch):
    monkeypatch.setattr(addresses, "network_addresses", lambda: ["192.168.1.20"])
    event = Event(director, public=False)
    path = trial_path(desk, event)
    assert "the desk’s own computer" in words(Client().get(path, HTTP_HOST=HALL, REMOTE_ADDR="192.168.1.20"))
    assert "No phone has reached" in words(desk.get(desk_url("phones", event)))
    assert "It works" in words(Client().get(path, HTTP_HOST=HALL, REMOTE_ADDR="192.168.1.77"))
    assert f"A phone has reached http://{HALL}." in words(desk.get(desk_url("phones", event)))
    assert event.entry(1)["link"].startswith(f"http://{HALL}/t/")


def test_the_desk_says_when_the_computer_has_lost_the_printed_address(director, desk, monkeypatch):
    event = Event(director)
    desk.post(desk_url("phones", event), {"hall_address": HALL})
    for own, is_warned in ((["192.168.1.20"], False), (["10.0.0.5"], True)):
        monkeypatch.setattr(addresses, "network_addresses", own.copy)
        assert ("address has changed" in words(desk.get(desk_url("floor", event)))) == is_warned


def test_an_address_with_a_path_is_refused(director, desk):
    page = desk.post(desk_url("phones", Event(director)), {"hall_address": "hall.example/x"})
    assert "Give just the address and port" in words(page)
