"""Organisers' accounts. These belong to no event, and so write no history."""

from players.models import Club, User
from tournaments.actions.acting import writing
from tournaments.models import Membership, Role
from tournaments.queries.access import has_first_account
from tournaments.refusals import Conflict


def ensure_organiser(name: str) -> User:
    """The account of that name, made if need be with a club of its own and no password."""
    with writing():
        user = User.objects.filter(username=name).first() or User.objects.create_user(name)
        if not user.memberships.filter(tournament=None).exists():
            Membership.objects.create(user=user, club=Club.objects.create(name=f"{name}’s club"), role=Role.OWNER)
        return user


def create_first_account(name: str, password: str) -> User:
    with writing():
        if has_first_account():
            raise Conflict("link_used", "The first account has already been made. Sign in instead.")
        user = ensure_organiser(name)
        user.set_password(password)
        user.save(update_fields=["password"])
        return user
