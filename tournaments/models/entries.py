from django.db import models

from players.models import Player
from players.people import LONGEST_NAME, LONGEST_PHONE, LONGEST_TEAM_NAME
from tournaments.keys import CODE_LENGTH, KEY_LENGTH, new_code, new_key
from tournaments.models.events import Tournament
from tournaments.namesakes import with_distinction


class Entry(models.Model):
    """The thing that is ranked: a partnership, or one player where partners rotate."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="entries")
    number = models.PositiveIntegerField()
    name = models.CharField(max_length=LONGEST_TEAM_NAME)
    # Otherwise the name follows the players' surnames.
    has_own_name = models.BooleanField(default=False)
    # Its number and first names, for as long as another entry of the event has the same name.
    distinction = models.CharField(max_length=2 * LONGEST_TEAM_NAME, blank=True)
    key = models.CharField(max_length=KEY_LENGTH, unique=True, default=new_key)
    code = models.CharField(max_length=CODE_LENGTH, unique=True, default=new_code)
    seed = models.PositiveIntegerField(null=True)
    checked_in_at = models.DateTimeField(null=True)
    # The revision at which it withdrew, which also tells who left first.
    withdrawn_in = models.PositiveBigIntegerField(null=True)
    is_disqualified = models.BooleanField(default=False)
    # For players who cannot move about: the number of the table where all their matches are played.
    fixed_table = models.PositiveSmallIntegerField(null=True)
    # In place of the event's, such as a youth rate.
    own_fee_cents = models.PositiveIntegerField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["tournament", "number"], name="entry_numbers_are_unique"),
            models.CheckConstraint(
                condition=models.Q(is_disqualified=False) | models.Q(withdrawn_in__isnull=False),
                name="a_disqualified_team_plays_no_more",
            ),
        ]

    @property
    def shown_name(self) -> str:
        return with_distinction(self.name, self.distinction)


class Member(models.Model):
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="members")
    player = models.ForeignKey(Player, models.PROTECT, related_name="members")
    position = models.PositiveSmallIntegerField()
    # The player's own choices, in a league.
    wants_reminders = models.BooleanField(default=True)
    shares_contact = models.BooleanField(default=False)

    class Meta:
        ordering = ["position"]
        constraints = [
            models.UniqueConstraint(fields=["entry", "position"], name="one_member_in_a_position"),
            models.UniqueConstraint(fields=["entry", "player"], name="nobody_partners_themselves"),
            models.CheckConstraint(condition=models.Q(position__lte=1), name="two_members_at_most"),
        ]


class Single(models.Model):
    """A player who came without a partner. The row goes when they are put in a team."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="singles")
    player = models.ForeignKey(Player, models.PROTECT, related_name="+")
    # For a draw that takes one partner from each of two pots.
    pot = models.PositiveSmallIntegerField(default=1)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["tournament", "player"], name="a_player_waits_once"),
            models.CheckConstraint(condition=models.Q(pot__in=[1, 2]), name="two_pots"),
        ]


class GivenDetails(models.Model):
    """What one event was told about a player. Its co-directors see these, and never the roster's."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="given_details")
    player = models.ForeignKey(Player, models.CASCADE, related_name="given_details")
    name = models.CharField(max_length=LONGEST_NAME)
    hometown = models.CharField(max_length=LONGEST_NAME, blank=True)
    phone = models.CharField(max_length=LONGEST_PHONE, blank=True)
    email = models.EmailField(blank=True)
    given_at = models.DateTimeField()
    # They differ from the roster's, and no director of the club has yet said which are right.
    is_waiting = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]
