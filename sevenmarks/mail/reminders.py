"""E-mailing a player that their league match is due."""

from uuid import UUID

from django.conf import settings
from django.template.loader import render_to_string

from sevenmarks.mail.links import deliver
from sevenmarks.web.addresses import team_link
from tournaments.actions.jobs import fail_job
from tournaments.models import Job
from tournaments.queries.details import address_of
from tournaments.queries.matches import match_view


def send_reminder(job: Job) -> None:
    entry, player = job.entry, job.player
    match = match_view(UUID(job.content["match"])) if job.content else None
    side = match.side_of(entry.pk) if match and entry and not match.is_over else None
    is_wanted = entry and entry.members.filter(player=player, wants_reminders=True).exists()
    if not (match and entry and player and side and is_wanted and (address := address_of(player, entry.tournament_id))):
        fail_job(job.pk, "It was no longer wanted.")
        return
    site, opponents = entry.tournament.hall_address or settings.PUBLIC_URL, match.sides[side.other].name
    context = {"entry": entry, "player": player, "match": match, "opponents": opponents}
    text = render_to_string("email/reminder.txt", {**context, "link": site and team_link(site, entry.key)})
    deliver(job, f"{entry.tournament.name}: your match against {opponents} is due", text, address)
