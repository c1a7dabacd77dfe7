"""E-mailing a player their team's link."""

from smtplib import SMTPAuthenticationError, SMTPRecipientsRefused

from django.conf import settings
from django.core.mail import send_mail
from django.http import HttpRequest
from django.template.loader import render_to_string

from sevenmarks.web.addresses import hall_address, team_link
from tournaments.actions.jobs import fail_job, finish_job, try_again_later
from tournaments.models import Job, Tournament


def address_for_emails(request: HttpRequest, tournament: Tournament) -> str:
    """Blank where no mail server is set, so that nothing is queued."""
    return hall_address(request, tournament) if settings.EMAIL_HOST else ""


def send_link(job: Job) -> None:
    """Failures are in our own words, since a mail server's reply may quote the address."""
    try:
        _send(job)
    except (SMTPRecipientsRefused, ValueError):
        fail_job(job.pk, "The mail server refused the address.")
    except SMTPAuthenticationError:
        fail_job(job.pk, "The mail server refused our user name or password.")
    except OSError as error:
        try_again_later(job, f"The mail server did not take it ({type(error).__name__}).")
    else:
        finish_job(job)


def _send(job: Job) -> None:
    entry, player = job.entry, job.player
    if not (entry and job.content and player and player.email):
        raise ValueError("The address was cleared after this was queued.")
    context = {"entry": entry, "player": player, "link": team_link(job.content["hall_address"], entry.key)}
    subject = f"{entry.tournament.name}: you are {entry.tournament.noun} {entry.number}"
    send_mail(subject, render_to_string("email/team_link.txt", context), None, [player.email])
