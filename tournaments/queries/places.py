"""Who won."""

from django.db.models import Q

from tournaments.models import Stage, Tournament
from tournaments.queries.standings import Standings, standings
from tournaments.queries.steps import KNOCKOUTS


def final_places(tournament: Tournament) -> list[Standings]:
    """The standings of each stage that has no cut and has been played out, the main one first."""
    last = tournament.stages.filter(Q(feeds=None) | Q(format__in=KNOCKOUTS), started_at__isnull=False).distinct()
    played_out = (table for table in map(standings, last) if table.rows and not table.is_provisional)
    return sorted(played_out, key=lambda table: not table.stage.is_main)


def drawn_stages(tournament: Tournament) -> list[Stage]:
    return list(tournament.stages.filter(drawn_at__isnull=False, entrants__isnull=False).distinct())


def stage_in_play(stages: list[Stage]) -> Stage | None:
    """The one that people most want to see."""
    return next((stage for stage in stages if not stage.closed_at), stages[-1] if stages else None)
