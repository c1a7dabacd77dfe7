import uuid

from django.db import models
from django.db.models import Q

from players.models import Player
from players.people import LONGEST_NAME, LONGEST_PHONE, LONGEST_TEAM_NAME
from tournaments.models.entries import Entry
from tournaments.models.events import Tournament

LONGEST_WELCOME = 1000


class SignUpPage(models.Model):
    """How an event takes sign-ups. An event without one takes none."""

    tournament = models.OneToOneField(Tournament, models.CASCADE, primary_key=True, related_name="sign_up_page")
    is_open = models.BooleanField(default=False)
    closes_at = models.DateTimeField(null=True)
    # In entries. Those who sign up beyond it wait.
    cap = models.PositiveSmallIntegerField(null=True)
    takes_singles = models.BooleanField(default=True)
    welcome = models.TextField(max_length=LONGEST_WELCOME, blank=True)


class SignUpStatus(models.TextChoices):
    PENDING = "pending"
    APPROVED = "approved"
    DECLINED = "declined"
    CANCELLED = "cancelled"


class SignUp(models.Model):
    """A request to play. It touches the roster only once it is approved. Its id is the secret in its own link."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="sign_ups")
    # Its place in the queue, which no clock can disturb.
    revision = models.PositiveBigIntegerField()
    received_at = models.DateTimeField()
    team_name = models.CharField(max_length=LONGEST_TEAM_NAME, blank=True)
    status = models.CharField(max_length=9, choices=SignUpStatus, default=SignUpStatus.PENDING)
    # What it became: an entry, or one player who waits for a partner.
    entry = models.ForeignKey(Entry, models.SET_NULL, null=True, related_name="+")
    player = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    # Its names were entered some other way. Nobody has said that its sender is one of them, so it is shown no link.
    is_overtaken = models.BooleanField(default=False)

    class Meta:
        ordering = ["revision"]


class Applicant(models.Model):
    """One person on a sign-up, as typed. The contact details are cleared once nothing more can come of it."""

    sign_up = models.ForeignKey(SignUp, models.CASCADE, related_name="applicants")
    position = models.PositiveSmallIntegerField()
    name = models.CharField(max_length=LONGEST_NAME)
    hometown = models.CharField(max_length=LONGEST_NAME, blank=True)
    phone = models.CharField(max_length=LONGEST_PHONE, blank=True)
    email = models.EmailField(blank=True)
    # Who they turned out to be.
    player = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")

    class Meta:
        ordering = ["position"]
        constraints = [
            models.UniqueConstraint(fields=["sign_up", "position"], name="one_applicant_in_a_position"),
            models.CheckConstraint(condition=Q(position__lte=1), name="two_applicants_at_most"),
        ]
