from dataclasses import replace
from datetime import date, timedelta
from functools import cached_property
from zoneinfo import ZoneInfo

from django.db import models

from scoring.credits import Credits
from scoring.notation import read_rules
from scoring.notation.ranking import read_credits
from scoring.rules import Rules
from tournaments.formats import FORMATS
from tournaments.formats.numbering import Numbering, numbering
from tournaments.formats.planning import Format, Options, Section
from tournaments.formats.ranks import EVERYONE, Beaten, fit_ranks, read_ranks
from tournaments.formats.stages import read_options
from tournaments.formats.wording import mid_sentence
from tournaments.limits import MOST_ENTRIES
from tournaments.models.entries import Entry
from tournaments.models.events import Tournament


class Stage(models.Model):
    """One part of an event, such as qualifying or a bracket, with its own copy of the rules."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="stages")
    position = models.PositiveSmallIntegerField()
    key = models.SlugField(max_length=40)
    name = models.CharField(max_length=40)
    format = models.CharField(max_length=20)
    options = models.JSONField()
    house_rules = models.JSONField()
    # The house rules that it had before each change in mid-play. A match that keeps them has their index.
    earlier_rules = models.JSONField(default=list)
    tiebreaks = models.JSONField()
    credits = models.JSONField(default=dict)
    clock = models.PositiveSmallIntegerField(null=True)
    seed = models.BigIntegerField()
    source = models.ForeignKey("self", models.RESTRICT, null=True, related_name="feeds")
    ranks = models.JSONField(null=True)
    drawn_at = models.DateTimeField(null=True)
    started_at = models.DateTimeField(null=True)
    # When the director ended it early. Rounds that had not started are marked as started at that same moment.
    ended_at = models.DateTimeField(null=True)
    closed_at = models.DateTimeField(null=True)
    # Added to a clock for the whole of it, by the director or by a pause.
    extra_seconds = models.IntegerField(default=0)
    # A later order of the standings that the director saw, and chose not to reseed by.
    declined_order = models.CharField(max_length=32, blank=True)
    # The ties that lots settled as it closed, as lists of team numbers. Any other was made by a correction.
    ties_at_close = models.JSONField(default=list)
    # How many had withdrawn as it closed. Flights are cut from the rest, and must not move if one comes back.
    gone_at_close = models.PositiveIntegerField(null=True)
    # It was drawn before byes and ties were ranked as they are now, and its places must not change.
    keeps_first_ranking = models.BooleanField(default=False)
    # The numbers of the teams that agreed to split the top prizes, whoever then wins.
    splitting = models.JSONField(default=list)
    # Those `teams`, and the `results` of all the others when the split was last on. It outlasts the split's being off.
    split_basis = models.JSONField(default=dict)

    class Meta:
        ordering = ["position"]
        constraints = [
            models.UniqueConstraint(fields=["tournament", "key"], name="stage_keys_are_unique"),
            models.UniqueConstraint(fields=["tournament", "position"], name="one_stage_in_a_position"),
        ]

    @cached_property
    def rules(self) -> Rules:
        return replace(self.agreed_rules, level_games=self.settings.level_games)

    def rules_for(self, kept: int | None) -> Rules:
        """Given a match's `kept_rules`."""
        return self.rules if kept is None else self._earlier_rules[kept]

    @cached_property
    def _earlier_rules(self) -> list[Rules]:
        return [replace(read_rules(each), level_games=self.settings.level_games) for each in self.earlier_rules]

    @cached_property
    def agreed_rules(self) -> Rules:
        """The house rules alone, as a plan has them."""
        return read_rules(self.house_rules)

    @cached_property
    def settings(self) -> Options:
        return read_options(self.options)

    @cached_property
    def crediting(self) -> Credits:
        return read_credits(self.credits)

    @property
    def lower_name(self) -> str:
        return mid_sentence(self.name)

    @property
    def form(self) -> Format:
        return FORMATS[self.format]

    @property
    def is_bracket(self) -> bool:
        return self.form.is_bracket

    @property
    def is_knockout(self) -> bool:
        return self.form.is_knockout

    @property
    def is_any_order(self) -> bool:
        return self.settings.any_order

    @property
    def goes_by_rounds(self) -> bool:
        """The director starts each round, where the others are started once."""
        return not (self.is_bracket or self.starts_every_round)

    @property
    def starts_every_round(self) -> bool:
        return bool(self.is_any_order or self.settings.part_clock)

    @property
    def plans_tables(self) -> bool:
        return not (self.is_bracket or self.is_any_order)

    @property
    def minutes_on_the_clock(self) -> int | None:
        return self.clock or self.settings.part_clock

    @property
    def is_for_losers(self) -> bool:
        """It is drawn and started with its `source`, whose results then fill its seeds."""
        return isinstance(read_ranks(self.ranks), Beaten)

    @property
    def losers_brackets(self) -> list["Stage"]:
        return list(self.feeds.all()) if self.format == "single" else []

    @cached_property
    def numbering(self) -> Numbering:
        """For a bracket that has been drawn."""
        return numbering(self.format, self.lines)

    @property
    def lines(self) -> int:
        """How many a bracket was drawn for. A team that is removed leaves its line empty."""
        first_matches = self.matches.filter(round__number=1).count()
        if self.is_for_losers:
            return 2 * first_matches
        last_seed: int = self.entrants.aggregate(last=models.Max("seed"))["last"] or 0
        return max(last_seed // 2 if self.pairs_players else last_seed, first_matches + 1)

    @property
    def first_day(self) -> date | None:
        """As the plan gives it, or else the day that it started."""
        if self.settings.starts_on:
            return date.fromisoformat(self.settings.starts_on)
        return self.started_at.astimezone(ZoneInfo(self.tournament.time_zone)).date() if self.started_at else None

    @property
    def takes_absences(self) -> bool:
        """Its rounds can be drawn again around whoever is missing."""
        return self.format in ("rotating", "random", "swiss") and not self.starts_every_round

    @property
    def is_club_night(self) -> bool:
        return self.form.rotates_partners and not self.crediting.bye_counts

    @property
    def has_cut(self) -> bool:
        return not self.is_knockout and self.feeds.exists()

    @property
    def first_rank(self) -> int:
        """The best that it takes from a very large field, which orders the parts that one cut feeds."""
        return fit_ranks(read_ranks(self.ranks) or EVERYONE, MOST_ENTRIES)[0]

    @property
    def is_main(self) -> bool:
        """Whether its winners are the event's champions: the leaders of each cut go on to it."""
        main, *later = Stage.objects.filter(tournament=self.tournament_id)
        while not main.is_knockout and (feeds := [each for each in later if each.source_id == main.pk]):
            main = min(feeds, key=lambda each: each.first_rank)
        return main == self

    @property
    def entrant_noun(self) -> str:
        return "player" if self.form.rotates_partners or self.pairs_players else "team"

    @property
    def pairs_players(self) -> bool:
        """Its entrants are single players, who pair off for the whole of it."""
        return bool(self.is_bracket and self.source and self.source.form.rotates_partners)


class Entrant(models.Model):
    """An entry's part in a stage. A cut stores ranks and seeds, so a later correction reseeds nothing unasked."""

    stage = models.ForeignKey(Stage, models.CASCADE, related_name="entrants")
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="entrants")
    group = models.CharField(max_length=10, blank=True)
    seed = models.PositiveIntegerField()
    # The director's word on a tie, where higher is ahead, and the revision in which it was given.
    ruling = models.IntegerField(default=0)
    ruled_in = models.PositiveBigIntegerField(default=0)
    # The same, for a tie with teams that took the same place in other groups.
    ruling_across = models.IntegerField(default=0)
    ruled_across_in = models.PositiveBigIntegerField(default=0)
    # It is going home after this stage, and keeps its rank.
    is_leaving = models.BooleanField(default=False)
    # It withdrew with nothing left to play here and no cut to wait for, and so is ranked as it finished.
    has_played_out = models.BooleanField(default=False)
    closing_rank = models.PositiveIntegerField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["stage", "entry"], name="once_in_a_stage"),
            models.UniqueConstraint(fields=["stage", "seed"], name="seeds_are_unique"),
        ]


