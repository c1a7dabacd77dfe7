from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.exceptions import NotFound
from rest_framework.request import Request
from rest_framework.views import APIView

from sevenmarks.api.access import directed_tournament, organiser
from sevenmarks.api.refusals import RefusalsInJson
from sevenmarks.exports.spreadsheets import XLSX
from sevenmarks.exports.tables import EVERYTHING, EXPORTS, export_download
from sevenmarks.showing.shapes.base import Shape
from sevenmarks.showing.shapes.notation import choice

KINDS = [*EXPORTS, EVERYTHING]


class SpreadsheetQuery(Shape):
    format = choice(["xlsx", "csv"], default="xlsx")


class SpreadsheetView(APIView):
    content_negotiation_class = RefusalsInJson

    @extend_schema(
        operation_id="get_spreadsheet",
        parameters=[SpreadsheetQuery, OpenApiParameter("kind", location=OpenApiParameter.PATH, enum=KINDS)],
        responses={(200, XLSX): OpenApiTypes.BINARY, (200, "text/csv"): OpenApiTypes.STR},
    )
    def get(self, request: Request, slug: str, kind: str) -> HttpResponse:
        """For directors. `everything` is one workbook with a sheet for each of the others."""
        tournament = directed_tournament(request, slug)
        if kind not in KINDS:
            raise NotFound(f"There is no such spreadsheet. There are {', '.join(KINDS)}.")
        return export_download(
            tournament, organiser(request), kind, SpreadsheetQuery.read(request.query_params)["format"]
        )
