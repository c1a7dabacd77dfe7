"""The life of a document's job. None of this is history, so none of it locks the event or moves its revision."""

from collections.abc import Mapping
from datetime import timedelta
from uuid import UUID

from django.db.models import F
from django.utils import timezone

from tournaments.models import Job, JobStatus, PrintedPiece, Tournament
from tournaments.models.jobs import PDF
from tournaments.queries.jobs import jobs
from tournaments.turns import writing

# A worker reports after each batch of pages. One that is silent for this long is taken for dead.
LONGEST_SILENCE = timedelta(seconds=30)
MOST_ATTEMPTS = 3
KEPT_FOR = timedelta(days=2)
MOST_KEPT_FOR_AN_EVENT = 100
UNFINISHED = (JobStatus.QUEUED, JobStatus.RUNNING)


def queue_job(
    tournament: Tournament | None,
    *,
    kind: str,
    title: str,
    page_count: int,
    fingerprint: str,
    content: Mapping[str, object],
    pieces: Mapping[str, Mapping[str, str]],
) -> Job:
    """Gives the earlier job if there is one for the same content."""
    now = timezone.now()
    details = {"kind": kind, "title": title, "page_count": page_count, "content": content, "pieces": pieces}
    with writing():
        job, is_new = jobs().get_or_create(
            fingerprint=fingerprint, defaults={**details, "tournament": tournament, "asked_at": now, "seen_at": now}
        )
        if is_new:
            finished = Job.objects.filter(tournament=tournament).exclude(status__in=UNFINISHED).order_by("-asked_at")
            jobs().filter(pk__in=list(finished.values_list("pk", flat=True)[MOST_KEPT_FOR_AN_EVENT:])).delete()
        else:
            Job.objects.filter(pk=job.pk).update(asked_at=now)
        if job.status == JobStatus.DONE:
            _note_printed(job, pieces)
    return job


def claim_job(job_id: UUID) -> Job | None:
    """Of any number of workers that are handed the same job, one gets it."""
    with writing():
        claimed = Job.objects.filter(pk=job_id, status=JobStatus.QUEUED).update(
            status=JobStatus.RUNNING, progress=0, attempts=F("attempts") + 1, seen_at=timezone.now()
        )
    return Job.objects.filter(pk=job_id, status=JobStatus.RUNNING).first() if claimed else None


def report_progress(job: Job, progress: float) -> None:
    with writing():
        Job.objects.filter(pk=job.pk, status=JobStatus.RUNNING).update(progress=progress, seen_at=timezone.now())


def finish_job(job: Job, file: bytes, media_type: str) -> None:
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


def revive_jobs(silent_for: timedelta = LONGEST_SILENCE) -> list[UUID]:
    """Queue again each job whose worker died or whose message was lost, and give their ids."""
    now = timezone.now()
    silent = Job.objects.filter(status__in=UNFINISHED, seen_at__lte=now - silent_for)
    revived = []
    for job_id, attempts in list(silent.values_list("pk", "attempts")):
        if attempts >= MOST_ATTEMPTS:
            fail_job(job_id, f"Its worker stopped {attempts} times, perhaps for want of memory. Try fewer pages.")
            continue
        with writing():
            if silent.filter(pk=job_id).update(status=JobStatus.QUEUED, progress=0, seen_at=now):
                revived.append(job_id)
    return revived


def clear_old_jobs() -> None:
    old = jobs().filter(asked_at__lt=timezone.now() - KEPT_FOR)
    if old.exists():
        with writing():
            old.delete()


def _note_printed(job: Job, pieces: Mapping[str, Mapping[str, str]]) -> None:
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
