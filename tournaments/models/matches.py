import uuid

from django.db import models
from django.db.models import F, Q
from django.db.models.lookups import Exact

from players.models import Player
from scoring.rules import Rules
from scoring.sides import Side
from tournaments.formats.planning import Source
from tournaments.formats.resolver import Presence
from tournaments.keys import KEY_LENGTH, new_key
from tournaments.models.entries import Entry
from tournaments.models.events import Tournament
from tournaments.models.stages import Round, Stage

SIDES = [(side.value, side.value) for side in Side]


class Table(models.Model):
    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="tables")
    number = models.PositiveSmallIntegerField()
    # False beyond the tournament's table count, and for a table that the director has closed.
    in_use = models.BooleanField(default=True)
    is_closed = models.BooleanField(default=False)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["tournament", "number"], name="table_numbers_are_unique")]


class Location(models.TextChoices):
    """Where a match is."""

    # For its teams, its round or a table.
    WAITING = "waiting"
    # A league's match is here from the start, wherever its teams like.
    TABLE = "table"
    # It is over, or the hall has moved on and its score is owed.
    LEFT = "left"


class Progress(models.TextChoices):
    """How its score stands."""

    UNSCORED = "unscored"
    PLAYING = "playing"
    UNCONFIRMED = "unconfirmed"
    DISPUTED = "disputed"
    DONE = "done"
    BYE = "bye"
    VOID = "void"
    # Its stage was ended early. Unlike a forfeit by both, it counts for nobody.
    CALLED_OFF = "called-off"


class MatchStatus(models.TextChoices):
    """Both of those in one word, for people and the API."""

    WAITING = "waiting", "Waiting"
    READY = "ready", "Called"
    PLAYING = "playing", "Playing"
    UNCONFIRMED = "unconfirmed", "To be accepted"
    DISPUTED = "disputed", "Disputed"
    DONE = "done", "Finished"
    BYE = "bye", "Bye"
    VOID = "void", "Not played"


OVER = (Progress.DONE, Progress.BYE, Progress.VOID, Progress.CALLED_OFF)
IS_OWED = Q(location=Location.LEFT) & ~Q(progress__in=OVER)
OTHER_WORDS = {Progress.UNSCORED: MatchStatus.READY, Progress.CALLED_OFF: MatchStatus.VOID}


def status_of(location: str, progress: str) -> MatchStatus:
    if location == Location.WAITING:
        return MatchStatus.WAITING
    return OTHER_WORDS.get(Progress(progress)) or MatchStatus(progress)


def has_status(status: str) -> Q:
    if status == MatchStatus.WAITING:
        return Q(location=Location.WAITING)
    stages = [progress for progress in Progress if status_of(Location.TABLE, progress) == status]
    return Q(progress__in=stages) & ~Q(location=Location.WAITING)


