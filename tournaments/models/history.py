from django.db import models

from players.models import User
from tournaments.models.entries import Entry
from tournaments.models.events import Tournament
from tournaments.models.results import LONGEST_REASON


class Change(models.Model):
    """One line of history for each action. Rows are added, and never reworded or removed."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="changes")
    revision = models.PositiveBigIntegerField()
    at = models.DateTimeField()
    user = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    # Who did it, in words, since it may have been a phone with no account.
    who = models.CharField(max_length=200)
    kind = models.CharField(max_length=30)
    summary = models.TextField()
    before = models.JSONField(null=True)
    after = models.JSONField(null=True)
    reason = models.CharField(max_length=LONGEST_REASON, blank=True)
    entry = models.ForeignKey(Entry, models.RESTRICT, null=True, related_name="+")
    # Not a foreign key: taking back a draw removes its unplayed matches, and history stays as it was written.
    match_id = models.UUIDField(null=True, db_index=True)

    class Meta:
        ordering = ["revision"]
        constraints = [models.UniqueConstraint(fields=["tournament", "revision"], name="one_line_for_an_action")]


class Rearrangement(models.Model):
    """The pairings and tables that a change to the field or the hall replaced, so that undoing it brings them back.

    They are kept until the director moves the day on, or changes the draw by hand.
    """

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="rearrangements")
    revision = models.PositiveBigIntegerField()
    at = models.DateTimeField()
    # A digest of who was playing, which tables were in use and how many rounds were planned, before the change.
    circumstances = models.CharField(max_length=32)
    # By match id, how each changed match was placed before; null for one that the change added.
    replaced = models.JSONField()
    # How many rounds each stage had, by key, and how many tables the hall had.
    rounds = models.JSONField()
    tables = models.PositiveSmallIntegerField()

    class Meta:
        ordering = ["revision"]
