"""Queueing teams' links to be e-mailed."""

from django.db.models import Q, QuerySet

from tournaments.actions.acting import Act, Reach, acting
from tournaments.actors import Actor
from tournaments.formats.wording import counted
from tournaments.models import Entry, Job, JobStatus, Member, Task, Tournament
from tournaments.queries.jobs import link_emails


def email_links(tournament: Tournament, hall_address: str, actor: Actor) -> int:
    """To every player with an address who has not had one. Those that failed are tried afresh."""
    with acting(tournament.pk, actor) as act:
        link_emails(tournament).filter(status=JobStatus.FAILED).delete()
        if queued := queue_links(act, tournament.entries.filter(withdrawn_in=None), hall_address):
            act.reach = Reach.OWN_MATCHES
            act.record("email", f"Queued {counted(queued, 'e-mail')} with teams’ links")
    return queued


def queue_links(act: Act, entries: QuerySet[Entry], hall_address: str) -> int:
    earlier = set(link_emails(act.tournament).filter(entry__in=entries).values_list("entry", "player"))
    has_an_address = ~Q(player__email="") | Q(
        player__in=act.tournament.given_details.exclude(email="").values("player")
    )
    reachable = Member.objects.filter(has_an_address, entry__in=entries).values_list("entry", "player")
    # A worker cannot work out where phones reach this server.
    content = {"hall_address": hall_address}
    emails = [
        Job(task=Task.LINK_EMAIL, tournament=act.tournament, entry_id=entry, player_id=player, content=content)
        for entry, player in reachable
        if (entry, player) not in earlier
    ]
    return len(Job.objects.bulk_create(emails))
