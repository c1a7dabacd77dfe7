from functools import partial
from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework.exceptions import NotFound
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from scoring.notation.sheets import CONTENT_FIELDS
from scoring.reconcile import Verdict
from sevenmarks.api.access import (
    actor_of,
    directed_match,
    readable_match,
    readable_tournament,
    require_helper,
    scorer_and_match,
)
from sevenmarks.api.paging import Page, listing
from sevenmarks.api.previews import (
    carry_out,
    or_consequences,
    previewable,
    wants_preview,
    with_seeding,
)
from sevenmarks.api.shapes.sheets import (
    MatchQuery,
    NewFlagSerializer,
    RaisedSerializer,
    SheetSerializer,
    VerdictSerializer,
)
from sevenmarks.showing.shapes.matches import MatchSerializer
from tournaments.actions.flags import dismiss_flag, raise_flag
from tournaments.actions.resolving import Later
from tournaments.actions.sheets import Offer, submit_sheet
from tournaments.models import FlagKind, Match
from tournaments.queries.matches import in_playing_order, match_view, match_views, matches_of


def match_reply(match: Match) -> Response:
    return Response(MatchSerializer(match_view(match.pk)).data)


class MatchesView(APIView):
    @extend_schema(operation_id="list_matches", parameters=[MatchQuery], responses=listing(MatchSerializer))
    def get(self, request: Request, slug: str) -> Response:
        tournament, wanted = readable_tournament(request, slug), MatchQuery.read(request.query_params)
        page = Page(request, wanted["page"])
        matches = matches_of(
            tournament, stage=wanted.get("stage"), round_number=wanted.get("round"), status=wanted.get("status")
        )
        return page.reply(MatchSerializer, match_views(in_playing_order(matches)[page.window]))


class MatchDetailView(APIView):
    @extend_schema(operation_id="get_match", responses=MatchSerializer)
    def get(self, request: Request, match_id: UUID) -> Response:
        return match_reply(readable_match(request, match_id))


class SheetsView(APIView):
    @previewable("send_sheet", SheetSerializer, or_consequences(VerdictSerializer))
    def post(self, request: Request, match_id: UUID, number: int) -> Response:
        """Send the whole sheet of one game."""
        actor, match = scorer_and_match(request, match_id)
        given = SheetSerializer.read(request.data)
        content = {name: given.pop(name) for name in CONTENT_FIELDS if name in given}
        later, seeding = given.pop("later"), given.pop("seeding")
        offer = Offer(game_number=number, content=content, later=Later(later) if later else None, **given)
        if wants_preview(request):
            require_helper(request, match.tournament)

        def reply(verdict: Verdict) -> Response:
            return Response(
                VerdictSerializer.write({"id": offer.id, "verdict": verdict, "match": match_view(match.pk)})
            )

        submit = partial(submit_sheet, match, offer, actor)
        action = with_seeding(request, match.stage, seeding, submit) if seeding else submit
        return carry_out(request, match.tournament, action, reply)


class FlagsView(APIView):
    @extend_schema(operation_id="raise_flag", request=NewFlagSerializer, responses=RaisedSerializer)
    def post(self, request: Request, match_id: UUID) -> Response:
        """Call a judge to the table, or dispute a game's score."""
        actor, match = scorer_and_match(request, match_id)
        given = NewFlagSerializer.read(request.data)
        raise_flag(
            match, given["id"], FlagKind(given["kind"]), actor, game_number=given["game"], device=given["device"]
        )
        return Response(RaisedSerializer({"id": given["id"], "match": match_view(match.pk)}).data)


class DismissFlagView(APIView):
    @extend_schema(operation_id="dismiss_flag", request=None, responses=MatchSerializer)
    def post(self, request: Request, match_id: UUID, flag_id: UUID) -> Response:
        """Mark a judge call or a held sheet as dealt with."""
        match = directed_match(request, match_id)
        flag = match.flags.filter(pk=flag_id).first()
        if flag is None:
            raise NotFound("This match has no such flag.")
        dismiss_flag(flag, actor_of(request))
        return match_reply(match)
