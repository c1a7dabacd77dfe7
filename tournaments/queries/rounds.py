"""An event's rounds, for the pages that show one at a time."""

from collections.abc import Sequence

from django.db.models import Q, QuerySet

from tournaments.models import IS_OWED, OVER, Location, Round, Stage, Tournament
from tournaments.queries.matches import MatchView, match_views


def rounds_of(tournament: Tournament) -> list[Round]:
    every = Round.objects.filter(stage__tournament=tournament).select_related("stage")
    return list(every.order_by("stage__position", "number"))


def round_in_play(tournament: Tournament, rounds: Sequence[Round]) -> Round:
    """Failing that, the last that was started, or the first."""
    in_play = set(tournament.matches.filter(location=Location.TABLE).values_list("round", flat=True))
    started = (each for each in reversed(rounds) if each.started_at)
    return next((each for each in rounds if each.pk in in_play), None) or next(started, rounds[0])


def matches_by_table(in_round: Round) -> list[MatchView]:
    """Those with no table come last, and those with no team yet are left out."""
    matches = [match for match in match_views(in_round.matches.order_by("table__number", "number")) if match.teams]
    return sorted(matches, key=lambda match: match.table is None)


def rounds_to_play(stage: Stage) -> QuerySet[Round]:
    """Not one that only waits for a score that is owed."""
    return stage.rounds.filter(pk__in=stage.matches.exclude(Q(progress__in=OVER) | IS_OWED).values("round"))
