"""The clock of each match, and the one that the hall sees. A clock ends no game by itself."""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from django.db.models import Count, OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce

from tournaments.models import AT_TABLE, Game, Match, Tournament
from tournaments.queries.matches import MatchView


@dataclass(frozen=True)
class Clock:
    ends_at: datetime
    paused_with_seconds_left: int | None = None

    def seconds_left(self, now: datetime) -> int:
        if self.paused_with_seconds_left is not None:
            return self.paused_with_seconds_left
        return round((self.ends_at - now).total_seconds())


def match_clock(tournament: Tournament, match: MatchView) -> Clock | None:
    if not (match.stage.clock and match.called_at and match.is_at_table):
        return None
    counted = sum(game.counts for game in match.games)
    return _clock(tournament, match.called_at, match.stage.clock, counted, match.extra_seconds)


def _timed(tournament_id: int) -> QuerySet[Match, tuple[Any, ...]]:
    """Each clock that is running, and how many matches share it."""
    timed = Match.objects.filter(tournament=tournament_id, status__in=AT_TABLE, stage__clock__isnull=False)
    counted = Game.objects.filter(match=OuterRef("pk"), counts=True).order_by().values("match")
    return (
        timed.annotate(counted=Coalesce(Subquery(counted.annotate(games=Count("pk")).values("games")), 0))
        .values_list("called_at", "stage__clock", "counted", "extra_seconds")
        .annotate(Count("pk"))
    )


def round_clock(tournament: Tournament) -> Clock | None:
    """The clock that at least half of the timed matches share; bracket matches mostly have one each."""
    clocks = Counter[Clock]()
    for called_at, minutes, counted, extra, sharing in _timed(tournament.pk):
        if called_at and minutes:
            clocks[_clock(tournament, called_at, minutes, counted, extra)] += sharing
    return next((clock for clock, sharing in clocks.most_common(1) if 2 * sharing >= clocks.total()), None)


def _clock(tournament: Tournament, called_at: datetime, minutes: int, counted: int, extra_seconds: int) -> Clock:
    """Each game of a series adds its own minutes."""
    ends_at = called_at + timedelta(minutes=minutes * (counted + 1), seconds=extra_seconds)
    if tournament.clock_paused_at is None:
        return Clock(ends_at)
    return Clock(ends_at, round((ends_at - max(called_at, tournament.clock_paused_at)).total_seconds()))
