import logging
import re
from ipaddress import ip_network
from itertools import takewhile
from urllib.parse import urlsplit

import pytest
from django.core.management import call_command
from django.test import Client
from redis import Redis

from players.models import User
from sevenmarks.web.throttling import Limit, sender_of
from tests.support.events import Event
from tests.support.pages import desk_url, words
from tests.support.server import Server, free_port
from tests.support.workers import redis_server
from tournaments.actions.accounts import create_first_account

PASSWORD = "double six wins"
pytestmark = pytest.mark.django_db


def sign_in(password, address="10.0.0.9", name="Ada"):
    return Client().post("/desk/sign-in/", {"username": name, "password": password}, REMOTE_ADDR=address)


def test_ten_wrong_passwords_stop_that_address_and_not_the_director():
    create_first_account("Ada", PASSWORD)
    assert all("do not go together" in words(sign_in(f"guess {number}")) for number in range(10))
    assert "Too many wrong passwords" in words(sign_in(PASSWORD))
    assert sign_in(PASSWORD, address="10.0.0.2").url == "/desk/"


def test_a_forwarded_address_is_believed_only_behind_the_proxy(rf, settings):
    request = rf.get("/", HTTP_X_FORWARDED_FOR="1.1.1.1, 203.0.113.7")
    assert sender_of(request) == "127.0.0.1"
    settings.SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    assert sender_of(request) == "203.0.113.7"


def test_a_form_from_another_site_changes_nothing(director):
    event, browser = Event(director), Client(enforce_csrf_checks=True)
    browser.force_login(User.objects.get(username="director"))
    assert browser.post(desk_url("draw", event)).status_code == 403
    assert browser.post(f"/api/v1{event.path}/advance/").status_code == 401
    assert event.matches() == []


def test_pages_allow_nothing_inline_and_send_no_address_to_other_sites(director, client):
    event = Event(director)
    for page in map(client.get, ("/", "/desk/sign-in/", f"/e/{event.slug}/", f"/t/{event.entry(1)['key']}/")):
        assert "default-src 'self'" in page["Content-Security-Policy"]
        assert "unsafe" not in page["Content-Security-Policy"]
        assert page["Referrer-Policy"] in ("same-origin", "no-referrer")


@pytest.mark.parametrize(
    "path", ["/t/%s/", "/m/%s/", "/desk/join/%s/", "/desk/password/3/%s/", "/api/v1/invitations/%s/"]
)
def test_a_key_never_reaches_the_log(path):
    (handler,) = (each for each in logging.getLogger().handlers if each.name == "console")
    line = handler.format(logging.makeLogRecord({"msg": f"Internal Server Error: {path}", "args": ("k3y" * 7,)}))
    assert line == f"Internal Server Error: {path % '…'}"


@pytest.mark.both_databases
def test_the_administrator_adds_a_club_whose_owner_chooses_a_password_once(client):
    client.force_login(create_first_account("Ada", PASSWORD))
    page = client.post("/desk/host/", {"club": "Shiner 42", "owner": "Boyd"})
    link, owner = urlsplit(re.search(r'id="link" value="([^"]+)"', page.content.decode())[1]).path, Client()
    assert owner.post(link, {"password": PASSWORD}).url == "/desk/"
    assert [owner.get(path).status_code for path in ("/desk/new/", "/desk/host/", link)] == [200, 403, 404]
    assert sign_in(PASSWORD, name="Boyd").url == "/desk/"


@pytest.mark.both_databases
def test_the_command_line_gives_a_link_that_resets_a_password(capsys):
    create_first_account("Ada", PASSWORD)
    call_command("password", "Ada")
    Client().post(urlsplit(capsys.readouterr().out.strip()).path, {"password": "a new long one"})
    assert [sign_in(each).status_code for each in (PASSWORD, "a new long one")] == [200, 302]


def test_djangos_deployment_check_is_clean_behind_https(tmp_path):
    done = Server(tmp_path, SEVENMARKS_URL="https://42.example.org").run("check", "--deploy", "--fail-level", "WARNING")
    assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.redis
def test_a_count_in_redis_always_expires(settings, tmp_path):
    port, limit = free_port(), Limit("trial", most=5, seconds=60)
    settings.REDIS_URL = f"redis://127.0.0.1:{port}"
    with redis_server(tmp_path, port), Redis(port=port, host="127.0.0.1") as redis, redis.monitor() as commands:
        limit.spend("ada")
        (key,) = redis.keys()
        redis.delete(key)
        limit.spend("ada")
        assert 0 < redis.ttl(key) <= 60
        heard = takewhile(lambda each: not each["command"].startswith("TTL"), commands.listen())
        # Only within a script can the key not expire between counting and setting its expiry.
        assert {each["client_type"] for each in heard if each["command"].upper().startswith("INCR")} == {"lua"}


@pytest.mark.parametrize(
    ("peer", "sender"), [("198.51.100.9", "198.51.100.9"), ("172.18.0.4", "203.0.113.7"), ("::1", "203.0.113.7")]
)
def test_only_a_proxy_is_believed_about_who_sent_a_request(rf, settings, peer, sender):
    settings.SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    settings.TRUSTED_PROXIES = [ip_network("172.16.0.0/12")]
    assert sender_of(rf.get("/", REMOTE_ADDR=peer, HTTP_X_FORWARDED_FOR="203.0.113.7")) == sender
