"""What is answered ahead of Django must be what Django would have said."""

import time

import pytest
from django.core.handlers.wsgi import WSGIHandler
from django.db import connection, connections
from django.test import RequestFactory
from django.test.utils import CaptureQueriesContext

from sevenmarks.front import Front, pages, pulse
from tests.support.events import KNOCKOUT, A, Event, rounds, sheet, teams_in
from tests.support.seasons import event_of
from tournaments.models import Tournament

pytestmark = pytest.mark.both_databases


class Reader:
    """Polls one address as a browser does. `ask` gives the status, and whether Django was troubled."""

    def __init__(self, front, path, **headers):
        self.front, self.path, self.headers, self.tag = front, path, headers, ""
        self.ask()

    def ask(self):
        started, before = [], self.front.reached_django
        environ = RequestFactory().get(self.path, HTTP_IF_NONE_MATCH=self.tag, **self.headers).environ
        self.body = b"".join(self.front(environ, lambda status, headers: started.extend((status, dict(headers)))))
        self.tag = started[1].get("ETag", self.tag)
        return int(started[0][:3]), self.front.reached_django > before


@pytest.fixture
def front(monkeypatch):
    def django(environ, start_response):
        front.reached_django += 1
        return handler(environ, start_response)

    monkeypatch.setattr(pulse, "LONGEST_WAIT_SECONDS", 0)
    monkeypatch.setattr(pages, "SLOW_SECONDS", 1000)
    handler, front = WSGIHandler(), Front(django)
    front.reached_django = 0
    # A request's start and end would otherwise close the connection that holds this test's transaction.
    monkeypatch.setattr(connections["default"], "close_if_unusable_or_obsolete", lambda: None)
    return front


def phone_of(front, event, number):
    return Reader(front, "/api/v1/phone/", HTTP_AUTHORIZATION=event.phone(number).authorization)


QUIET, NEWS = (304, False), (200, True)


def test_a_phone_hears_of_its_own_table_and_of_notices_and_not_of_other_tables_hands(director, front):
    event = Event(director).advance()
    own, other, *_ = event.ready()
    phone = phone_of(front, event, teams_in(own)[0])
    event.submit(other, sheet(hands=[A]), event.phones(other)[0])
    assert phone.ask() == QUIET
    event.submit(own, sheet(hands=[A]), event.phones(own)[1])
    assert (phone.ask(), phone.ask()) == (NEWS, QUIET)
    event.do("announce", {"text": "Lunch"})
    assert (phone.ask(), phone.ask()) == (NEWS, QUIET)
    event.do(f"entries/{teams_in(own)[0]}/replace-key")
    assert phone.ask() == (401, True)


def test_in_a_large_field_other_results_move_a_rank_a_little_later(director, front, monkeypatch):
    event = Event(director, teams=100, stages=rounds(1)).advance()
    own, other, *_ = event.ready()
    phone = phone_of(front, event, teams_in(own)[0])
    event.play(other)
    assert phone.ask() == QUIET
    later = time.time() + 10
    monkeypatch.setattr(time, "time", lambda: later)
    assert (phone.ask(), phone.ask()) == (NEWS, QUIET)


def test_a_team_hears_at_once_that_it_is_called_or_taken_out_of_a_match(director, front):
    event = Event(director, teams=64, stages=KNOCKOUT).advance()
    first, second, *_ = event.ready()
    event.play(first)
    phone = phone_of(front, event, 1)
    event.play(second)
    assert phone.ask() == NEWS
    event.reverse(first, later="replay")
    assert phone.ask() == NEWS


def test_a_sheet_passes_through_whole_and_its_table_hears_of_it(director, front):
    event = Event(director).advance()
    match = event.ready()[0]
    phone, path = phone_of(front, event, teams_in(match)[0]), f"/api/v1/matches/{match['id']}/games/1/sheets/"
    sent = RequestFactory().post(path, sheet(hands=[A]), "application/json", **phone.headers)
    assert b'"verdict":"accepted"' in b"".join(front(sent.environ, lambda status, headers: None))
    assert (phone.ask(), b'"score":{"a":1,"b":0}' in phone.body) == (NEWS, True)


def test_a_tag_is_no_use_with_another_key(director, front):
    event = Event(director).advance()
    phone = phone_of(front, event, 1)
    phone.headers["HTTP_AUTHORIZATION"] = "Team guess"
    assert phone.ask() == (401, True)


