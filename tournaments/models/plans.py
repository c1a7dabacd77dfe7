from django.db import models

from players.models import Club

LONGEST_PRESET_NAME = 60


class ClubPreset(models.Model):
    """A plan that a club saved to use again. Events that were made from it have their own copies."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="presets")
    name = models.CharField(max_length=LONGEST_PRESET_NAME)
    rules = models.JSONField()
    stages = models.JSONField()

    class Meta:
        ordering = ["name"]
        constraints = [models.UniqueConstraint(fields=["club", "name"], name="preset_names_are_unique")]

    @property
    def key(self) -> str:
        return f"club-{self.pk}"
