"""An event's stationery, and what has been printed on it."""

from tournaments.models import Stationery, Tournament


def stationery_of(tournament: Tournament | None) -> Stationery:
    return (Stationery.objects.filter(tournament=tournament).first() if tournament else None) or Stationery()


def printed_facts(tournament: Tournament) -> dict[str, dict[str, str]]:
    return dict(tournament.printed_pieces.values_list("subject", "facts"))
