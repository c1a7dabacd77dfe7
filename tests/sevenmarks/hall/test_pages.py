from datetime import UTC, datetime

import pytest
from django.utils import timezone

from players.models import User
from tests.support.events import A, Event, rounds, sheet
from tests.support.pages import desk_url, hall_url, words

PAGES = ("tables", "standings", "games", "rules", "projector")


def every_page(event):
    matches = [hall_url("match", event, match["id"]) for match in event.matches()[:1]]
    return [*(hall_url(name, event) for name in PAGES), hall_url("team", event, 1), *matches]


def test_no_public_page_shows_a_key_or_contact_details_at_any_time_of_day(director, client):
    event = Event(director, stages=rounds(1, cut=4))
    event.do("entries/1", {"players": [{"name": "Ada Novak", "phone": "361-555-0142"}, {"name": "Boyd Kubena"}]}, "PUT")
    secrets = ("361-555-0142", event.entry(1)["key"])
    for step in (event.entries, event.advance, event.play_ready, event.advance, event.finish):
        step()
        for page in map(client.get, every_page(event)):
            assert page.status_code == 200
            assert not any(secret in page.content.decode() for secret in secrets)
    assert "1st Novak & Kubena Champions" in words(client.get(hall_url("tables", event)))


def test_a_private_tournament_is_for_its_desk_alone_even_after_it_was_public(director, client, desk, outsiders_desk):
    event = Event(director).advance()
    assert {client.get(url).status_code for url in every_page(event)} == {200}
    director.post(f"{event.path}/", {"public": False}, "PATCH")
    assert {each.get(url).status_code for url in every_page(event) for each in (client, outsiders_desk)} == {404}
    assert {desk.get(url).status_code for url in every_page(event)} == {200}
    assert "Spring Open" not in words(client.get("/"))


def test_a_hand_in_mid_game_refreshes_its_own_match_and_not_the_standings(director, client):
    event = Event(director).advance()
    match, other, *_ = event.ready()
    urls = [hall_url("match", event, match["id"]), hall_url("match", event, other["id"]), hall_url("standings", event)]
    seen = {url: client.get(url)["ETag"] for url in urls}
    event.submit(match, sheet(hands=[A]), event.phones(match)[0])
    assert [client.get(url, HTTP_IF_NONE_MATCH=seen[url]).status_code for url in urls] == [200, 304, 304]
    assert f"{match['a']['name']} bid 30: made 1–0" in words(client.get(urls[0]))


def test_a_match_spells_all_with_a_stroke_for_each_mark(director, client):
    event = Event(director).advance()
    match = event.ready()[0]
    event.submit(match, sheet(hands=[A] * 5))
    _, *tallies = client.get(hall_url("match", event, match["id"])).content.decode().split('class="tally"')
    assert [tally.split("</svg>")[0].count("<path d=") for tally in tallies] == [5, 0]


def test_the_cut_line_is_provisional_while_games_are_out(director, client):
    event = Event(director, stages=rounds(1, cut=4)).advance()
    assert "The top 4 go to the championship (provisional)" in words(client.get(hall_url("standings", event)))
    event.play_ready()
    assert "rovisional" not in words(client.get(hall_url("standings", event)))


@pytest.mark.parametrize(("utc_day", "shown"), [(14, "Sat 7:30 p.m."), (15, "Sun 8:30 p.m.")])
def test_times_are_the_halls_own_on_the_weekend_that_the_clocks_change(director, desk, monkeypatch, utc_day, shown):
    monkeypatch.setattr(timezone, "now", lambda: datetime(2027, 3, utc_day, 1, 30, tzinfo=UTC))
    desk.force_login(User.objects.get(username="director"))
    event = Event(director, time_zone="America/Chicago")
    with timezone.override("UTC"):
        assert f"{shown} director Created Spring Open" in words(desk.get(desk_url("history", event)))
