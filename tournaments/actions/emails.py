"""The queue of teams' links to be e-mailed. Sending one is not history, and never locks the event."""

from datetime import timedelta

from django.db.models import F, QuerySet
from django.utils import timezone

from tournaments.actions.acting import Act, Reach, acting
from tournaments.actors import Actor
from tournaments.formats.wording import counted
from tournaments.models import EmailStatus, Entry, LinkEmail, Member, Tournament
from tournaments.turns import writing

MOST_ATTEMPTS = 5
# Also how long a worker that died holds on to one.
RETRY_AFTER = timedelta(minutes=5)


def email_links(tournament: Tournament, hall_address: str, actor: Actor) -> int:
    """To every player with an address who has not had one. Those that failed are tried afresh."""
    with acting(tournament.pk, actor) as act:
        LinkEmail.objects.filter(entry__tournament=tournament, status=EmailStatus.FAILED).delete()
        if queued := queue_links(act, tournament.entries.filter(withdrawn_in=None), hall_address):
            act.reach = Reach.OWN_MATCHES
            act.record("email", f"Queued {counted(queued, 'e-mail')} with teams’ links")
    return queued


def queue_links(act: Act, entries: QuerySet[Entry], hall_address: str) -> int:
    earlier = set(LinkEmail.objects.filter(entry__in=entries).values_list("entry", "player"))
    reachable = Member.objects.filter(entry__in=entries).exclude(player__email="").values_list("entry", "player")
    emails = [
        LinkEmail(entry_id=entry, player_id=player, hall_address=hall_address, due_at=act.now)
        for entry, player in reachable
        if (entry, player) not in earlier
    ]
    return len(LinkEmail.objects.bulk_create(emails))


def claim_email() -> LinkEmail | None:
    """Of any number of workers, one gets it."""
    now = timezone.now()
    due = LinkEmail.objects.filter(status=EmailStatus.QUEUED, due_at__lte=now)
    while pk := due.order_by("due_at", "pk").values_list("pk", flat=True).first():
        with writing():
            if due.filter(pk=pk).update(due_at=now + RETRY_AFTER, attempts=F("attempts") + 1):
                return LinkEmail.objects.select_related("entry__tournament", "player").get(pk=pk)
    return None


def record_attempt(email: LinkEmail, error: str = "", *, is_final: bool = False) -> None:
    gives_up = is_final or email.attempts >= MOST_ATTEMPTS
    status = EmailStatus.SENT if not error else EmailStatus.FAILED if gives_up else EmailStatus.QUEUED
    with writing():
        LinkEmail.objects.filter(pk=email.pk).update(status=status, error=error)
