"""Who may direct what."""

from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.db.models import Q, QuerySet
from django.utils import timezone

from players.models import Club, User
from tournaments.models import Invitation, Membership, Role, Tournament
from tournaments.queries import often

DIRECTING = (Role.OWNER, Role.DIRECTOR)


def has_first_account() -> bool:
    """Whether a club's owner can sign in. Accounts made for an API token have no password."""
    owners = User.objects.filter(memberships__role=Role.OWNER)
    return owners.exclude(password__startswith=UNUSABLE_PASSWORD_PREFIX).exists()


def home_club(user: User) -> Club | None:
    """The club in which this user's new tournaments are made."""
    memberships = user.memberships.filter(tournament=None, role__in=DIRECTING).select_related("club")
    membership = memberships.order_by("pk").first()
    return membership.club if membership else None


def role_in(user: User, tournament: Tournament) -> Role | None:
    """The higher of the user's roles in the tournament and in its club."""
    held = often.roles(user.pk, tournament)
    return next((role for role in Role if role in held), None)


def directs(user: User, tournament: Tournament) -> bool:
    return role_in(user, tournament) in DIRECTING


def keeps_roster(user: User | None, tournament: Tournament) -> bool:
    """Whether they direct its whole club, and were not just invited to this event."""
    held = Membership.objects.filter(tournament=None, club_id=tournament.club_id, role__in=DIRECTING)
    return user is not None and held.filter(user=user).exists()


def tournaments_of(user: User) -> QuerySet[Tournament]:
    """With subqueries in place of these lists, PostgreSQL would read every club's events."""
    held = list(user.memberships.values_list("club", "tournament"))
    clubs, invited = [club for club, event in held if not event], [event for _, event in held if event]
    return Tournament.objects.filter(Q(club__in=clubs) | Q(pk__in=invited)).order_by("-created_at")


def public_tournaments() -> QuerySet[Tournament]:
    return Tournament.objects.filter(is_public=True, is_practice=False).order_by("-created_at")


def invitation_with_key(key: str) -> Invitation | None:
    return Invitation.objects.select_related("tournament").filter(key=key, expires_at__gt=timezone.now()).first()


def open_invitations(tournament: Tournament) -> QuerySet[Invitation]:
    return tournament.invitations.filter(expires_at__gt=timezone.now())


def helpers_of(tournament: Tournament) -> QuerySet[Membership]:
    return tournament.memberships.select_related("user").order_by("pk")


def accounts() -> QuerySet[User]:
    return User.objects.filter(is_active=True).order_by("username").prefetch_related("memberships__club")
