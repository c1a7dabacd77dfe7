"""E-mailing a player their team's link."""

from django.conf import settings
from django.core.mail import send_mail
from django.http import HttpRequest
from django.template.loader import render_to_string

from sevenmarks.mail.trouble import trouble_of
from sevenmarks.web.addresses import hall_address, team_link
from tournaments.actions.jobs import fail_job, finish_job, try_again_later
from tournaments.models import Job, Tournament
from tournaments.queries.details import address_of


def address_for_emails(request: HttpRequest, tournament: Tournament) -> str:
    """Blank where no mail server is set, so that nothing is queued."""
    return hall_address(request, tournament) if settings.EMAIL_HOST else ""


def send_link(job: Job) -> None:
    entry, player = job.entry, job.player
    if not (entry and job.content and player and (address := address_of(player, entry.tournament_id))):
        fail_job(job.pk, "The address was cleared after this was queued.")
        return
    context = {"entry": entry, "player": player, "link": team_link(job.content["hall_address"], entry.key)}
    subject = f"{entry.tournament.name}: you are {entry.tournament.noun} {entry.number}"
    deliver(job, subject, render_to_string("email/team_link.txt", context), address)


def deliver(job: Job, subject: str, text: str, address: str) -> None:
    try:
        send_mail(subject, text, None, [address])
    except (OSError, ValueError) as error:
        trouble = trouble_of(error)
        fail_job(job.pk, trouble.words) if trouble.is_final else try_again_later(job, trouble.words)
    else:
        finish_job(job)
