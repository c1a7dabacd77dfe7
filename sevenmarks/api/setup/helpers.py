"""Inviting co-directors and volunteers to one tournament."""

from django.urls import reverse
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.exceptions import NotFound
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from sevenmarks.api.access import actor_of, directed_tournament, organiser
from sevenmarks.api.paging import PageQuery, listing, page_of
from sevenmarks.api.setup.tournaments import as_it_stands
from sevenmarks.api.shapes.tournaments import TournamentSerializer
from sevenmarks.showing.shapes.base import Shape
from sevenmarks.showing.shapes.notation import choice
from sevenmarks.web.addresses import hall_address
from tournaments.actions.helpers import accept_invitation, cancel_invitation, invite, remove_helper
from tournaments.models import Invitation, Role
from tournaments.queries.access import helpers_of, invitation_with_key, open_invitations


class NewInvitationSerializer(Shape):
    role = choice([Role.DIRECTOR, Role.VOLUNTEER], help_text="A volunteer enters results and checks teams in.")


class InvitationSerializer(NewInvitationSerializer):
    key = serializers.CharField()
    link = serializers.SerializerMethodField()
    expires_at = serializers.DateTimeField()

    def get_link(self, invitation: Invitation) -> str:
        return f"{self.context['address']}{reverse('desk:join', args=[invitation.key])}"


class HelperSerializer(NewInvitationSerializer):
    name = serializers.CharField(source="user.username")


def _invitation(key: str) -> Invitation:
    invitation = invitation_with_key(key)
    if invitation is None:
        raise NotFound("This invitation has been used, or has run out.")
    return invitation


class InvitationsView(APIView):
    @extend_schema(operation_id="list_invitations", parameters=[PageQuery], responses=listing(InvitationSerializer))
    def get(self, request: Request, slug: str) -> Response:
        tournament, page = directed_tournament(request, slug), page_of(request)
        waiting = list(open_invitations(tournament)[page.window])
        return page.reply(InvitationSerializer, waiting, address=hall_address(request, tournament))

    @extend_schema(operation_id="invite", request=NewInvitationSerializer, responses={201: InvitationSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Make a link that one person can use within a week."""
        tournament = directed_tournament(request, slug)
        invitation = invite(tournament, Role(NewInvitationSerializer.read(request.data)["role"]), actor_of(request))
        shape = InvitationSerializer(invitation, context={"address": hall_address(request, tournament)})
        return Response(shape.data, status.HTTP_201_CREATED)


class InvitationView(APIView):
    @extend_schema(operation_id="cancel_invitation", responses={204: None})
    def delete(self, request: Request, key: str) -> Response:
        invitation = _invitation(key)
        directed_tournament(request, invitation.tournament.slug)
        cancel_invitation(invitation, actor_of(request))
        return Response(status=status.HTTP_204_NO_CONTENT)


class JoinView(APIView):
    @extend_schema(operation_id="accept_invitation", request=None, responses=TournamentSerializer)
    def post(self, request: Request, key: str) -> Response:
        user, invitation = organiser(request), _invitation(key)
        accept_invitation(invitation, user)
        return as_it_stands(invitation.tournament)


class HelpersView(APIView):
    @extend_schema(operation_id="list_helpers", parameters=[PageQuery], responses=listing(HelperSerializer))
    def get(self, request: Request, slug: str) -> Response:
        page = page_of(request)
        return page.reply(HelperSerializer, list(helpers_of(directed_tournament(request, slug))[page.window]))


class HelperView(APIView):
    @extend_schema(operation_id="remove_helper", responses={204: None})
    def delete(self, request: Request, slug: str, name: str) -> Response:
        remove_helper(directed_tournament(request, slug), name, actor_of(request))
        return Response(status=status.HTTP_204_NO_CONTENT)
