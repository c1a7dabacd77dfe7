"""Links by e-mail, against a real mail server with TLS and a sign-in."""

import ssl
import time
from contextlib import ExitStack
from datetime import timedelta
from email import message_from_bytes, policy

import pytest
import trustme
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult
from django.utils import timezone

from sevenmarks.jobs.running import run_due
from tests.support.events import Event
from tests.support.pages import desk_url, words
from tests.support.server import Server, free_port
from tests.support.workers import celery_worker, redis_server, supervised_workers, wait_until
from tournaments.actions.jobs import clear_old_jobs
from tournaments.models import Job, Task

PLAYERS = [{"name": "Ada Novak", "email": "ada@example.org"}, {"name": "Boyd O'Neal"}]


class Mailbox:
    """It gives any reply that is set in `replies` for a step."""

    def __init__(self):
        self.messages, self.replies = [], {}

    def sign_in(self, server, session, envelope, mechanism, given):
        is_right = "AUTH" not in self.replies and (given.login, given.password) == (b"desk@example.org", b"open")
        return AuthResult(success=is_right, handled=False, message=self.replies.get("AUTH"))

    async def handle_RCPT(self, server, session, envelope, address, options):  # noqa: N802
        envelope.rcpt_tos.append(address)
        return self.replies.get("RCPT", "250 OK")

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        if "DATA" not in self.replies:
            self.messages.append(message_from_bytes(envelope.content, policy=policy.default))
        return self.replies.get("DATA", "250 OK")


@pytest.fixture
def mailbox(settings, tmp_path, monkeypatch):
    authority, context, box = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH), Mailbox()
    authority.issue_cert("127.0.0.1").configure_cert(context)
    authority.cert_pem.write_to_path(tmp_path / "authority.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "authority.pem"))
    secure = {"tls_context": context, "require_starttls": True, "auth_required": True, "authenticator": box.sign_in}
    controller = Controller(box, hostname="127.0.0.1", port=free_port(), ready_timeout=30, **secure)
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT, settings.EMAIL_HOST_PASSWORD = "127.0.0.1", controller.port, "open"
    settings.EMAIL_HOST_USER = settings.DEFAULT_FROM_EMAIL = "desk@example.org"
    controller.start()
    yield box
    controller.stop()


def approved(api):
    event = Event(api, 0)
    event.do("sign-up", {"open": True}, "PATCH")
    event.do("sign-ups", {"players": PLAYERS})
    event.do("sign-ups/approve")
    return event


def try_now():
    Job.objects.update(due_at=timezone.now())
    run_due(Task.LINK_EMAIL)
    return Job.objects.values_list("status", "error").get()


@pytest.mark.parametrize(
    ("step", "code", "status", "cause"),
    [
        ("RCPT", 451, "queued", "put off mail for this address for now (451)"),
        ("AUTH", 454, "queued", "put off our signing in for now (454)"),
        ("DATA", 452, "queued", "put off the message for now (452)"),
        ("RCPT", 550, "failed", "refused the address (550)"),
        ("AUTH", 535, "failed", "refused our user name or password (535)"),
        ("DATA", 554, "failed", "refused the message (554)"),
    ],
)
def test_a_4xx_is_tried_again_and_each_has_its_true_cause(director, desk, mailbox, step, code, status, cause):
    event, mailbox.replies = approved(director), {step: f"{code} Not ada@example.org"}
    assert try_now() == (status, f"The mail server {cause}.")
    again = " It will be tried again." * (status == "queued")
    assert f"Ada Novak, number 1. The mail server {cause}.{again}" in words(desk.get(desk_url("sign-ups", event)))
    mailbox.replies = {}
    assert (try_now()[0], len(mailbox.messages)) == (("done", 1) if again else ("failed", 0))


def test_an_untrusted_certificate_is_not_taken_for_a_bad_address(director, mailbox, monkeypatch):
    approved(director)
    monkeypatch.delenv("SSL_CERT_FILE")
    assert try_now() == ("queued", "The mail server’s certificate is not trusted, or is for another name.")


@pytest.mark.both_databases
def test_a_mail_server_that_is_down_is_tried_five_times_and_then_reported(director, mailbox, settings):
    event, seen, settings.EMAIL_PORT = approved(director), [], free_port()
    for _ in range(5):
        Job.objects.update(asked_at=timezone.now() - timedelta(days=30))
        clear_old_jobs()
        seen.append(try_now())
    assert seen == [(each, "The mail server could not be reached, or hung up.") for each in ["queued"] * 4 + ["failed"]]
    assert director.get(f"{event.path}/emails/") == {"queued": 0, "sent": 0, "failed": 1}
    assert director.attempt(f"/documents/{Job.objects.get().pk}/", method="GET").status == 404


@pytest.mark.parametrize("by_celery", [False, pytest.param(True, marks=pytest.mark.redis)])
def test_the_worker_e_mails_an_approved_team_its_link_once(mailbox, settings, tmp_path, by_celery):
    """A setting that Compose passes on blank has its default."""
    smtp = {"HOST": "127.0.0.1", "PORT": str(settings.EMAIL_PORT), "USER": "desk@example.org", "PASSWORD": "open"}
    smtp |= {"SECURITY": "", "FROM": ""}
    variables, port = {f"SEVENMARKS_SMTP_{name}": value for name, value in smtp.items()}, free_port()
    variables |= {"REDIS_URL": f"redis://127.0.0.1:{port}"} if by_celery else {}
    with Server(tmp_path, **variables) as server, ExitStack() as running:
        event = approved(server.organiser())
        if by_celery:
            assert supervised_workers(server) == []
            running.enter_context(redis_server(tmp_path, port))
            running.enter_context(celery_worker(server))
        wait_until(lambda: time.sleep(0.2) or event.api.get(f"{event.path}/emails/")["sent"], seconds=90)
        assert event.do("emails") == {"queued": 0, "sent": 1, "failed": 0}
        (message,) = mailbox.messages
        assert (message["From"], message["To"]) == ("desk@example.org", "ada@example.org")
        assert message["Subject"] == "Spring Open: you are team 1"
        assert all(text in message.get_content() for text in (event.entry(1)["link"], "Novak & O'Neal"))