def test_a_public_page_is_drawn_once_for_each_result_and_stops_when_it_goes_private(director, front):
    event = Event(director).advance()
    reader, (match, *_) = Reader(front, f"/e/{event.slug}/standings/"), event.ready()
    event.submit(match, sheet(hands=[A]), event.phones(match)[0])
    assert reader.ask() == QUIET
    event.submit(match, event.correction(match, hands=[A] * 7))
    assert reader.ask() == NEWS
    drawn, reader.tag = reader.body, ""
    assert (reader.ask(), reader.body) == ((200, False), drawn)
    director.post(f"{event.path}/", {"public": False}, "PATCH")
    assert reader.ask() == (404, True)


def test_a_page_that_another_tables_hand_leaves_as_it_was_is_not_drawn_again(director, front):
    event = Event(director).advance()
    own, other, *_ = event.ready()
    reader = Reader(front, f"/e/{event.slug}/matches/{own['id']}/")
    drawn, reader.tag = reader.body, ""
    event.submit(other, sheet(hands=[A]), event.phones(other)[0])
    with CaptureQueriesContext(connection) as made:
        assert (reader.ask(), reader.body) == ((200, True), drawn)
    assert not any("tournaments_game" in query["sql"] for query in made)
    assert reader.ask() == QUIET
    event.submit(own, sheet(hands=[A]), event.phones(own)[0])
    assert (reader.ask(), b"bid 30" in reader.body) == (NEWS, True)


def test_a_private_page_is_never_kept(director, desk, front):
    path = f"/e/{Event(director, public=False).slug}/"
    signed_in = Reader(front, path, HTTP_COOKIE=f"sessionid={desk.cookies['sessionid'].value}")
    assert (b"Find my table" in signed_in.body, Reader(front, path).ask()) == (True, (404, True))


def test_a_poll_of_a_private_page_is_told_that_nothing_has_changed(director, desk, front):
    path = f"/e/{Event(director, public=False).advance().slug}/standings/"
    assert Reader(front, path, HTTP_COOKIE=f"sessionid={desk.cookies['sessionid'].value}").ask() == (304, True)


def test_a_reader_from_before_a_restart_leaves_a_page_for_the_next(director, front):
    reader = Reader(front, f"/e/{Event(director).advance().slug}/standings/")
    front.pages._pages.clear()
    assert (reader.ask(), reader.ask()) == (NEWS, QUIET)


def test_the_halls_clock_follows_each_game_of_a_series(director, front):
    event = Event(director, 2, stages=[{"key": "main", "format": "single", "best_of": 3, "clock": 30}]).advance()
    projector = Reader(front, f"/e/{event.slug}/projector/")
    (final,) = event.ready()
    event.submit(final, sheet(hands=[A]))
    assert projector.ask() == QUIET
    event.submit(final, event.correction(final, hands=[A] * 7))
    assert projector.ask() == NEWS


def test_a_name_corrected_in_one_event_shows_in_the_players_others(director, front):
    earlier, later = (event_of(director, [("Ada Novac", "Bo Best"), ("Cy Cole", "Di Dunn")]) for _ in range(2))
    page = Reader(front, f"/e/{earlier.advance().slug}/teams/1/")
    later.do("entries/1", {"players": [{"name": "Ada Novak"}, {"name": "Bo Best"}], "new_name": "spelling"}, "PUT")
    assert (page.ask(), b"Ada Novak" in page.body) == (NEWS, True)
    assert earlier.phone(1).get("/phone/")["matches"][0]["a"]["players"] == ["Ada Novak", "Bo Best"]


def test_the_event_loop_answers_only_what_is_known_to_be_unchanged(director, front, monkeypatch):
    monkeypatch.setattr(pulse, "LONGEST_WAIT_SECONDS", 1000)
    event = Event(director).advance()
    match = event.ready()[0]
    readers = [phone_of(front, event, teams_in(match)[0]), Reader(front, f"/e/{event.slug}/games/")]

    def from_memory():
        requests = (RequestFactory().get(it.path, HTTP_IF_NONE_MATCH=it.tag, **it.headers) for it in readers)
        with CaptureQueriesContext(connection) as queries:
            answers = [front.from_memory(request.environ, lambda *_: None) for request in requests]
        return answers, len(queries)

    assert ([reader.ask() for reader in readers], from_memory()) == ([QUIET] * 2, ([[b""]] * 2, 0))
    event.submit(match, sheet(hands=[A]), event.phones(match)[0])
    front.pulses.writes += 1
    assert from_memory() == ([None, None], 0)
    front.pulses.of(Tournament.objects.get().pk)
    assert from_memory() == ([None, None], 0)
