"""Co-directors and volunteers, invited to one tournament by a link."""

from django.apps import apps
from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.models import Session
from django.utils import timezone

from players.models import User
from tournaments.actions.acting import Reach, acting
from tournaments.actors import Actor
from tournaments.formats.wording import counted
from tournaments.models import Invitation, Membership, Role, Tournament
from tournaments.models.helpers import INVITATION_LASTS
from tournaments.queries.access import DIRECTING, role_in
from tournaments.refusals import Conflict
from tournaments.turns import writing

MOST_INVITATIONS = 50


def invite(tournament: Tournament, role: Role, actor: Actor) -> Invitation:
    with acting(tournament.pk, actor) as act:
        tournament.invitations.filter(expires_at__lte=act.now).delete()
        if tournament.invitations.count() >= MOST_INVITATIONS:
            raise Conflict("too_many_invitations", f"{MOST_INVITATIONS} invitations are waiting. Cancel some first.")
        invitation = Invitation.objects.create(tournament=tournament, role=role, expires_at=act.now + INVITATION_LASTS)
        act.reach = Reach.OWN_MATCHES
        act.record("invite", f"Invited a {role}")
    return invitation


def cancel_invitation(invitation: Invitation, actor: Actor) -> None:
    with acting(invitation.tournament_id, actor) as act:
        if Invitation.objects.filter(pk=invitation.pk).delete()[0]:
            act.reach = Reach.OWN_MATCHES
            act.record("invite", f"Cancelled an invitation for a {invitation.role}")


def accept_invitation(invitation: Invitation, user: User) -> None:
    """Somebody who has that role already, or a higher one, leaves the link unused for whoever it was meant for."""
    tournament, ladder = invitation.tournament, list(Role)
    with acting(tournament.pk, Actor(user=user)) as act:
        held = role_in(user, tournament)
        if held and ladder.index(held) <= ladder.index(Role(invitation.role)):
            return
        if not Invitation.objects.filter(pk=invitation.pk, expires_at__gt=timezone.now()).delete()[0]:
            raise Conflict("link_used", "This invitation has been used, or has run out. Ask the director for another.")
        Membership.objects.update_or_create(
            user=user, tournament=tournament, defaults={"club_id": tournament.club_id, "role": invitation.role}
        )
        act.reach = Reach.OWN_MATCHES
        act.record("join", f"Joined as a {invitation.role}")


def join_with_new_account(invitation: Invitation, name: str, password: str) -> User:
    with writing():
        if User.objects.filter(username__iexact=name).exists():
            raise Conflict("name_taken", "Somebody has that name here already. Choose another, or sign in.")
        user = User.objects.create_user(name, password=password)
        accept_invitation(invitation, user)
    return user


def remove_helper(tournament: Tournament, name: str, actor: Actor) -> None:
    """A co-director has seen every invitation that is waiting, so all of those end too."""
    with acting(tournament.pk, actor) as act:
        membership = tournament.memberships.filter(user__username=name).select_related("user").first()
        if membership is None:
            raise Conflict("not_a_helper", f"Nobody called “{name}” was invited to this tournament.")
        ended = tournament.invitations.all().delete()[0] if membership.role in DIRECTING else 0
        membership.delete()
        # An account that has other work keeps its way in to that. Roles are checked at each request.
        if not membership.user.memberships.exists():
            _sign_out_everywhere(membership.user)
        act.reach = Reach.OWN_MATCHES
        also = f", and cancelled {counted(ended, 'invitation')}" * bool(ended)
        act.record("remove-helper", f"Removed {name} from the desk{also}")


def _sign_out_everywhere(user: User) -> None:
    apps.get_model("authtoken", "Token").objects.filter(user=user).delete()
    current = Session.objects.filter(expire_date__gt=timezone.now()).iterator()
    Session.objects.filter(
        pk__in=[each.pk for each in current if each.get_decoded().get(SESSION_KEY) == str(user.pk)]
    ).delete()
