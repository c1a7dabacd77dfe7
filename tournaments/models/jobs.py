import uuid

from django.db import models
from django.db.models import Q
from django.utils import timezone

from players.models import Player
from tournaments.models.entries import Entry
from tournaments.models.events import Tournament

PDF, PAGES_FOR_A_BROWSER = "application/pdf", "text/html"


class JobStatus(models.TextChoices):
    QUEUED = "queued"
    RUNNING = "running"
    DONE = "done"
    FAILED = "failed"


UNFINISHED = (JobStatus.QUEUED, JobStatus.RUNNING)


class Task(models.TextChoices):
    DOCUMENT = "document"
    LINK_EMAIL = "link-email"
    REMINDER = "reminder"
    PROSPECTS = "prospects"


class Job(models.Model):
    """Work for the background. Its state and any file that it makes live here, so no broker or disk is trusted."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    # None for a blank sheet or bracket that belongs to no event.
    tournament = models.ForeignKey(Tournament, models.CASCADE, null=True, related_name="jobs")
    task = models.CharField(max_length=20, choices=Task, default=Task.DOCUMENT)
    # Whom a letter is for. The address is read from the roster only as it is sent.
    entry = models.ForeignKey(Entry, models.CASCADE, null=True, related_name="+")
    player = models.ForeignKey(Player, models.CASCADE, null=True, related_name="+")
    # Of a document.
    kind = models.CharField(max_length=30)
    title = models.CharField(max_length=200)
    page_count = models.PositiveIntegerField(default=0)
    # A hash of the content, by which a second request finds this job. Blank once it is not to be reused.
    fingerprint = models.CharField(max_length=64, blank=True)
    status = models.CharField(max_length=8, choices=JobStatus, default=JobStatus.QUEUED, db_index=True)
    progress = models.FloatField(default=0)
    attempts = models.PositiveSmallIntegerField(default=0)
    error = models.TextField(blank=True)
    media_type = models.CharField(max_length=20, blank=True)
    created_at = models.DateTimeField(auto_now_add=True)
    asked_at = models.DateTimeField(default=timezone.now)
    due_at = models.DateTimeField(default=timezone.now)
    # The last sign of life: when it was sent to the queue, or its worker last reported.
    seen_at = models.DateTimeField(default=timezone.now)
    # The large columns come last, where SQLite need not read through them to reach the others.
    pieces = models.JSONField(default=dict)
    content = models.JSONField(null=True)
    file = models.BinaryField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["fingerprint"], condition=~Q(fingerprint=""), name="a_document_is_made_once"
            )
        ]
