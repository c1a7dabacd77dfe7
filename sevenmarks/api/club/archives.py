"""A whole event as one file."""

from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from sevenmarks.api.access import directed_tournament, organiser, own_club
from sevenmarks.api.shapes.tournaments import TournamentSerializer
from sevenmarks.backups.downloads import MEDIA_TYPE, event_download
from sevenmarks.backups.events import keep_before_replacing
from sevenmarks.showing.shapes.base import Shape
from tournaments.actions.importing import import_event


class EventFileSerializer(Shape):
    file = serializers.FileField(allow_empty_file=True, max_length=1000)
    replace = serializers.BooleanField(default=False, help_text="If the event is here, put the file's in its place.")


class ExportView(APIView):
    @extend_schema(operation_id="export_tournament", responses={(200, MEDIA_TYPE): OpenApiTypes.BINARY})
    def get(self, request: Request, slug: str) -> HttpResponse:
        """The whole event, with its teams' keys and contact details."""
        return event_download(directed_tournament(request, slug), organiser(request))


class ImportView(APIView):
    parser_classes = [MultiPartParser]

    @extend_schema(operation_id="import_tournament", request=EventFileSerializer, responses={201: TournamentSerializer})
    def post(self, request: Request) -> Response:
        """Open an exported event, whole or not at all. 409 `already_here` unless `replace` is true."""
        club, given = own_club(request), EventFileSerializer.read(request.data)
        replacing = keep_before_replacing if given["replace"] else None
        tournament = import_event(given["file"], club, organiser(request), replacing=replacing)
        return Response(TournamentSerializer(tournament).data, status.HTTP_201_CREATED)
