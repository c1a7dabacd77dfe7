"""Finding what a request names, for someone who may have it. A private event does not admit to existing."""

from uuid import UUID

from rest_framework.exceptions import NotAuthenticated, NotFound, PermissionDenied
from rest_framework.request import Request

from players.models import Club, User
from tournaments.actors import Actor
from tournaments.models import Entry, Match, Stage, Tournament
from tournaments.queries import often
from tournaments.queries.access import directs, home_club, role_in


def actor_of(request: Request) -> Actor:
    if isinstance(request.auth, Actor):
        return request.auth
    return Actor(user=organiser(request))


def organiser(request: Request) -> User:
    if isinstance(request.user, User):
        return request.user
    if request.auth:
        raise PermissionDenied("This needs an organiser’s token, not a phone’s key.")
    raise NotAuthenticated("This needs an Authorization header.")


def own_club(request: Request) -> Club:
    club = home_club(organiser(request))
    if club is None:
        raise PermissionDenied("This account helps at other people’s tournaments, and has no club of its own.")
    return club


def is_director(request: Request, tournament: Tournament) -> bool:
    return isinstance(request.user, User) and directs(request.user, tournament)


def readable_tournament(request: Request, slug: str) -> Tournament:
    tournament = often.tournament_with_slug.first(slug)
    if tournament is None or not _may_read(request, tournament):
        raise NotFound("There is no such tournament.")
    return tournament


def directed_tournament(request: Request, slug: str) -> Tournament:
    organiser(request)
    tournament = readable_tournament(request, slug)
    require_director(request, tournament)
    return tournament


def helped_tournament(request: Request, slug: str) -> Tournament:
    """For directors and volunteers."""
    organiser(request)
    tournament = readable_tournament(request, slug)
    require_helper(request, tournament)
    return tournament


def require_helper(request: Request, tournament: Tournament) -> None:
    if not role_in(organiser(request), tournament):
        raise PermissionDenied("Only this tournament’s directors and volunteers can do that.")


def require_director(request: Request, tournament: Tournament) -> None:
    if not directs(organiser(request), tournament):
        raise PermissionDenied("Only this tournament’s directors can do that.")


def readable_match(request: Request, match_id: UUID) -> Match:
    match = often.match_in_event.first(match_id)
    if match is None or not _may_read(request, match.tournament):
        raise NotFound("There is no such match.")
    return match


def directed_match(request: Request, match_id: UUID) -> Match:
    match = readable_match(request, match_id)
    require_director(request, match.tournament)
    return match


def helped_match(request: Request, match_id: UUID) -> Match:
    match = readable_match(request, match_id)
    require_helper(request, match.tournament)
    return match


def scorer_and_match(request: Request, match_id: UUID) -> tuple[Actor, Match]:
    """Whether a phone's key fits the match is for the action to say, under its lock."""
    actor = actor_of(request)
    match = readable_match(request, match_id)
    if actor.user:
        require_helper(request, match.tournament)
    return actor, match


def entry_in(tournament: Tournament, number: int) -> Entry:
    entry = tournament.entries.filter(number=number).first()
    if entry is None:
        raise NotFound(f"There is no team {number}.")
    return entry


def stage_in(tournament: Tournament, key: str) -> Stage:
    stage = tournament.stages.filter(key=key).first()
    if stage is None:
        raise NotFound(f"This tournament has no stage “{key}”.")
    return stage


def _may_read(request: Request, tournament: Tournament) -> bool:
    if tournament.is_public or (isinstance(request.user, User) and role_in(request.user, tournament)):
        return True
    return isinstance(request.auth, Actor) and request.auth.tournament_id == tournament.pk
