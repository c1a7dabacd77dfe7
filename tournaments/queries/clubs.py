"""What a club shows the public, and its last evening. Private and practice events leave no trace in public."""

from itertools import groupby

from django.db.models import Case, Exists, OuterRef, QuerySet, Value, When
from django.db.models.functions import Concat

from players.models import Club
from tournaments.models import Finish, Membership, Stage, Tournament, TournamentStatus
from tournaments.queries.access import public_tournaments

CHAMPIONS_SHOWN, EVENTS_LATELY = 20, 100


def public_clubs() -> QuerySet[Club]:
    return _with_public_names(Club.objects.filter(pk__in=public_tournaments().values("club")))


def active_clubs() -> QuerySet[Club]:
    """On a large service, a list of them all would be of no use."""
    lately = public_tournaments().values_list("club", flat=True)[:EVENTS_LATELY]
    return _with_public_names(Club.objects.filter(pk__in=set(lately)))


def _with_public_names(clubs: QuerySet[Club]) -> QuerySet[Club]:
    """A club begins by being named for its owner's sign-in, which `public_name` does not give away."""
    owners = Membership.objects.annotate(default_name=Concat("user__username", Value("’s club")))
    is_unnamed = Exists(owners.filter(club=OuterRef("pk"), default_name=OuterRef("name")))
    return clubs.annotate(public_name=Case(When(is_unnamed, then=Value("A 42 club")), default="name")).order_by("name")


def coming_events(club: Club) -> QuerySet[Tournament]:
    unfinished = public_tournaments().filter(club=club, is_put_away=False).exclude(status=TournamentStatus.FINISHED)
    return unfinished.select_related("sign_up_page").order_by("starts_at", "created_at")


def champions(club: Club) -> list[tuple[Tournament, list[str]]]:
    """Latest first."""
    events = public_tournaments().filter(club=club, status=TournamentStatus.FINISHED)[:CHAMPIONS_SHOWN]
    firsts = Finish.objects.filter(place=1, tournament__in=list(events)).select_related("tournament", "player")
    in_order = firsts.order_by("-tournament__created_at", "entry", "player__sort_key")
    return [(event, [it.player.name for it in own]) for event, own in groupby(in_order, key=lambda it: it.tournament)]


def last_club_night(club: Club) -> Tournament | None:
    begun = Stage.objects.filter(tournament__club=club, tournament__is_practice=False, tournament__is_put_away=False)
    mixers = begun.filter(position=0, format="rotating", started_at__isnull=False).select_related("tournament")
    return next((each.tournament for each in mixers.order_by("-started_at")[:20] if each.is_club_night), None)
