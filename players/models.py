import uuid

from django.contrib.auth.models import AbstractUser
from django.db import models
from django.db.models.functions import Left

from players.people import LONGEST_NAME, LONGEST_PHONE


class User(AbstractUser):
    """An organiser. Players never need an account."""


class Club(models.Model):
    name = models.CharField(max_length=200)
    shows_ratings = models.BooleanField(default=True)
    # Set on the club that holds only the invented players of another's practice events.
    practice_for = models.OneToOneField("self", models.CASCADE, null=True, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)


# A whole sort key can be too long for PostgreSQL to index.
START_OF_KEY = Left("sort_key", 120)


class OnTheRoster(models.Manager["Player"]):
    def get_queryset(self) -> models.QuerySet["Player"]:
        return super().get_queryset().filter(merged_into=None)


class Player(models.Model):
    """Names are not unique. Contact details are never written in history, so that they can be erased."""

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
    # For someone who is shown by initials: `name` then holds those, so that no page can let the rest slip.
    withheld_name = models.CharField(max_length=LONGEST_NAME, blank=True)
    # A merged player is kept, with what the merge changed, so that it can be undone.
    merged_into = models.ForeignKey("self", models.CASCADE, null=True, related_name="+")
    merge = models.JSONField(null=True)

    objects = OnTheRoster()
    with_merged = models.Manager["Player"]()

    class Meta:
        indexes = [models.Index(fields=["club", "folded_name"]), models.Index(START_OF_KEY, name="players_by_name")]
        constraints = [
            models.UniqueConstraint(fields=["club", "uuid"], name="once_on_a_roster"),
            models.CheckConstraint(condition=~models.Q(name=""), name="player_has_a_name"),
        ]

    @property
    def full_name(self) -> str:
        return self.withheld_name or self.name

    @property
    def is_shown_by_initials(self) -> bool:
        return bool(self.withheld_name)


class Erasure(models.Model):
    """Whose contact details were erased, so that no older copy brings them back. It may outlive its player."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    club_id = models.PositiveBigIntegerField(db_index=True)
    player_uuid = models.UUIDField()
    # A sign-up that was never approved is known only by its name.
    folded_name = models.CharField(max_length=4 * LONGEST_NAME)
    at = models.DateTimeField()


class DifferentPeople(models.Model):
    """The director's word that two players with like names are two people, so that nobody asks again."""

    one = models.ForeignKey(Player, models.CASCADE, related_name="+")
    other = models.ForeignKey(Player, models.CASCADE, related_name="+")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["one", "other"], name="two_people_are_told_apart_once"),
            models.CheckConstraint(condition=~models.Q(one=models.F("other")), name="it_takes_two_to_differ"),
        ]
