import uuid

from django.db import models
from django.db.models import Q

from players.models import Player, User
from scoring.money import WHOLE, Share
from tournaments.models.entries import Entry
from tournaments.models.events import Tournament

MOST_CENTS = 100_000_000
LONGEST_NOTE = 100


class Purse(models.Model):
    """What an event charges, and how much of it is played for. An event without one is free."""

    tournament = models.OneToOneField(Tournament, models.CASCADE, primary_key=True, related_name="purse")
    fee_cents = models.PositiveIntegerField(default=0)
    host_cents = models.PositiveIntegerField(default=0)
    host_basis_points = models.PositiveSmallIntegerField(default=0)
    # Prize money from a sponsor, of which the host takes no share.
    added_cents = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=Q(host_basis_points=0) | Q(host_cents=0, host_basis_points__lte=WHOLE),
                name="the_host_takes_dollars_or_a_percentage",
            )
        ]

    @property
    def host_share(self) -> Share:
        return Share(self.host_cents, self.host_basis_points)


class Prize(models.Model):
    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="prizes")
    # Not a foreign key: changing the plan replaces its stages, and the prizes should outlast that.
    stage_key = models.SlugField(db_index=False)
    place = models.PositiveSmallIntegerField()
    cents = models.PositiveIntegerField(default=0)
    basis_points = models.PositiveSmallIntegerField(default=0)

    class Meta:
        ordering = ["place"]
        constraints = [
            models.UniqueConstraint(fields=["tournament", "stage_key", "place"], name="one_prize_for_a_place"),
            models.CheckConstraint(
                condition=Q(cents__gt=0, basis_points=0) | Q(cents=0, basis_points__range=(1, WHOLE)),
                name="a_prize_is_dollars_or_a_percentage",
            ),
        ]

    @property
    def share(self) -> Share:
        return Share(self.cents, self.basis_points)


class PaidBy(models.TextChoices):
    CASH = "cash", "Cash"
    CHECK = "check", "Check"
    CARD = "card", "Card or app"


class Payment(models.Model):
    """Money that changed hands; a refund is negative. A mistake is struck out, never removed."""

    # Made by whoever sends it, so that a second press records nothing.
    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    entry = models.ForeignKey(Entry, models.RESTRICT, related_name="payments")
    cents = models.IntegerField()
    method = models.CharField(max_length=5, choices=PaidBy)
    note = models.CharField(max_length=LONGEST_NOTE, blank=True)
    taken_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    taken_at = models.DateTimeField()
    is_struck_out = models.BooleanField(default=False)
    # Whose share it is, once their team has been split. It follows them to their next one.
    share_of = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")

    class Meta:
        constraints = [models.CheckConstraint(condition=~Q(cents=0), name="a_payment_moves_money")]


class ItemKind(models.TextChoices):
    DONATION = "donation", "Donation"
    RAFFLE = "raffle", "Raffle"
    KITCHEN = "kitchen", "Kitchen"
    EXPENSE = "expense", "Expense"


class CashItem(models.Model):
    """Money in or out that is neither a fee nor a prize. A mistake is struck out, never removed."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="cash_items")
    kind = models.CharField(max_length=8, choices=ItemKind)
    cents = models.PositiveIntegerField()
    method = models.CharField(max_length=5, choices=PaidBy)
    note = models.CharField(max_length=LONGEST_NOTE, blank=True)
    taken_at = models.DateTimeField()
    is_struck_out = models.BooleanField(default=False)

    class Meta:
        ordering = ["taken_at", "pk"]
        constraints = [models.CheckConstraint(condition=Q(cents__gt=0), name="an_item_moves_money")]

    @property
    def change(self) -> int:
        """To what is in the box."""
        return -self.cents if self.kind == ItemKind.EXPENSE else self.cents


class Handover(models.Model):
    """Prize money that has left the box, or if negative, come back. A later correction does not change it."""

    entry = models.ForeignKey(Entry, models.RESTRICT, related_name="handovers")
    stage_key = models.SlugField(db_index=False)
    cents = models.IntegerField()
    method = models.CharField(max_length=5, choices=PaidBy)

    class Meta:
        ordering = ["pk"]
