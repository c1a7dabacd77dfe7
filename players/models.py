import uuid

from django.contrib.auth.models import AbstractUser
from django.db import models

from players.people import LONGEST_NAME, LONGEST_PHONE


class User(AbstractUser):
    """An organiser. Players never need an account."""


class Club(models.Model):
    name = models.CharField(max_length=200)
    # Set on the club that holds only the invented players of another's practice events.
    practice_for = models.OneToOneField("self", models.CASCADE, null=True, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)


class Player(models.Model):
    """Names are not unique. Contact details live only here, never in history, so that they can be erased."""

    club = models.ForeignKey(Club, models.PROTECT, related_name="players")
    # Who this is in an event's file, wherever it is opened.
    uuid = models.UUIDField(default=uuid.uuid4)
    name = models.CharField(max_length=LONGEST_NAME)
    # The name without case, accents or punctuation, which SQLite cannot work out for itself.
    folded_name = models.CharField(max_length=4 * LONGEST_NAME)
    # Orders names alike on SQLite and PostgreSQL, whose own alphabets differ.
    sort_key = models.TextField(default="")
    hometown = models.CharField(max_length=LONGEST_NAME, blank=True)
    phone = models.CharField(max_length=LONGEST_PHONE, blank=True)
    email = models.EmailField(blank=True)

    class Meta:
        indexes = [models.Index(fields=["club", "folded_name"])]
        constraints = [
            models.UniqueConstraint(fields=["club", "uuid"], name="once_on_a_roster"),
            models.CheckConstraint(condition=~models.Q(name=""), name="player_has_a_name"),
        ]


class DifferentPeople(models.Model):
    """The director's word that two players with like names are two people, so that nobody asks again."""

    one = models.ForeignKey(Player, models.CASCADE, related_name="+")
    other = models.ForeignKey(Player, models.CASCADE, related_name="+")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["one", "other"], name="two_people_are_told_apart_once"),
            models.CheckConstraint(condition=~models.Q(one=models.F("other")), name="it_takes_two_to_differ"),
        ]
