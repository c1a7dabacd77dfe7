"""What the floor says of the computer, and the manual that comes with it."""

import re
from datetime import timedelta
from types import SimpleNamespace
from unittest.mock import Mock

import pytest
from django.utils import timezone

from sevenmarks.backups.folders import name_for_event
from sevenmarks.hall.manual import PAGES
from sevenmarks.jobs import awake
from sevenmarks.templatetags.help import EXPLAINS
from sevenmarks.web import addresses, laptop
from tests.support.events import Event
from tests.support.pages import desk_url, words
from tournaments.actions.events import prove_address
from tournaments.models import Change, Tournament

LINK = "http://192.168.1.20:8042/t/key/"


@pytest.mark.parametrize(
    ("percent", "is_plugged", "free", "said"),
    [
        (30, False, 10**10, ["The laptop’s battery is down to 30%"]),
        (31, False, 10**10, []),
        (5, True, 499 * 10**6, ["This computer’s disk has only 499 MB left"]),
    ],
)
def test_the_floor_warns_of_the_battery_and_the_disk(director, desk, monkeypatch, percent, is_plugged, free, said):
    battery = SimpleNamespace(percent=percent, power_plugged=is_plugged)
    monkeypatch.setattr(laptop.psutil, "sensors_battery", lambda: battery)
    monkeypatch.setattr(laptop.shutil, "disk_usage", lambda _: SimpleNamespace(free=free))
    floor = words(desk.get(desk_url("floor", Event(director))))
    assert re.findall(r"(?:The laptop’s|This computer’s) [^.]+", floor) == said


@pytest.mark.both_databases
def test_printed_codes_that_no_phone_has_used_or_can_use_are_noticed(director, monkeypatch):
    def said(minutes, link=LINK):
        found = laptop.troubles(Tournament.objects.get(), link, timezone.now() + timedelta(minutes=minutes))
        return [each.words.split(".")[0][:36] for each in found if each.is_about_phones]

    monkeypatch.setattr(addresses, "network_addresses", ["192.168.1.20"].copy)
    Event(director).advance()
    assert [said(1), said(7), said(7, ""), said(60)] == [[], ["No phone has got through yet"], [], []]
    monkeypatch.setattr(addresses, "network_addresses", ["10.0.0.5"].copy)
    assert said(1) == ["This computer’s address has changed,"]


def test_an_address_that_was_proven_at_home_is_not_quietly_printed_in_the_hall(director, desk, monkeypatch):
    event = Event(director)
    prove_address(Tournament.objects.get(), "http://192.168.1.20:8042")
    for address, is_said in (("192.168.1.20", False), ("10.0.0.5", True)):
        monkeypatch.setattr(addresses, "network_addresses", [address].copy)
        for page in ("floor", "printing:page"):
            assert ("save the new address" in words(desk.get(desk_url(page, event)))) == is_said


def test_a_computer_that_cannot_tell_of_its_battery_has_no_trouble(director, monkeypatch):
    monkeypatch.setattr(laptop.psutil, "sensors_battery", Mock(side_effect=FileNotFoundError))
    Event(director)
    assert laptop.troubles(Tournament.objects.get(), "", timezone.now()) == []


@pytest.mark.django_db(transaction=True)
@pytest.mark.both_databases
def test_the_laptop_may_sleep_once_an_event_has_gone_quiet(director):
    Event(director).advance()
    assert awake.is_in_play()
    Change.objects.update(at=timezone.now() - awake.QUIET_FOR)
    assert not awake.is_in_play()


def test_no_event_file_has_the_name_of_a_windows_device():
    names = [name_for_event(slug) for slug in ("con", "com1", "contest")]
    assert names == ["con_.sevenmarks", "com1_.sevenmarks", "contest.sevenmarks"]


def test_every_link_into_the_manual_has_its_heading(director, desk):
    pages = {name: desk.get(f"/help/{name}/").content.decode() for name in PAGES}
    links = {link for page in pages.values() for link in re.findall(r'href="/help/([\w-]+)/#([\w-]+)"', page)}
    links |= {tuple(place.split("#")) for place in EXPLAINS}
    assert [(name, heading) for name, heading in links if heading and f'id="{heading}"' not in pages[name]] == []
    assert 'href="/help/directing/#paper-scores"' in desk.get(desk_url("scores", Event(director))).content.decode()
