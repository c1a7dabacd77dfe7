"""The life of a job. None of this is history, so none of it locks the event or moves its revision."""

from collections.abc import Mapping
from datetime import timedelta
from uuid import UUID

from django.db.models import F, Q
from django.utils import timezone

from tournaments.models import Job, JobStatus, PrintedPiece, Task, Tournament
from tournaments.models.jobs import PDF, UNFINISHED
from tournaments.queries.jobs import documents
from tournaments.turns import writing

# How long before a silent worker is taken for dead, or a job that met trouble is tried again; and how many times.
PATIENCE = {
    Task.DOCUMENT: (timedelta(seconds=30), 3),
    Task.LINK_EMAIL: (timedelta(minutes=5), 5),
    Task.REMINDER: (timedelta(minutes=5), 5),
    Task.PROSPECTS: (timedelta(minutes=1), 3),
}
KEPT_FOR = timedelta(days=2)
MOST_KEPT_FOR_AN_EVENT = 100
Pieces = Mapping[str, Mapping[str, str]]


def queue_document(tournament: Tournament | None, fingerprint: str, pieces: Pieces, **details: object) -> Job:
    """Gives the earlier job if there is one with the same fingerprint."""
    with writing():
        job, is_new = documents().get_or_create(
            fingerprint=fingerprint, defaults={**details, "tournament": tournament, "pieces": pieces}
        )
        if is_new:
            finished = documents().filter(tournament=tournament).exclude(status__in=UNFINISHED).order_by("-asked_at")
            documents().filter(pk__in=list(finished.values_list("pk", flat=True)[MOST_KEPT_FOR_AN_EVENT:])).delete()
        else:
            Job.objects.filter(pk=job.pk).update(asked_at=timezone.now())
        if job.status == JobStatus.DONE:
            _note_printed(job, pieces)
    return job


def claim_job(job_id: UUID) -> Job | None:
    """Of any number of workers that are handed the same job, one gets it."""
    with writing():
        claimed = Job.objects.filter(pk=job_id, status=JobStatus.QUEUED, due_at__lte=timezone.now()).update(
            status=JobStatus.RUNNING, progress=0, attempts=F("attempts") + 1, seen_at=timezone.now()
        )
    return Job.objects.filter(pk=job_id, status=JobStatus.RUNNING).first() if claimed else None


def report_progress(job: Job, progress: float) -> None:
    with writing():
        Job.objects.filter(pk=job.pk, status=JobStatus.RUNNING).update(progress=progress, seen_at=timezone.now())


def finish_job(job: Job, file: bytes | None = None, media_type: str = "") -> None:
    """Only a PDF is reused: pages for a browser take no time, and Pango may have been installed by the next request."""
    fingerprint = job.fingerprint if media_type == PDF else ""
    with writing():
        if Job.objects.filter(pk=job.pk, status__in=UNFINISHED).update(
            status=JobStatus.DONE, progress=1, file=file, media_type=media_type, content=None, fingerprint=fingerprint
        ):
            _note_printed(job, job.pieces)


def fail_job(job_id: UUID, why: str) -> None:
    with writing():
        Job.objects.filter(pk=job_id, status__in=UNFINISHED).update(
            status=JobStatus.FAILED, error=why, content=None, fingerprint=""
        )


def try_again_later(job: Job, why: str) -> None:
    wait, most_attempts = PATIENCE[Task(job.task)]
    if job.attempts >= most_attempts:
        fail_job(job.pk, why)
        return
    with writing():
        Job.objects.filter(pk=job.pk).update(status=JobStatus.QUEUED, due_at=timezone.now() + wait, error=why)


def revive_jobs(task: Task, *, at_once: bool = False) -> list[UUID]:
    """Queue again each job whose worker died or whose message was lost, and give their ids."""
    now, (wait, most_attempts) = timezone.now(), PATIENCE[task]
    silent = Job.objects.filter(task=task, status__in=UNFINISHED, seen_at__lte=now if at_once else now - wait)
    advice = " Try fewer pages." * (task is Task.DOCUMENT)
    revived = []
    for job_id, attempts in list(silent.values_list("pk", "attempts")):
        if attempts >= most_attempts:
            fail_job(job_id, f"Its worker stopped {attempts} times, perhaps for want of memory.{advice}")
            continue
        with writing():
            if silent.filter(pk=job_id).update(status=JobStatus.QUEUED, progress=0, seen_at=now):
                revived.append(job_id)
    return revived


def clear_old_jobs() -> None:
    now = timezone.now()
    failed = Q(task=Task.PROSPECTS, status=JobStatus.FAILED, seen_at__lt=now - 10 * PATIENCE[Task.PROSPECTS][0])
    old = Job.objects.filter(Q(task=Task.DOCUMENT, asked_at__lt=now - KEPT_FOR) | failed).only("pk")
    if old.exists():
        with writing():
            old.delete()


def _note_printed(job: Job, pieces: Pieces) -> None:
    if job.tournament_id:
        PrintedPiece.objects.bulk_create(
            (
                PrintedPiece(tournament_id=job.tournament_id, subject=each, facts=facts)
                for each, facts in pieces.items()
            ),
            update_conflicts=True,
            unique_fields=["tournament", "subject"],
            update_fields=["facts"],
        )
