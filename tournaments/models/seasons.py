from django.db import models

from players.models import Club, Player
from scoring.seasons import PointsTable
from tournaments.models.entries import Entry
from tournaments.models.events import LONGEST_EVENT_NAME, Tournament
from tournaments.models.stages import Stage

MOST_POINTS = 10_000


class Finish(models.Model):
    """A player's place in a finished event. It follows from the standings, and is kept so that SQL can read it."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="finishes")
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="+")
    player = models.ForeignKey(Player, models.CASCADE, related_name="finishes")
    # In the whole field; None for a team that was disqualified.
    place = models.PositiveIntegerField(null=True)
    # The last that it played in, and its place there.
    stage = models.ForeignKey(Stage, models.CASCADE, related_name="+")
    stage_place = models.PositiveIntegerField(null=True)


class Season(models.Model):
    club = models.ForeignKey(Club, models.CASCADE, related_name="seasons")
    name = models.CharField(max_length=LONGEST_EVENT_NAME)
    # A public season leaves out its private events. A private one counts them, and only the club sees it.
    is_public = models.BooleanField(default=True)
    events = models.ManyToManyField(Tournament, related_name="seasons")
    place_points = models.JSONField()
    attendance_points = models.PositiveSmallIntegerField(default=0)
    best_events = models.PositiveSmallIntegerField(null=True)
    # The number of teams that `place_points` are meant for. Other fields earn in proportion.
    full_field = models.PositiveSmallIntegerField(null=True)

    class Meta:
        ordering = ["-pk"]
        constraints = [
            models.UniqueConstraint(fields=["club", "name"], name="season_names_are_unique"),
            models.CheckConstraint(condition=~models.Q(best_events=0), name="some_events_count"),
        ]

    @property
    def table(self) -> PointsTable:
        return PointsTable(self.place_points, self.attendance_points, self.best_events, self.full_field)


class PaperEvent(models.Model):
    """One of a season's events that is known by its places alone."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="paper_events")
    name = models.CharField(max_length=LONGEST_EVENT_NAME)
    teams = models.PositiveSmallIntegerField()

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["season", "name"], name="paper_event_names_are_unique")]


class PaperPlace(models.Model):
    event = models.ForeignKey(PaperEvent, models.CASCADE, related_name="places")
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    # None for someone who came, and whose place was not kept.
    place = models.PositiveSmallIntegerField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["event", "player"], name="one_place_for_a_player")]
