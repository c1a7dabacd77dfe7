"""E-mailing teams their links, from a thread of the worker, so that a slow mail server holds up nothing else."""

import logging
import threading
import time
from contextlib import closing
from smtplib import SMTPAuthenticationError, SMTPRecipientsRefused
from typing import NoReturn

from django.conf import settings
from django.core.mail import send_mail
from django.db import DatabaseError, connection
from django.http import HttpRequest
from django.template.loader import render_to_string

from sevenmarks.web.addresses import hall_address, team_link
from tournaments.actions.emails import claim_email, record_attempt
from tournaments.models import LinkEmail, Tournament

logger = logging.getLogger(__name__)
POLL_SECONDS = 2


def address_for_emails(request: HttpRequest, tournament: Tournament) -> str:
    """Blank where no mail server is set, so that nothing is queued."""
    return hall_address(request, tournament) if settings.EMAIL_HOST else ""


def start_mailing() -> None:
    if settings.EMAIL_HOST:
        threading.Thread(target=_keep_sending, name="mail", daemon=True).start()


def send_due_emails() -> None:
    while email := claim_email():
        try:
            _send(email)
        except (SMTPRecipientsRefused, ValueError):
            record_attempt(email, "The mail server refused the address.", is_final=True)
        except SMTPAuthenticationError:
            record_attempt(email, "The mail server refused our user name or password.", is_final=True)
        except OSError as error:
            record_attempt(email, f"The mail server did not take it ({type(error).__name__}).")
        else:
            record_attempt(email)


def _send(email: LinkEmail) -> None:
    entry = email.entry
    if not email.player.email:
        raise ValueError("The address was cleared after this was queued.")
    context = {"entry": entry, "player": email.player, "link": team_link(email.hall_address, entry.key)}
    subject = f"{entry.tournament.name}: you are {entry.tournament.noun} {entry.number}"
    send_mail(subject, render_to_string("email/team_link.txt", context), None, [email.player.email])


def _keep_sending() -> NoReturn:
    while True:
        try:
            # Closed each time, so that a process that Celery forks later does not inherit the connection.
            with closing(connection):
                send_due_emails()
        except DatabaseError as error:
            logger.warning("E-mail cannot use the database, and will try again: %s", error)
        time.sleep(POLL_SECONDS)
