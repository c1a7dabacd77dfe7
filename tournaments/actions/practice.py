"""Keeping a practice event's players apart from the club's own."""

from players.models import Club
from tournaments.models import Tournament


def roster_for(tournament: Tournament) -> int:
    """The club whose roster its players join. An invented namesake must never be taken for a real player."""
    if not tournament.is_practice:
        return tournament.club_id
    return Club.objects.get_or_create(practice_for_id=tournament.club_id, defaults={"name": "Practice"})[0].pk
