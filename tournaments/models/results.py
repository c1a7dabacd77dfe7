from django.db import models
from django.db.models import Q

from players.models import User
from scoring.notation import read_content
from scoring.reconcile import Verdict
from scoring.rules import Rules
from scoring.sheets import Content
from tournaments.models.entries import Entry
from tournaments.models.matches import SIDES, Match

LONGEST_REASON = 300
LONGEST_DEVICE = 40


class Intent(models.TextChoices):
    """What a phone's sheet was for, where its content cannot tell."""

    UNDO = "undo"
    GIVE_WAY = "give-way"


class Sheet(models.Model):
    """Everything that anyone ever said about a game. Rows never change, and go only with a draw that is taken back."""

    id = models.UUIDField(primary_key=True)
    match = models.ForeignKey(Match, models.PROTECT, related_name="sheets")
    sitting = models.PositiveSmallIntegerField()
    game_number = models.PositiveSmallIntegerField()
    # Not a foreign key: a phone may name a sheet that a restored server never saw.
    based_on = models.UUIDField(null=True)
    content = models.JSONField()
    confirmed = models.BooleanField(default=False)
    intent = models.CharField(max_length=8, choices=Intent, blank=True)
    verdict = models.CharField(max_length=8, choices=[(each.value, each.value) for each in Verdict])
    reason = models.CharField(max_length=LONGEST_REASON, blank=True)
    # The sender is a user at the desk, a team, or with neither, whoever scanned the match's score sheet.
    user = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    entry = models.ForeignKey(Entry, models.PROTECT, null=True, related_name="+")
    side = models.CharField(max_length=1, choices=SIDES, blank=True)
    device = models.CharField(max_length=LONGEST_DEVICE, blank=True)
    # It was here when the event was replaced by a file without it. This copy goes if its sender sends it again.
    is_held_over = models.BooleanField(default=False)
    revision = models.PositiveBigIntegerField()
    received_at = models.DateTimeField()

    _read: tuple[Rules, Content] | None = None

    class Meta:
        ordering = ["revision"]
        constraints = [models.CheckConstraint(condition=Q(user=None) | Q(entry=None), name="a_sheet_has_one_sender")]

    @property
    def sender(self) -> tuple[int | None, int | None, str]:
        return self.user_id, self.entry_id, self.device

    def content_under(self, rules: Rules) -> Content:
        """Reconciling asks for it several times."""
        if self._read is None or self._read[0] is not rules:
            self._read = rules, read_content(self.content, rules)
        return self._read[1]


class AcceptedBy(models.TextChoices):
    """On whose word a finished game stands."""

    ACCEPTED = "accepted", "The opponents accepted it"
    DESK = "desk", "The desk entered or accepted it"
    UNASKED = "unasked", "The event does without acceptance"


class Game(models.Model):
    """One pointer to the sheet in force, so that two official results cannot exist."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="games")
    number = models.PositiveSmallIntegerField()
    sheet = models.OneToOneField(Sheet, models.PROTECT, related_name="+")
    score_a = models.PositiveIntegerField(default=0)
    score_b = models.PositiveIntegerField(default=0)
    winner = models.CharField(max_length=1, choices=SIDES, blank=True)
    is_level = models.BooleanField(default=False)
    is_forfeit = models.BooleanField(default=False)
    accepted_by = models.CharField(max_length=8, choices=AcceptedBy, blank=True)
    # The one answer for standings, statistics, seasons, spreadsheets and paper. It is `scoring.series`'s, kept so that
    # SQL can read it: an accepted game does not count behind the one that decides its series, or behind a missing one.
    counts = models.BooleanField(default=False)
    # Someone has compared the sheet in force with the paper.
    is_checked = models.BooleanField(default=False)
    # Once it is accepted, these sum up its hands, so that a record can be found without reading them all:
    # how many there were, and the score when the winners were furthest behind.
    hand_count = models.PositiveSmallIntegerField(default=0)
    winners_low = models.PositiveIntegerField(default=0)
    losers_lead = models.PositiveIntegerField(default=0)
    # For the phones' Undo: see `scoring.steps`. `undone` is what the sheet in force undid, if that is what it did.
    steps = models.JSONField(default=list)
    undone = models.JSONField(null=True)

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["match", "number"], name="one_result_for_a_game"),
            models.CheckConstraint(
                condition=Q(accepted_by="") | ~Q(winner="") | Q(is_level=True) | Q(is_forfeit=True),
                name="only_a_finished_game_is_accepted",
            ),
        ]

    @property
    def is_finished(self) -> bool:
        return bool(self.winner or self.is_level)

    @property
    def gives_up_match(self) -> bool:
        return self.is_forfeit and not self.sheet.content.get("this_game_only")

    @property
    def awaits_acceptance(self) -> bool:
        return self.is_finished and not self.accepted_by

    @property
    def is_discounted(self) -> bool:
        return bool(self.accepted_by and not self.counts)


class Hand(models.Model):
    """The hands of an accepted game, as rows for statistics. The sheet in force is their source."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="hands")
    number = models.PositiveSmallIntegerField()
    # The bidders, or the side that was penalised; blank for a hand that was passed out.
    side = models.CharField(max_length=1, choices=SIDES, blank=True)
    seat = models.PositiveSmallIntegerField(null=True)
    bid = models.PositiveSmallIntegerField(null=True)
    took = models.PositiveSmallIntegerField(null=True)
    made = models.BooleanField(null=True)
    special = models.CharField(max_length=10, blank=True)
    trump = models.CharField(max_length=10, blank=True)
    offence = models.CharField(max_length=12, blank=True)
    award_a = models.PositiveSmallIntegerField()
    award_b = models.PositiveSmallIntegerField()

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["game", "number"], name="hand_numbers_are_unique")]


class FlagKind(models.TextChoices):
    CONFLICT = "conflict", "Two phones disagree"
    OBJECTION = "objection", "Score disputed"
    JUDGE = "judge", "Judge called"
    HELD = "held", "A phone sent another score"


DISPUTES = (FlagKind.CONFLICT, FlagKind.OBJECTION)


class Flag(models.Model):
    """Something at a table that wants the director's attention until it is lowered."""

    id = models.UUIDField(primary_key=True)
    match = models.ForeignKey(Match, models.PROTECT, related_name="flags")
    kind = models.CharField(max_length=10, choices=FlagKind)
    game_number = models.PositiveSmallIntegerField(null=True)
    # The sheet that says otherwise, for a conflict or a held sheet.
    sheet = models.ForeignKey(Sheet, models.PROTECT, null=True, related_name="+")
    entry = models.ForeignKey(Entry, models.PROTECT, null=True, related_name="+")
    device = models.CharField(max_length=LONGEST_DEVICE, blank=True)
    raised_at = models.DateTimeField()
    lowered_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["raised_at"]