class Match(models.Model):
    """`progress`, `winner` and the totals follow from its slots and games, and are kept so that SQL can read them."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="matches")
    stage = models.ForeignKey(Stage, models.CASCADE, related_name="matches")
    round = models.ForeignKey(Round, models.CASCADE, related_name="matches")
    number = models.PositiveIntegerField()
    title = models.CharField(max_length=40, blank=True)
    best_of = models.PositiveSmallIntegerField(default=1)
    # Where its stage's rules changed after it began: which of the stage's `earlier_rules` it is played by.
    kept_rules = models.PositiveSmallIntegerField(null=True)
    winner_place = models.PositiveIntegerField(null=True)
    loser_place = models.PositiveIntegerField(null=True)
    key = models.CharField(max_length=KEY_LENGTH, unique=True, default=new_key)
    # Until the match is called, this is only the table that it is planned for.
    table = models.ForeignKey(Table, models.RESTRICT, null=True, related_name="matches")
    # A league's match is ready from the start, wherever its teams like, and begins with its first sheet.
    needs_table = models.BooleanField(default=True)
    # The match has begun, and has its seats, from this moment.
    called_at = models.DateTimeField(null=True)
    finished_at = models.DateTimeField(null=True)
    # Added to its clock by the director, and how long the hall's clocks have stood still since it was called.
    extra_seconds = models.IntegerField(default=0)
    paused_seconds = models.IntegerField(default=0)
    # Goes up when other teams are put in the match, so that sheets from before are told apart.
    sitting = models.PositiveSmallIntegerField(default=1)
    # The games that a replay cleared, under the teams that played them.
    set_aside = models.JSONField(default=dict)
    location = models.CharField(max_length=7, choices=Location, default=Location.WAITING)
    progress = models.CharField(max_length=12, choices=Progress, default=Progress.UNSCORED)
    winner = models.CharField(max_length=1, choices=SIDES, blank=True)
    total_a = models.PositiveIntegerField(default=0)
    total_b = models.PositiveIntegerField(default=0)
    # Of those that count, and 0 if it was given up.
    games_played = models.PositiveSmallIntegerField(default=0)
    # The tournament's revision when this match last changed.
    version = models.PositiveBigIntegerField(default=0)

    class Meta:
        indexes = [models.Index(fields=["tournament", "location"]), models.Index(fields=["tournament", "version"])]
        constraints = [
            models.UniqueConstraint(fields=["stage", "number"], name="match_numbers_are_unique"),
            models.CheckConstraint(condition=Exact(F("best_of") % 2, 1), name="a_series_cannot_end_level"),
            models.UniqueConstraint(fields=["table"], condition=Q(location="table"), name="one_match_at_a_table"),
            models.CheckConstraint(
                condition=~Q(location="table", needs_table=True) | Q(table__isnull=False, called_at__isnull=False),
                name="a_live_match_was_called_to_a_table",
            ),
            models.CheckConstraint(
                condition=~Q(progress__in=OVER) | Q(location="left"), name="a_match_that_is_over_holds_no_table"
            ),
            models.CheckConstraint(
                condition=Q(winner="") & ~Q(progress__in=["done", "bye"])
                | ~Q(winner="") & Q(progress__in=["done", "bye"])
                | Q(winner="", progress="done", total_a=F("total_b")),
                name="a_decided_match_is_won_or_level",
            ),
        ]

    @property
    def rules(self) -> Rules:
        return self.stage.rules_for(self.kept_rules)

    @property
    def is_over(self) -> bool:
        return self.progress in OVER

    @property
    def is_owed(self) -> bool:
        return self.location == Location.LEFT and not self.is_over


class Slot(models.Model):
    """Who should be on one side of a match. The resolver fills in `entry`, unless it was drawn or overridden."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="slots")
    side = models.CharField(max_length=1, choices=SIDES)
    source = models.CharField(max_length=6, choices=[(each.value, each.value) for each in Source])
    # A seed, or the number of an earlier match in the stage.
    source_number = models.PositiveIntegerField(default=0)
    is_overridden = models.BooleanField(default=False)
    presence = models.CharField(max_length=7, choices=[(each.value, each.value) for each in Presence])
    entry = models.ForeignKey(Entry, models.RESTRICT, null=True, related_name="slots")
    # The second entry of a side, where partners rotate.
    partner = models.ForeignKey(Entry, models.RESTRICT, null=True, related_name="slots_as_partner")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["match", "side"], name="one_slot_for_a_side"),
            models.CheckConstraint(condition=Q(side__in=["a", "b"]), name="two_sides"),
            models.CheckConstraint(
                condition=~Q(presence="here") | Q(entry__isnull=False), name="a_filled_slot_has_an_entry"
            ),
        ]

    @property
    def entries(self) -> tuple[int, ...]:
        return tuple(entry for entry in (self.entry_id, self.partner_id) if entry is not None)


class Seat(models.Model):
    """Who really sat there. Positions run clockwise: 0 and 2 are side a, 1 and 3 side b."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="seats")
    position = models.PositiveSmallIntegerField()
    entry = models.ForeignKey(Entry, models.RESTRICT, related_name="seats")
    player = models.ForeignKey(Player, models.PROTECT, related_name="seats")
    is_vacated = models.BooleanField(default=False)
    # Vacated for a substitute in mid-match, and not because the match was cleared or given to other teams.
    played_part = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["match", "position"], condition=Q(is_vacated=False), name="one_player_in_a_seat"
            ),
            models.CheckConstraint(condition=Q(position__lte=3), name="four_seats"),
        ]
