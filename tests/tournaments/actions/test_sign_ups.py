import time
from datetime import timedelta
from email import message_from_bytes, policy
from uuid import uuid4

import pytest
from aiosmtpd.controller import Controller
from django.utils import timezone

from sevenmarks.jobs.running import run_due
from tests.support.events import Event
from tests.support.pages import desk_url, hall_url, words
from tests.support.server import Server, free_port
from tournaments.actions.jobs import clear_old_jobs
from tournaments.archive.tables import event_tables
from tournaments.models import Applicant, Job, Task

ADA = {"name": "Ada Novak", "phone": "555-0100", "email": "ada@example.org"}


def opened(api, **choices):
    event = Event(api, 0)
    event.do("sign-up", {"open": True, **choices}, "PATCH")
    return event


def ask(event, *players, **fields):
    people = [each if isinstance(each, dict) else {"name": each} for each in players]
    return event.api.using(None).attempt(f"{event.path}/sign-ups/", {"players": people, **fields})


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


class Mailbox:
    def __init__(self):
        self.messages = []

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        self.messages.append(message_from_bytes(envelope.content, policy=policy.default))
        return "250 OK"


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


def test_a_second_press_signs_up_once_and_the_twenty_first_is_refused(director, client):
    event, again = opened(director), str(uuid4())
    assert [ask(event, ADA, id=again).status for _ in range(21)] == [201] * 20 + [429]
    assert client.post(hall_url("sign-up", event), {"name1": "Al Ames"}).status_code == 429
    assert len(director.listing(f"{event.path}/sign-ups/")) == 1


def test_a_decided_sign_up_keeps_no_contact_details(director):
    event = opened(director)
    event.do(f"sign-ups/{ask(event, ADA, 'Al Ames').json['id']}/decline")
    ask(event, ADA, "Boyd Kubena")
    event.do("sign-ups/approve")
    assert set(Applicant.objects.values_list("phone", "email")) == {("", "")}
    assert [each["email"] for each in director.listing("/roster/")] == ["ada@example.org", ""]


def test_with_no_mail_server_nothing_is_queued_and_the_desk_says_so(director, desk):
    event = opened(director)
    ask(event, ADA, "Boyd Kubena")
    event.do("sign-ups/approve")
    assert (event.attempt("emails").refusal, Job.objects.count()) == ((409, "no_mail_server"), 0)
    assert "nobody is sent e-mail" in words(desk.get(desk_url("sign-ups", event)))


def test_a_mail_server_that_is_down_is_tried_five_times_and_then_reported(director, settings):
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", free_port()
    event, seen = opened(director), []
    ask(event, ADA, "Boyd Kubena")
    event.do("sign-ups/approve")
    for _ in range(5):
        Job.objects.update(due_at=timezone.now(), asked_at=timezone.now() - timedelta(days=30))
        clear_old_jobs()
        run_due(Task.LINK_EMAIL)
        seen.append(Job.objects.values_list("status", "attempts").get())
    assert seen == [("queued", 1), ("queued", 2), ("queued", 3), ("queued", 4), ("failed", 5)]
    assert director.get(f"{event.path}/emails/") == {"queued": 0, "sent": 0, "failed": 1}
    assert director.attempt(f"/documents/{Job.objects.get().pk}/", method="GET").status == 404


@pytest.fixture
def mail_server():
    controller = Controller(Mailbox(), hostname="127.0.0.1", port=free_port(), ready_timeout=30)
    controller.start()
    yield controller
    controller.stop()


def test_the_worker_e_mails_an_approved_team_its_link_once(mail_server, tmp_path):
    smtp = {"HOST": "127.0.0.1", "PORT": str(mail_server.port), "SECURITY": "none", "FROM": "desk@example.org"}
    with Server(tmp_path, **{f"SEVENMARKS_SMTP_{name}": value for name, value in smtp.items()}) as server:
        event, deadline = opened(server.organiser()), time.monotonic() + 90
        ask(event, ADA, "Boyd O'Neal")
        event.do("sign-ups/approve")
        while not event.api.get(f"{event.path}/emails/")["sent"] and time.monotonic() < deadline:
            time.sleep(0.1)
        assert event.do("emails") == {"queued": 0, "sent": 1, "failed": 0}
        (message,) = mail_server.handler.messages
        assert (message["To"], message["Subject"]) == ("ada@example.org", "Spring Open: you are team 1")
        assert all(text in message.get_content() for text in (event.entry(1)["link"], "Novak & O'Neal"))