class Presence(models.TextChoices):
    HERE = "here"
    RESTING = "resting"
    GONE = "gone"


class Attendance(models.Model):
    """Where an entry is from one round on, until a later row says otherwise. With no row, it is here."""

    stage = models.ForeignKey(Stage, models.CASCADE, related_name="attendances")
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="attendances")
    from_round = models.PositiveSmallIntegerField()
    presence = models.CharField(max_length=7, choices=Presence)

    class Meta:
        ordering = ["from_round"]
        constraints = [models.UniqueConstraint(fields=["stage", "entry", "from_round"], name="one_presence_a_round")]


class Round(models.Model):
    """There is no current round: brackets run side by side, and each round has its own start."""

    stage = models.ForeignKey(Stage, models.CASCADE, related_name="rounds")
    number = models.PositiveSmallIntegerField()
    name = models.CharField(max_length=40)
    section = models.CharField(max_length=6, choices=[(each.value, each.value) for each in Section], blank=True)
    started_at = models.DateTimeField(null=True)
    # It was started without waiting for the earlier rounds' scores.
    was_moved_on_to = models.BooleanField(default=False)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["stage", "number"], name="round_numbers_are_unique")]

    @property
    def due_on(self) -> date | None:
        """Its last day, in a league with dates."""
        if (days := self.stage.settings.days_a_round) and (first_day := self.stage.first_day):
            return first_day + timedelta(days=self.number * days - 1)
        return None

    @property
    def is_drawn_as_it_starts(self) -> bool:
        return self.number > 1 and self.stage.form.pair_next is not None
