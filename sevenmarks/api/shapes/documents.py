from typing import Any

from django.urls import reverse
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from sevenmarks.showing.shapes.base import Shape
from sevenmarks.showing.shapes.notation import choice
from tournaments.models import Job, JobStatus


class JobSerializer(Shape):
    """The context holds the `request`."""

    url = serializers.SerializerMethodField()
    kind = serializers.CharField()
    title = serializers.CharField()
    pages = serializers.IntegerField(source="page_count")
    status = choice(JobStatus)
    progress = serializers.FloatField(help_text="From 0 to 1.")
    error = serializers.CharField(help_text="Why it failed.")
    file = serializers.SerializerMethodField()
    media_type = serializers.CharField(help_text="`application/pdf`, or `text/html` where Pango is missing.")

    def get_url(self, job: Job) -> str:
        return self._address("api:document", job)

    @extend_schema_field(serializers.URLField(allow_null=True))
    def get_file(self, job: Job) -> Any:
        return self._address("api:document-file", job) if job.status == JobStatus.DONE else None

    def _address(self, name: str, job: Job) -> str:
        return str(self.context["request"].build_absolute_uri(reverse(name, args=[job.pk])))
