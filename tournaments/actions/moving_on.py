"""Calling the next round while the last one's scores are still on their way to the desk."""

from tournaments.actions.acting import Act
from tournaments.actions.calling import sit_down_again
from tournaments.actions.forfeiting import forfeit_for_leavers
from tournaments.actions.seating import seat_players, uncall
from tournaments.models import Location, Match, Round
from tournaments.models.matches import IS_OWED
from tournaments.queries.games import has_been_left_behind


def leave_scores_owed(act: Act, next_round: Round) -> int:
    """Gives how many. One that was waiting for a table has found one: the desk only had not heard that it was free."""
    earlier = Match.objects.filter(stage=next_round.stage_id, round__number__lt=next_round.number)
    leaving = earlier.exclude(location=Location.LEFT)
    uncalled = leaving.filter(called_at=None)
    seat_players(list(uncalled))
    uncalled.update(called_at=act.now)
    leaving.update(location=Location.LEFT, version=act.revision)
    Round.objects.filter(pk=next_round.pk).update(was_moved_on_to=True)
    return earlier.filter(IS_OWED).count()


def move_back(act: Act, next_round: Round) -> None:
    """Call it once that round's own matches have left their tables."""
    Round.objects.filter(pk=next_round.pk).update(was_moved_on_to=False)
    for match in Match.objects.filter(IS_OWED, stage=next_round.stage_id).select_related("round"):
        if has_been_left_behind(match):
            continue
        if match.called_at == next_round.started_at and not match.games.exists():
            uncall(act, match)
        else:
            sit_down_again(act, match)
        forfeit_for_leavers(act, match)
