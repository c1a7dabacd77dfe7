"""What follows from any change: brackets resolve, matches are called, and the event may finish."""

from tournaments.actions.acting import Act, Reach
from tournaments.actions.calling import call_matches
from tournaments.actions.resolving import Later, resolve_stage
from tournaments.models import OVER, Location, Round, Stage, Tournament, TournamentStatus
from tournaments.queries.steps import BRACKETS


def settle(act: Act, *stages: Stage, later: Later | None = None) -> None:
    """`stages` are those whose slots may have been disturbed."""
    for stage in stages:
        resolve_stage(act, stage, later)
    call_matches(act)
    if act.tournament.matches.filter(location=Location.TABLE).exists():
        status = TournamentStatus.PLAYING
    else:
        # The last table is in, so the next round may be due sooner than the hall was told.
        status, act.reach = _status_with_no_table_out(act.tournament), Reach.EVERYONE
    if status != act.tournament.status:
        act.tournament.status, act.reach = status, Reach.EVERYONE
        act.tournament.save(update_fields=["status"])


def _status_with_no_table_out(tournament: Tournament) -> TournamentStatus:
    if not tournament.stages.exclude(started_at=None).exists():
        return TournamentStatus.OPEN
    unstarted = Round.objects.filter(stage__tournament=tournament, started_at=None)
    unfinished = (
        tournament.matches.exclude(progress__in=OVER).exists()
        or tournament.stages.filter(started_at=None).exists()
        or unstarted.exclude(stage__format__in=BRACKETS).exists()
    )
    return TournamentStatus.PLAYING if unfinished else TournamentStatus.FINISHED
