"""Keeping the places of a finished event in step with its results."""

from tournaments.models import Applicant, Finish, SignUpStatus, Tournament, TournamentStatus
from tournaments.queries.finishes import finishes_in


def record_finishes(tournament: Tournament) -> None:
    """An event that a correction reopens has none until it finishes again."""
    tournament.finishes.all().delete()
    if tournament.status == TournamentStatus.FINISHED:
        Finish.objects.bulk_create(finishes_in(tournament))
        # They were kept so that declining could be undone.
        declined = tournament.sign_ups.filter(status=SignUpStatus.DECLINED)
        Applicant.objects.filter(sign_up__in=declined).update(phone="", email="")
