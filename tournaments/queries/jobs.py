"""Documents that are made or on their way."""

from uuid import UUID

from django.db.models import QuerySet

from players.models import User
from tournaments.models import Job, JobStatus, Tournament
from tournaments.queries.access import directs

MOST_RECENT = 6


def jobs() -> QuerySet[Job]:
    """Each of the large columns is read only if it is used."""
    return Job.objects.defer("pieces", "content", "file")


def job_for(user: User, job_id: UUID) -> Job | None:
    """An event's documents carry its keys, so they are for its directors. A blank one is for any organiser."""
    job = jobs().select_related("tournament").filter(pk=job_id).first()
    return job if job and (job.tournament is None or directs(user, job.tournament)) else None


def recent_jobs(tournament: Tournament) -> list[Job]:
    return list(jobs().filter(tournament=tournament).order_by("-asked_at")[:MOST_RECENT])


def next_in_queue() -> UUID | None:
    """The shortest first, so that one reprinted sheet does not wait behind a stack of cards."""
    queued = Job.objects.filter(status=JobStatus.QUEUED).order_by("page_count", "created_at")
    return queued.values_list("pk", flat=True).first()
