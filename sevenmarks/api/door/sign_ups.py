"""Signing up, which anyone may do, and the director's answers."""

from functools import partial
from uuid import UUID

from django.http import Http404
from django.utils import timezone
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.exceptions import NotFound, Throttled
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from players.people import LONGEST_TEAM_NAME, NewTeam, Person
from sevenmarks.api.access import actor_of, directed_tournament
from sevenmarks.api.paging import PageQuery, listing, page_of
from sevenmarks.api.previews import carry_out, or_consequences, previewable
from sevenmarks.api.shapes.entries import PlayerSerializer
from sevenmarks.mail.links import address_for_emails
from sevenmarks.showing.shapes.base import Items, Line, Shape
from sevenmarks.showing.shapes.notation import choice
from sevenmarks.web.addresses import hall_address, team_link
from sevenmarks.web.sign_ups import SIGN_UPS, TOO_MANY, tournament_taking_sign_ups
from sevenmarks.web.throttling import sender_of
from sevenmarks.web.validators import validate_year
from tournaments.actions.emails import email_links
from tournaments.actions.sign_ups import approve, cancel, decline, set_up_sign_up, sign_up
from tournaments.limits import MOST_ENTRIES, MOST_UNDECIDED, PARTNERS
from tournaments.models import SignUp, SignUpStatus, Tournament
from tournaments.models.sign_ups import LONGEST_WELCOME
from tournaments.queries.jobs import email_counts
from tournaments.queries.sign_ups import (
    Where,
    progress_of,
    queue_of,
    sign_up_page_of,
    wanting_partners,
    why_closed,
)
from tournaments.refusals import Conflict


class SignUpPageSerializer(Shape):
    open = serializers.BooleanField(source="is_open", required=False)
    closes_at = serializers.DateTimeField(required=False, allow_null=True, validators=[validate_year])
    cap = serializers.IntegerField(min_value=1, max_value=MOST_ENTRIES, required=False, allow_null=True)
    takes_singles = serializers.BooleanField(required=False)
    welcome = serializers.CharField(max_length=LONGEST_WELCOME, required=False, allow_blank=True)


class SignUpStateSerializer(SignUpPageSerializer):
    closed_reason = serializers.CharField(help_text="Why no sign-up is taken now; blank if one is.")
    places_left = serializers.IntegerField(allow_null=True)
    wanting_partners = serializers.ListField(child=serializers.CharField())


class NewSignUpSerializer(Shape):
    id = serializers.UUIDField(required=False, help_text="Random, and its secret. Sending it again changes nothing.")
    players = Items(PlayerSerializer(), PARTNERS, min_length=1)
    name = Line(max_length=LONGEST_TEAM_NAME, default="", allow_blank=True)


class SignUpSerializer(Shape):
    id = serializers.UUIDField()
    status = choice(SignUpStatus)
    where = choice(Where, help_text="What has become of its first player since.")
    waiting = serializers.IntegerField(allow_null=True, help_text="Its place on the waiting list.")
    entry = serializers.IntegerField(allow_null=True)
    link = serializers.URLField(allow_null=True)


class PendingSignUpSerializer(Shape):
    id = serializers.UUIDField(source="sign_up.pk")
    received_at = serializers.DateTimeField(source="sign_up.received_at")
    name = serializers.CharField()
    players = PlayerSerializer(many=True, source="team.players")
    waiting = serializers.IntegerField(allow_null=True)
    query = serializers.CharField(help_text="A name that is already entered or signed up.")


class ApprovalSerializer(Shape):
    ids = Items(
        serializers.UUIDField(),
        MOST_UNDECIDED,
        required=False,
        help_text="By default, all that have a place and no query.",
    )


class ApprovedSerializer(Shape):
    approved = serializers.IntegerField()


class EmailCountsSerializer(Shape):
    queued = serializers.IntegerField()
    sent = serializers.IntegerField()
    failed = serializers.IntegerField()


def _taking_sign_ups(slug: str) -> Tournament:
    try:
        return tournament_taking_sign_ups(slug)
    except Http404:
        raise NotFound("There is no such tournament.") from None


def _sign_up(**which: object) -> SignUp:
    found = SignUp.objects.select_related("tournament").filter(**which).first()
    if found is None:
        raise NotFound("There is no such sign-up.")
    return found


def _state(tournament: Tournament) -> Response:
    page = sign_up_page_of(tournament)
    state = {
        "closed_reason": why_closed(tournament, page, timezone.now()),
        "places_left": queue_of(tournament).places_left,
        "wanting_partners": wanting_partners(tournament) if page.is_open else [],
    }
    return Response({**SignUpPageSerializer(page).data, **state})


