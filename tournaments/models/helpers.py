from datetime import timedelta

from django.db import models

from tournaments.keys import KEY_LENGTH, new_key
from tournaments.models.events import Role, Tournament

INVITATION_LASTS = timedelta(days=7)


class Invitation(models.Model):
    """A link that lets one person help at one tournament. It is removed when it is used."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="invitations")
    role = models.CharField(max_length=10, choices=Role)
    key = models.CharField(max_length=KEY_LENGTH, unique=True, default=new_key)
    expires_at = models.DateTimeField()

    class Meta:
        ordering = ["pk"]
        constraints = [models.CheckConstraint(condition=~models.Q(role="owner"), name="owners_are_not_invited")]
