"""A season's standings, and the seeds that they give a tournament."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import blake2b
from typing import NamedTuple

from django.db.models import Count, QuerySet

from players.models import Player, User
from scoring.seasons import Total, shared_ranks, totals
from tournaments.models import Finish, Member, Season, Tournament
from tournaments.models.seasons import PaperPlace
from tournaments.queries.access import DIRECTING
from tournaments.queries.careers import public_players
from tournaments.queries.teams import Team, teams


class SeasonRow(NamedTuple):
    rank: int
    player: int
    name: str
    hometown: str
    total: Total
    has_career: bool


@dataclass(frozen=True)
class Seeding:
    """A team with no points has no seed, and is drawn by lot after the rest."""

    seed: int | None
    team: Team
    points: int


def seen_as(seeds: Sequence[Seeding]) -> str:
    """Stands for them, as a preview's `seen` does."""
    return blake2b(repr([(each.seed, each.team.number) for each in seeds]).encode(), digest_size=8).hexdigest()


def public_seasons() -> QuerySet[Season]:
    return Season.objects.filter(is_public=True)


def seasons_of(user: User) -> QuerySet[Season]:
    """Those of the clubs that the user directs."""
    return Season.objects.filter(club__in=user.memberships.filter(tournament=None, role__in=DIRECTING).values("club"))


def events_to_choose(club_id: int) -> QuerySet[Tournament]:
    return Tournament.objects.filter(club=club_id, is_practice=False).order_by("-created_at")


def counted_events(season: Season) -> QuerySet[Tournament]:
    events = season.events.filter(is_practice=False).order_by("created_at")
    return events.filter(is_public=True) if season.is_public else events


def season_standings(season: Season) -> Sequence[SeasonRow]:
    """Players who are level share a rank, and are listed by name."""
    finishes = Finish.objects.filter(tournament__in=counted_events(season))
    fields = (
        dict(finishes.values_list("tournament").annotate(Count("entry", distinct=True))) if season.full_field else {}
    )
    rows_played = finishes.values_list("player", "place", "tournament")
    played = [(player, place, fields.get(event, 0)) for player, place, event in rows_played]
    on_paper = PaperPlace.objects.filter(event__season=season).values_list("player", "place", "event__teams")
    found = totals([*played, *on_paper], season.table)
    players = Player.objects.filter(club=season.club_id).order_by("sort_key", "pk")
    listed = set(public_players().filter(club=season.club_id).order_by().values_list("pk", flat=True))
    rows = [
        (pk, name, town, found[pk], pk in listed)
        for pk, name, town in players.values_list("pk", "name", "hometown")
        if pk in found
    ]
    rows.sort(key=lambda row: -row[3].points)
    return [SeasonRow(rank, *row) for rank, row in zip(shared_ranks(row[3].points for row in rows), rows, strict=True)]


def seeds_from(season: Season, tournament: Tournament) -> list[Seeding]:
    """By the two partners' points together. Level teams share a seed, and the draw parts them by lot."""
    earned = {row.player: row.total.points for row in season_standings(season)}
    points: Counter[int] = Counter()
    for entry, player in Member.objects.filter(entry__tournament=tournament).values_list("entry", "player"):
        points[entry] += earned.get(player, 0)
    playing = [team for team in teams(tournament.pk).values() if not team.is_withdrawn]
    playing.sort(key=lambda team: -points[team.id])
    return [
        Seeding(rank if points[team.id] else None, team, points[team.id])
        for rank, team in zip(shared_ranks(points[team.id] for team in playing), playing, strict=True)
    ]
