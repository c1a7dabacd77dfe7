import uuid

from django.db import models

from tournaments.models.events import Tournament


class JobStatus(models.TextChoices):
    QUEUED = "queued"
    RUNNING = "running"
    DONE = "done"
    FAILED = "failed"


class Job(models.Model):
    """A document being made. Its state and its file live here, so that no queue or disk has to be trusted."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="jobs")
    kind = models.CharField(max_length=30)
    options = models.JSONField()
    status = models.CharField(max_length=8, choices=JobStatus, default=JobStatus.QUEUED, db_index=True)
    progress = models.FloatField(default=0)
    error = models.TextField(blank=True)
    file = models.BinaryField(null=True)
    created_at = models.DateTimeField(auto_now_add=True)
