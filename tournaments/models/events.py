import uuid
from collections.abc import Collection
from datetime import timedelta
from functools import cached_property
from typing import Any, Self

from django.db import models
from django.db.models import F, Q

from players.models import Club, User
from tournaments import replacements

LONGEST_EVENT_NAME = 100
LONGEST_ANNOUNCEMENT = 200
LONGEST_VENUE, LONGEST_ABOUT, LONGEST_OWN_RULES = 150, 1000, 10_000
LONGEST_BREAK_NAME = 40
DEFAULT_TIME_ZONE = "America/Chicago"
LONGEST_MEAL = timedelta(hours=3)


class TournamentStatus(models.TextChoices):
    OPEN = "open", "Taking entries"
    PLAYING = "playing", "In play"
    FINISHED = "finished", "Finished"


class Tournament(models.Model):
    club = models.ForeignKey(Club, models.PROTECT, related_name="tournaments")
    # The event's identity wherever it is carried; a slug is unique only on one server.
    uuid = models.UUIDField(default=uuid.uuid4, unique=True)
    slug = models.SlugField(max_length=80, unique=True)
    name = models.CharField(max_length=LONGEST_EVENT_NAME)
    time_zone = models.CharField(max_length=64, default=DEFAULT_TIME_ZONE)
    # The director's own words, as plain text.
    venue = models.CharField(max_length=LONGEST_VENUE, blank=True)
    about = models.TextField(blank=True)
    own_rules = models.TextField(blank=True)
    starts_at = models.DateTimeField(null=True)
    is_public = models.BooleanField(default=True)
    # A rehearsal: it is marked on every page, and stays out of careers, seasons and the roster.
    is_practice = models.BooleanField(default=False)
    # It is left out of lists of events, and is otherwise as it was.
    is_put_away = models.BooleanField(default=False)
    status = models.CharField(max_length=10, choices=TournamentStatus, default=TournamentStatus.OPEN)
    # None means as many as the draw needs.
    table_count = models.PositiveSmallIntegerField(null=True)
    needs_acceptance = models.BooleanField(default=True)
    # Whether the draw leaves out teams that have not checked in.
    uses_check_in = models.BooleanField(default=False)
    shows_prospects = models.BooleanField(default=True)
    announcement = models.CharField(max_length=LONGEST_ANNOUNCEMENT, blank=True)
    clock_paused_at = models.DateTimeField(null=True)
    is_calling_paused = models.BooleanField(default=False)
    # Where phones reach this server, as printed in QR codes, and the last address that a phone really opened.
    hall_address = models.CharField(max_length=200, blank=True)
    proven_address = models.CharField(max_length=200, blank=True)
    # Every action adds one to `revision` first, which locks the event and orders its history.
    revision = models.PositiveBigIntegerField(default=0)
    # The revision of the last change other than a hand in mid-game.
    standings_version = models.PositiveBigIntegerField(default=0)
    # The same, leaving out tables' results too: what every phone must be told of.
    notice_version = models.PositiveBigIntegerField(default=0)
    # Goes up when the prospects say something new, which is no action.
    prospects_version = models.PositiveBigIntegerField(default=0)
    # The revision in which it was last replaced from a file.
    replaced_in = models.PositiveBigIntegerField(default=0)
    created_at = models.DateTimeField(auto_now_add=True, db_index=True)

    @classmethod
    def from_db(cls, db: str | None, field_names: Collection[str], values: Collection[Any]) -> Self:
        tournament = super().from_db(db, field_names, values)
        if "replaced_in" in field_names:
            replacements.watched().setdefault(tournament.pk, tournament.replaced_in)
        return tournament

    @property
    def ranks_version(self) -> int:
        """For whatever shows standings with their prospects."""
        return self.standings_version + self.prospects_version

    @cached_property
    def noun(self) -> str:
        """What an entry is called: a team, or a player where partners rotate."""
        return self.stages.all()[0].entrant_noun


class BreakState(models.TextChoices):
    PLANNED = "planned"
    UNDER_WAY = "under-way"
    OVER = "over"


class Break(models.Model):
    """Lunch, or the night. No match is called during one."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="breaks")
    name = models.CharField(max_length=LONGEST_BREAK_NAME)
    starts_at = models.DateTimeField()
    ends_at = models.DateTimeField()
    state = models.CharField(max_length=9, choices=BreakState, default=BreakState.PLANNED, db_index=True)

    class Meta:
        ordering = ["starts_at"]
        constraints = [models.CheckConstraint(condition=Q(ends_at__gte=F("starts_at")), name="a_break_ends_later")]

    @property
    def stops_play(self) -> bool:
        """Tables finish their games before lunch, and leave them for the night."""
        return self.ends_at - self.starts_at > LONGEST_MEAL


class Role(models.TextChoices):
    """Highest first."""

    OWNER = "owner"
    DIRECTOR = "director"
    VOLUNTEER = "volunteer"


class Membership(models.Model):
    """A user's role in a whole club, or in one of its tournaments."""

    user = models.ForeignKey(User, models.CASCADE, related_name="memberships")
    club = models.ForeignKey(Club, models.CASCADE, related_name="memberships")
    tournament = models.ForeignKey(Tournament, models.CASCADE, null=True, related_name="memberships")
    role = models.CharField(max_length=10, choices=Role)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["user", "club"], condition=Q(tournament=None), name="one_role_in_a_club"),
            models.UniqueConstraint(fields=["user", "tournament"], name="one_role_in_a_tournament"),
        ]
