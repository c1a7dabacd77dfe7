"""Every hand that counts in an event, and who sat where."""

from uuid import UUID

from django.db.models import Q, QuerySet

from tournaments.models import Hand, Seat, Tournament


def hands_of(tournament: Tournament) -> QuerySet[Hand]:
    return Hand.objects.filter(game__match__tournament=tournament, game__counts=True)


def players_seated(tournament: Tournament) -> dict[tuple[UUID, int | None], str]:
    """By match and seat. Where a substitute took over in mid-match, both are named."""
    seats = Seat.objects.filter(Q(is_vacated=False) | Q(played_part=True), match__tournament=tournament).order_by("pk")
    names: dict[tuple[UUID, int | None], str] = {}
    for match, position, name in seats.values_list("match", "position", "player__name"):
        names[match, position] = " or ".join(filter(None, (names.get((match, position)), name)))
    return names
