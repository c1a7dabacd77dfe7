"""A club's ratings. None is stored: they follow from the results, so any correction changes them rightly."""

from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple
from uuid import UUID

from django.db.models import QuerySet

from players.models import Player
from scoring.ratings import RatedGame, Rating, rate
from tournaments.models import Game, Seat, Tournament
from tournaments.queries.careers import public_players

WINNERS = {"a": 0, "b": 1, "": None}


class Rated(NamedTuple):
    player: Player
    rating: Rating


def _events(club_id: int, in_public: bool) -> QuerySet[Tournament]:
    events = Tournament.objects.filter(club=club_id, is_practice=False)
    return events.filter(is_public=True) if in_public else events


def ratings(club_id: int, *, in_public: bool) -> dict[int, Rating]:
    """By player. The public's come from public events alone."""
    versions = _events(club_id, in_public).order_by("pk").values_list("uuid", "standings_version")
    return _ratings(club_id, in_public, hash(tuple(versions)))


@lru_cache(maxsize=32)
def _ratings(club_id: int, in_public: bool, version: int) -> dict[int, Rating]:
    events = _events(club_id, in_public)
    sides: dict[UUID, tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
    seats = Seat.objects.filter(match__tournament__in=events, is_vacated=False).order_by("position")
    for match, position, player in seats.values_list("match", "position", "player"):
        sides[match][position % 2].append(player)
    games = Game.objects.filter(match__tournament__in=events, counts=True, is_forfeit=False)
    rows = games.order_by("match__called_at", "match", "number").values_list("match", "winner")
    played: list[RatedGame] = [(*sides[match], WINNERS[winner]) for match, winner in rows if all(sides[match])]
    return rate(played)


def rated_players(club_id: int, *, in_public: bool) -> list[Rated]:
    """Best first, of those with enough games."""
    found = ratings(club_id, in_public=in_public)
    players = public_players() if in_public else Player.objects.order_by("sort_key", "pk")
    rows = [Rated(each, found[each.pk]) for each in players.filter(club=club_id) if each.pk in found]
    return sorted((row for row in rows if row.rating.is_shown), key=lambda row: -row.rating.points)