def _reply(request: Request, own: SignUp, status_code: int = status.HTTP_200_OK) -> Response:
    progress = progress_of(own)
    entry = progress.entry
    link = team_link(hall_address(request, own.tournament), entry.key) if entry and progress.may_have_link else None
    shown = {"where": progress.where, "waiting": progress.waiting, "entry": entry and entry.number, "link": link}
    return Response({"id": own.pk, "status": own.status, **shown}, status_code)


class SignUpPageView(APIView):
    @extend_schema(operation_id="get_sign_up_page", responses=SignUpStateSerializer)
    def get(self, request: Request, slug: str) -> Response:
        return _state(_taking_sign_ups(slug))

    @extend_schema(operation_id="set_up_sign_up", request=SignUpPageSerializer, responses=SignUpStateSerializer)
    def patch(self, request: Request, slug: str) -> Response:
        tournament = directed_tournament(request, slug)
        set_up_sign_up(tournament, SignUpPageSerializer.read(request.data), actor_of(request))
        return _state(tournament)


class SignUpsView(APIView):
    @extend_schema(operation_id="list_sign_ups", parameters=[PageQuery], responses=listing(PendingSignUpSerializer))
    def get(self, request: Request, slug: str) -> Response:
        """Those that await the director's answer, in order."""
        tournament, page = directed_tournament(request, slug), page_of(request)
        return page.reply(PendingSignUpSerializer, queue_of(tournament).requests[page.window])

    @extend_schema(operation_id="sign_up", request=NewSignUpSerializer, responses={201: SignUpSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """For anyone, 20 times an hour from one address. One player alone asks for a partner."""
        tournament, given = _taking_sign_ups(slug), NewSignUpSerializer.read(request.data)
        if not SIGN_UPS.spend(sender_of(request)):
            raise Throttled(detail=TOO_MANY)
        team = NewTeam(tuple(Person(**player) for player in given["players"]), given["name"])
        return _reply(request, sign_up(tournament, team, given.get("id")), status.HTTP_201_CREATED)


class OwnSignUpView(APIView):
    @extend_schema(operation_id="get_sign_up", responses=SignUpSerializer)
    def get(self, request: Request, sign_up_id: UUID) -> Response:
        """For whoever has its id."""
        return _reply(request, _sign_up(pk=sign_up_id))

    @extend_schema(operation_id="cancel_sign_up", responses={200: SignUpSerializer})
    def delete(self, request: Request, sign_up_id: UUID) -> Response:
        own = _sign_up(pk=sign_up_id)
        cancel(own)
        return _reply(request, own)


class ApproveView(APIView):
    @previewable("approve_sign_ups", ApprovalSerializer, or_consequences(ApprovedSerializer))
    def post(self, request: Request, slug: str) -> Response:
        """Those that are named are approved even beyond the cap."""
        tournament, ids = directed_tournament(request, slug), ApprovalSerializer.read(request.data).get("ids")
        address = address_for_emails(request, tournament)
        action = partial(approve, tournament, ids, actor_of(request), link_address=address)
        return carry_out(request, tournament, action, lambda approved: Response({"approved": approved}))


class DeclineView(APIView):
    @extend_schema(operation_id="decline_sign_up", request=None, responses=SignUpSerializer)
    def post(self, request: Request, slug: str, sign_up_id: UUID) -> Response:
        own = _sign_up(tournament=directed_tournament(request, slug), pk=sign_up_id)
        decline(own, actor_of(request))
        return _reply(request, own)

    @extend_schema(operation_id="undo_decline", responses={200: SignUpSerializer})
    def delete(self, request: Request, slug: str, sign_up_id: UUID) -> Response:
        """It has its old place in the queue again."""
        own = _sign_up(tournament=directed_tournament(request, slug), pk=sign_up_id)
        decline(own, actor_of(request), undo=True)
        return _reply(request, own)


class EmailsView(APIView):
    @extend_schema(operation_id="count_emails", responses=EmailCountsSerializer)
    def get(self, request: Request, slug: str) -> Response:
        return Response(EmailCountsSerializer(email_counts(directed_tournament(request, slug))).data)

    @extend_schema(operation_id="email_links", request=None, responses={202: EmailCountsSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Queue the link for every player with an address who has not had it."""
        tournament = directed_tournament(request, slug)
        if not (address := address_for_emails(request, tournament)):
            raise Conflict("no_mail_server", "No mail server is set up, so nothing was sent.")
        email_links(tournament, address, actor_of(request))
        return Response(EmailCountsSerializer(email_counts(tournament)).data, status.HTTP_202_ACCEPTED)
