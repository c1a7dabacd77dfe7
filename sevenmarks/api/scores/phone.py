"""The one route that a phone polls."""

import time

from drf_spectacular.utils import extend_schema
from rest_framework import status
from rest_framework.exceptions import NotAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from sevenmarks.api.authentication import MatchKeyAuthentication, TeamKeyAuthentication
from sevenmarks.showing.phone_tags import Tag, tag_of
from sevenmarks.showing.shapes.phone import PhoneDaySerializer, PhoneQuery
from tournaments.actors import Actor
from tournaments.queries.database import database_life
from tournaments.queries.phones import phone_day, phone_matches, tournament_of


class PhoneView(APIView):
    authentication_classes = [TeamKeyAuthentication, MatchKeyAuthentication]

    def get_authenticate_header(self, request: Request) -> str:
        return "Team"

    @extend_schema(operation_id="get_phone", parameters=[PhoneQuery], responses={200: PhoneDaySerializer, 304: None})
    def get(self, request: Request) -> Response:
        """The matches that a key scores. Poll with `If-None-Match`: a hand at another table changes nothing here."""
        if not isinstance(request.auth, Actor):
            raise NotAuthenticated("This needs a team’s key or a score sheet’s.")
        device = PhoneQuery.read(request.query_params)["device"]
        phone, key, now = request.auth, request.headers["Authorization"], time.time()
        # Read with the key, before the day itself, so that a reply is never older than its tag.
        tournament, rows = tournament_of(phone), phone_matches(phone)
        own_version = max((match.version for match in rows), default=0)
        tag = Tag.read(request.headers.get("If-None-Match", ""), key, database_life())
        if tag and not (tag.misses_play(tournament, own_version) or tag.misses_rank(tournament, now)):
            return Response(status=status.HTTP_304_NOT_MODIFIED, headers=_tagged(tag, key))
        day = phone_day(phone, device, rows)
        return Response(PhoneDaySerializer.write(day), headers=_tagged(tag_of(phone, day, now), key))


def _tagged(tag: Tag, authorization: str) -> dict[str, str]:
    return {"ETag": tag.written_for(authorization), "Cache-Control": "private, no-store"}
