from django.db import models

from tournaments.models.stages import Stage


class Prospects(models.Model):
    """What each entry needs in the last round before a cut. It is worked out in the background, and can be behind."""

    stage = models.OneToOneField(Stage, models.CASCADE, primary_key=True, related_name="prospects")
    # The event's, as it was read.
    revision = models.PositiveBigIntegerField()
    # By entry id: its need, that need's figure, its chance, and how many results it had.
    rows = models.JSONField()
    made_at = models.DateTimeField()
