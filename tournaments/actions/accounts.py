"""Organisers' accounts. These belong to no event, and so write no history."""

from players.models import Club, User
from tournaments.models import Membership, Role
from tournaments.queries.access import has_first_account
from tournaments.refusals import Conflict
from tournaments.turns import writing


def ensure_organiser(name: str) -> User:
    """The account of that name, made if need be with a club of its own and no password."""
    with writing():
        user = User.objects.filter(username=name).first() or User.objects.create_user(name)
        if not user.memberships.filter(tournament=None).exists():
            Membership.objects.create(user=user, club=Club.objects.create(name=f"{name}’s club"), role=Role.OWNER)
        return user


def create_first_account(name: str, password: str) -> User:
    """It is also the server's administrator."""
    with writing():
        if has_first_account():
            raise Conflict("link_used", "The first account has already been made. Sign in instead.")
        user = ensure_organiser(name)
        user.is_superuser = True
        user.save(update_fields=["is_superuser"])
        set_password(user, password)
        return user


def add_club(name: str, owner: str) -> User:
    """Its owner has no password until they follow a link to choose one."""
    with writing():
        if User.objects.filter(username__iexact=owner).exists():
            raise Conflict("name_taken", "Somebody has that name here already. Add an initial, or the town.")
        user = User.objects.create_user(owner)
        Membership.objects.create(user=user, club=Club.objects.create(name=name), role=Role.OWNER)
        return user


def set_password(user: User, password: str) -> None:
    """It signs the account out everywhere else."""
    user.set_password(password)
    with writing():
        user.save(update_fields=["password"])
