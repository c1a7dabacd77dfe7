from uuid import UUID

from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import status
from rest_framework.exceptions import NotFound
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from sevenmarks.api.access import actor_of, directed_tournament, organiser
from sevenmarks.api.refusals import RefusalsInJson
from sevenmarks.api.shapes.documents import JobSerializer
from sevenmarks.api.shapes.entries import UploadSerializer
from sevenmarks.jobs.documents import request_documents
from sevenmarks.printing.files import file_response
from sevenmarks.printing.logos import read_logo
from sevenmarks.printing.shapes import OrderSerializer, StationerySerializer
from sevenmarks.web.addresses import hall_address
from tournaments.actions.paper import change_stationery, set_logo
from tournaments.models import Job, JobStatus, Tournament
from tournaments.queries.jobs import job_for
from tournaments.queries.paper import stationery_of
from tournaments.refusals import Conflict


def _job(request: Request, job_id: UUID) -> Job:
    job = job_for(organiser(request), job_id)
    if job is None:
        raise NotFound("There is no such document. Old ones are cleared away, so ask for it again.")
    return job


def _accepted(request: Request, job: Job) -> Response:
    return Response(JobSerializer(job, context={"request": request}).data, status.HTTP_202_ACCEPTED)


def _stationery(tournament: Tournament) -> Response:
    stationery = stationery_of(tournament)
    return Response({"paper": stationery.paper, "per_page": stationery.per_page, "has_logo": bool(stationery.logo)})


class DocumentsView(APIView):
    @extend_schema(operation_id="request_document", request=OrderSerializer, responses={202: JobSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Start making a document. One that has not changed since it was last made is `done` at once."""
        tournament = directed_tournament(request, slug)
        options = OrderSerializer.read(request.data)
        address = hall_address(request, tournament)
        return _accepted(request, request_documents(tournament, [options], address, actor_of(request)))


class BlankDocumentsView(APIView):
    @extend_schema(operation_id="request_blank_document", request=OrderSerializer, responses={202: JobSerializer})
    def post(self, request: Request) -> Response:
        """A `blank-bracket` or `blank-score-sheets`, with no tournament."""
        organiser(request)
        return _accepted(request, request_documents(None, [OrderSerializer.read(request.data)], "", actor_of(request)))


class DocumentView(APIView):
    @extend_schema(operation_id="get_document", responses=JobSerializer)
    def get(self, request: Request, job_id: UUID) -> Response:
        return Response(JobSerializer(_job(request, job_id), context={"request": request}).data)


class DocumentFileView(APIView):
    content_negotiation_class = RefusalsInJson

    @extend_schema(
        operation_id="get_document_file",
        responses={(200, "application/pdf"): OpenApiTypes.BINARY, (200, "text/html"): OpenApiTypes.STR},
    )
    def get(self, request: Request, job_id: UUID) -> HttpResponse:
        job = _job(request, job_id)
        if job.status != JobStatus.DONE:
            raise Conflict("not_done", job.error or "That document is still being made.")
        return file_response(job)


class StationeryView(APIView):
    @extend_schema(operation_id="get_stationery", responses=StationerySerializer)
    def get(self, request: Request, slug: str) -> Response:
        return _stationery(directed_tournament(request, slug))

    @extend_schema(operation_id="change_stationery", request=StationerySerializer, responses=StationerySerializer)
    def patch(self, request: Request, slug: str) -> Response:
        tournament = directed_tournament(request, slug)
        change_stationery(tournament, StationerySerializer.read(request.data), actor_of(request))
        return _stationery(tournament)


class LogoView(APIView):
    parser_classes = [MultiPartParser]

    @extend_schema(operation_id="set_logo", request=UploadSerializer, responses=StationerySerializer)
    def post(self, request: Request, slug: str) -> Response:
        """A PNG, JPEG, GIF or WebP, for the top of every page."""
        tournament = directed_tournament(request, slug)
        set_logo(tournament, read_logo(UploadSerializer.read(request.data)["file"].read()), actor_of(request))
        return _stationery(tournament)

    @extend_schema(operation_id="remove_logo", responses={200: StationerySerializer})
    def delete(self, request: Request, slug: str) -> Response:
        tournament = directed_tournament(request, slug)
        set_logo(tournament, None, actor_of(request))
        return _stationery(tournament)
