"""The clock of each match, and the one that the hall sees. A clock ends no game by itself."""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from django.db.models import Count, F, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce

from tournaments.models import Game, Location, Match, Stage, Tournament
from tournaments.queries.matches import MatchView


@dataclass(frozen=True)
class Clock:
    ends_at: datetime
    paused_with_seconds_left: int | None = None

    def seconds_left(self, now: datetime) -> int:
        if self.paused_with_seconds_left is not None:
            return self.paused_with_seconds_left
        return round((self.ends_at - now).total_seconds())


HAS_A_CLOCK = Q(stage__clock__isnull=False) | Q(stage__options__has_key="part_clock")


def match_clock(tournament: Tournament, match: MatchView) -> Clock | None:
    if not (match.called_at and match.is_at_table):
        return None
    if not match.stage.clock:
        return part_clock(tournament, match.stage, match.extra_seconds)
    counted = sum(game.counts for game in match.games)
    return _clock(tournament, match.called_at, match.stage.clock, counted, match.extra_seconds + match.paused_seconds)


def time_played(tournament: Tournament, match: Match | MatchView, now: datetime) -> timedelta:
    """Since it was called, less any time that the hall's clocks stood still."""
    since_call = (tournament.clock_paused_at or now) - (match.called_at or now)
    return max(timedelta(), since_call - timedelta(seconds=match.paused_seconds))


def part_clock(tournament: Tournament, stage: Stage, extra_seconds: int = 0) -> Clock | None:
    if not (stage.settings.part_clock and stage.started_at):
        return None
    return _clock(tournament, stage.started_at, stage.settings.part_clock, 0, stage.extra_seconds + extra_seconds)


def _timed(tournament_id: int) -> QuerySet[Match, tuple[Any, ...]]:
    """Each clock that is running, and how many matches share it."""
    timed = Match.objects.filter(HAS_A_CLOCK, tournament=tournament_id, location=Location.TABLE)
    counted = Game.objects.filter(match=OuterRef("pk"), counts=True).order_by().values("match")
    return (
        timed.annotate(counted=Coalesce(Subquery(counted.annotate(games=Count("pk")).values("games")), 0))
        .values_list("stage", "called_at", "stage__clock", "counted", F("extra_seconds") + F("paused_seconds"))
        .annotate(Count("pk"))
    )


def round_clock(tournament: Tournament) -> Clock | None:
    """The clock that at least half of the timed matches share; bracket matches mostly have one each."""
    clocks, on_one_clock = Counter[Clock | None](), Counter[int]()
    for stage_id, called_at, minutes, counted, extra, sharing in _timed(tournament.pk):
        if not minutes:
            on_one_clock[stage_id] += sharing
        elif called_at:
            clocks[_clock(tournament, called_at, minutes, counted, extra)] += sharing
    for stage in Stage.objects.filter(pk__in=on_one_clock):
        clocks[part_clock(tournament, stage)] += on_one_clock[stage.pk]
    return next((clock for clock, sharing in clocks.most_common(1) if 2 * sharing >= clocks.total()), None)


def _clock(tournament: Tournament, called_at: datetime, minutes: int, counted: int, extra_seconds: int) -> Clock:
    """Each game of a series adds its own minutes."""
    ends_at = called_at + timedelta(minutes=minutes * (counted + 1), seconds=extra_seconds)
    if tournament.clock_paused_at is None:
        return Clock(ends_at)
    return Clock(ends_at, round((ends_at - max(called_at, tournament.clock_paused_at)).total_seconds()))
