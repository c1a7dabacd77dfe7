from django.db import models

from tournaments.keys import CODE_LENGTH, KEY_LENGTH, new_key
from tournaments.models.events import Tournament


class PaperSize(models.TextChoices):
    LETTER = "letter", "US Letter"
    A4 = "a4", "A4"


class Stationery(models.Model):
    """What an event's documents are printed on. An event without one uses Letter and no logo."""

    tournament = models.OneToOneField(Tournament, models.CASCADE, primary_key=True, related_name="stationery")
    paper = models.CharField(max_length=6, choices=PaperSize, default=PaperSize.LETTER)
    # How many score sheets.
    per_page = models.PositiveSmallIntegerField(default=1)
    # A PNG that we encoded ourselves, never the upload.
    logo = models.BinaryField(null=True)


class NumberedCard(models.Model):
    """A card printed before its team was entered. The team that gets its number takes its key and code."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="numbered_cards")
    number = models.PositiveIntegerField()
    key = models.CharField(max_length=KEY_LENGTH, unique=True, default=new_key)
    code = models.CharField(max_length=CODE_LENGTH, unique=True)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["tournament", "number"], name="one_card_for_a_number")]


class PrintedPiece(models.Model):
    """What the latest copy of one score sheet or card says, to tell when a change has outdated it."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="printed_pieces")
    # Such as "card/17". Not a foreign key, since paper outlasts a match that is taken back.
    subject = models.CharField(max_length=60)
    facts = models.JSONField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["tournament", "subject"], name="one_latest_copy")]
