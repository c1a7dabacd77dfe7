"""Which matches have really begun, where a table on paper sends nothing until it ends."""

from datetime import datetime

from django.db.models import Q, QuerySet

from tournaments.models import IS_OWED, Entry, Game, Location, Match, Stage
from tournaments.queries.forecast import SHORTEST_GAME
from tournaments.queries.matches import matches_of_entry
from tournaments.queries.steps_back import with_play


def may_be_in_play(now: datetime) -> Q:
    return Q(called_at__lte=now - SHORTEST_GAME) | IS_OWED


def in_first_game(stage: Stage) -> Q:
    """Or not yet called."""
    is_further_on = ~Q(winner="") | Q(is_level=True) | Q(number__gt=1)
    further_on = Game.objects.filter(is_further_on, match__stage=stage).values("match")
    return Q(called_at=None) | ~Q(location=Location.LEFT) & ~Q(pk__in=further_on)


def has_played(entry: Entry, stage: Stage | None = None) -> bool:
    """Byes and forfeits are not play, unless the team left in mid-game."""
    matches: QuerySet[Match] = matches_of_entry(entry.pk).filter(Q(stage=stage) if stage else Q())
    really = Game.objects.filter(Q(is_forfeit=False) | Q(sheet__based_on__isnull=False), match__in=matches)
    return with_play(matches).filter(pk__in=really.values("match")).exists()
