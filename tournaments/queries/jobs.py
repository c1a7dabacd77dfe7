"""Work that is done or on its way."""

from collections import Counter
from datetime import datetime
from typing import NamedTuple
from uuid import UUID

from django.db.models import Count, Min, QuerySet
from django.utils import timezone

from players.models import User
from tournaments.models import Job, JobStatus, Task, Tournament
from tournaments.models.jobs import UNFINISHED
from tournaments.queries import often
from tournaments.queries.access import directs

MOST_RECENT = 6


def documents() -> QuerySet[Job]:
    """Each of the large columns is read only if it is used."""
    return Job.objects.filter(task=Task.DOCUMENT).defer("pieces", "content", "file")


def job_for(user: User, job_id: UUID) -> Job | None:
    """An event's documents carry its keys, so they are for its directors. A blank one is for any organiser."""
    job = documents().select_related("tournament").filter(pk=job_id).first()
    return job if job and (job.tournament is None or directs(user, job.tournament)) else None


def recent_jobs(tournament: Tournament) -> list[Job]:
    return list(documents().filter(tournament=tournament).order_by("-asked_at")[:MOST_RECENT])


def link_emails(tournament: Tournament) -> QuerySet[Job]:
    """They are kept for good, as the record of who has had a link."""
    return tournament.jobs.filter(task=Task.LINK_EMAIL)


def email_counts(tournament: Tournament) -> dict[str, int]:
    jobs = Counter(link_emails(tournament).values_list("status", flat=True))
    return {"queued": jobs["queued"] + jobs["running"], "sent": jobs["done"], "failed": jobs["failed"]}


def failed_emails(tournament: Tournament) -> QuerySet[Job]:
    """With those that are to be tried again."""
    return link_emails(tournament).exclude(status=JobStatus.DONE).exclude(error="").select_related("entry", "player")


def next_in_queue(task: Task) -> UUID | None:
    """The shortest first, so that one reprinted sheet does not wait behind a stack of cards."""
    # An idle worker asks twenty times a second, on a laptop's battery.
    if not often.has_queued(task.value):
        return None
    due = Job.objects.filter(task=task, status=JobStatus.QUEUED, due_at__lte=timezone.now())
    return due.order_by("page_count", "created_at").values_list("pk", flat=True).first()


class Waiting(NamedTuple):
    jobs: int
    since: datetime


def backlog() -> dict[str, Waiting]:
    """By task. A job whose worker has died is still waiting."""
    due = Job.objects.filter(status__in=UNFINISHED, due_at__lte=timezone.now())
    rows = due.values_list("task").annotate(Count("pk"), Min("due_at"))
    return {task: Waiting(jobs, since) for task, jobs, since in rows}
