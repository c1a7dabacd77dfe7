from uuid import uuid4

import pytest
from django.utils import timezone

from tests.support.events import Event
from tests.support.pages import desk_url, hall_url, words
from tournaments.archive.tables import event_tables
from tournaments.models import Applicant, Job

ADA = {"name": "Ada Novak", "phone": "555-0100", "email": "ada@example.org"}


def opened(api, **choices):
    event = Event(api, 0)
    event.do("sign-up", {"open": True, **choices}, "PATCH")
    return event


def ask(event, *players, **fields):
    people = [each if isinstance(each, dict) else {"name": each} for each in players]
    return event.api.using(None).attempt(f"{event.path}/sign-ups/", {"players": people, **fields})


@pytest.mark.both_databases
def test_sign_ups_and_payments_move_with_the_events_file(director):
    event = opened(director)
    own = ask(event, ADA, "Boyd Kubena").json
    event.do("sign-ups/approve")
    event.do("entries/1/payments", {"method": "cash", "cents": 500})
    ask(event, "Al Ames")
    paths = [f"{event.path}/{each}/" for each in ("money", "sign-up", "sign-ups")] + [f"/sign-ups/{own['id']}/"]
    before, file = [director.get(path) for path in paths], director.send("GET", f"{event.path}/export/").body
    for table in reversed(event_tables()):
        table.model.objects.all().delete()
    assert director.upload("/tournaments/import/", file).status == 201
    assert [director.get(path) for path in paths] == before


def test_the_cap_makes_a_waiting_list_that_moves_up(director, stranger):
    event = opened(director, cap=2)
    first, _, third, fourth = (ask(event, f"Al {letter}", f"Bo {letter}").json for letter in "WXYZ")
    assert [each["waiting"] for each in (first, third, fourth)] == [None, 1, 2]
    stranger.post(f"/sign-ups/{first['id']}/", method="DELETE")
    assert event.do("sign-ups/approve") == {"approved": 2}
    assert stranger.get(f"/sign-ups/{third['id']}/")["link"] == event.entry(2)["link"]
    assert stranger.get(f"/sign-ups/{fourth['id']}/")["waiting"] == 1
    assert event.do("sign-ups/approve", {"ids": [fourth["id"]]}) == {"approved": 1}


def test_a_single_is_listed_once_approved_until_someone_signs_up_with_them(director, stranger):
    event = opened(director, cap=1)
    own = ask(event, ADA).json
    assert stranger.get(f"{event.path}/sign-up/")["wanting_partners"] == []
    event.do("sign-ups/approve")
    assert stranger.get(f"{event.path}/sign-up/")["wanting_partners"] == ["Ada Novak"]
    ask(event, "Boyd Kubena", "Ada Novak")
    event.do("sign-ups/approve")
    assert stranger.get(f"{event.path}/sign-up/")["wanting_partners"] == []
    assert stranger.get(f"/sign-ups/{own['id']}/")["entry"] == 1


def test_it_closes_on_its_date_and_at_the_draw(director):
    assert ask(opened(director, closes_at=timezone.now().isoformat()), ADA).refusal == (409, "sign_up_closed")
    drawn = Event(director, 4).advance()
    drawn.do("sign-up", {"open": True}, "PATCH")
    assert ask(drawn, ADA).refusal == (409, "sign_up_closed")
    assert ask(Event(director, 0, public=False), ADA).status == 404


def test_a_name_already_entered_gets_the_same_answer_as_any_and_is_queried_at_the_desk(director):
    event = opened(director)
    event.enter("Ada Novak", "Boyd Kubena")
    known, unknown = ask(event, "Ada Novak", "Boyd Kubena").json, ask(event, "Al Ames", "Bo Bell").json
    assert {**known, "id": ""} == {**unknown, "id": ""}
    assert event.do("sign-ups/approve") == {"approved": 1}
    (left,) = director.listing(f"{event.path}/sign-ups/")
    assert left["query"] == "Ada Novak is already in team 1. Boyd Kubena is already in team 1."


@pytest.mark.both_databases
def test_a_second_press_signs_up_once_and_the_twenty_first_is_refused(director, client):
    event, again = opened(director), str(uuid4())
    assert [ask(event, ADA, id=again).status for _ in range(21)] == [201] * 20 + [429]
    assert client.post(hall_url("sign-up", event), {"name1": "Al Ames"}).status_code == 429
    assert len(director.listing(f"{event.path}/sign-ups/")) == 1


@pytest.mark.both_databases
def test_a_decline_can_be_undone_and_an_approved_sign_up_keeps_no_contact_details(director):
    event = opened(director)
    own = ask(event, ADA, "Boyd Kubena").json["id"]
    ask(event, "Al Ames")
    event.do(f"sign-ups/{own}/decline")
    assert event.do(f"sign-ups/{own}/decline", method="DELETE")["status"] == "pending"
    assert director.listing(f"{event.path}/sign-ups/")[0]["players"][0]["phone"] == "555-0100"
    event.do("sign-ups/approve")
    assert set(Applicant.objects.values_list("phone", "email")) == {("", "")}
    assert event.entry(1)["players"][0]["email"] == "ada@example.org"


def test_with_no_mail_server_nothing_is_queued_and_the_desk_says_so(director, desk):
    event = opened(director)
    ask(event, ADA, "Boyd Kubena")
    event.do("sign-ups/approve")
    assert (event.attempt("emails").refusal, Job.objects.count()) == ((409, "no_mail_server"), 0)
    assert "nobody is sent e-mail" in words(desk.get(desk_url("sign-ups", event)))
