"""Entering a whole list from a file, and seeing first how it is read."""

from collections.abc import Sequence
from dataclasses import fields
from functools import partial
from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from players.entry_lists import Choices, Fate, Reading, UnreadableList, read_list
from players.entry_lists.columns import ROLES
from players.entry_lists.reading import read_answers
from players.entry_lists.rows import MOST_COLUMNS, MOST_ROWS
from sevenmarks.api.access import actor_of, directed_tournament
from sevenmarks.api.previews import ConsequencesSerializer, carry_out, previewable
from sevenmarks.api.shapes.entries import ImportedSerializer, PlayerSerializer, UploadSerializer
from sevenmarks.showing.shapes.base import Items, Shape
from sevenmarks.showing.shapes.notation import choice
from tournaments.actions.entries import import_list
from tournaments.models import Entry, PaidBy, Tournament
from tournaments.queries.lists import Line, Outcome, examine, fates
from tournaments.queries.plans import players_in_an_entry
from tournaments.refusals import BadInput


class Answers(serializers.CharField):
    """JSON, since a form cannot send an object."""

    def to_internal_value(self, data: Any) -> Any:
        try:
            return read_answers(super().to_internal_value(data))
        except UnreadableList as error:
            raise serializers.ValidationError(str(error)) from None

    def run_validators(self, value: Any) -> None:
        """`read_answers` has checked it."""


class ListSerializer(UploadSerializer):
    """Everything but the file is worked out, unless it is given."""

    sheet = serializers.CharField(max_length=100, default="", allow_blank=True, trim_whitespace=False)
    columns = Items(
        choice(ROLES, allow_blank=True),
        MOST_COLUMNS,
        default=list,
        help_text="What each column holds, from the left. Blank leaves one out.",
    )
    first_row = serializers.IntegerField(min_value=1, default=None, allow_null=True, help_text="Of the entries.")
    rows_pair_up = serializers.BooleanField(default=False, help_text="Each two rows are a team.")
    rows_left_out = Items(serializers.IntegerField(), MOST_ROWS, default=list)
    answers = Answers(
        required=False,
        help_text='The names for some rows, as JSON: `{"4": "Ada Novak & Boyd Kubena"}`. One name waits for a partner.',
    )
    paid_by = choice(
        PaidBy,
        default=None,
        allow_null=True,
        help_text="Records the fees that a `paid` column marks, for teams with no payment yet.",
    )
    different_rows = Items(
        serializers.IntegerField(),
        MOST_ROWS,
        default=list,
        help_text="Rows that repeat an earlier row’s names, and are other people.",
    )


class ListLineSerializer(Shape):
    row = serializers.IntegerField()
    name = serializers.CharField()
    players = PlayerSerializer(many=True, source="team.players")
    outcome = choice(Outcome, help_text="Only a `new` one is entered. A `single` waits for a partner.")
    reason = serializers.CharField()
    returning = serializers.IntegerField(help_text="How many of its players are on the roster.")
    queries = serializers.ListField(child=serializers.CharField())


class RowFateSerializer(Shape):
    row = serializers.IntegerField()
    text = serializers.CharField()
    fate = choice(Fate, help_text="Nobody is entered while any is a `question`.")
    why = serializers.CharField()


class ListPreviewSerializer(Shape):
    sheets = serializers.ListField(child=serializers.CharField())
    columns = serializers.ListField(child=serializers.CharField(allow_blank=True))
    first_row = serializers.IntegerField(allow_null=True)
    problem = serializers.CharField(help_text="Why the list would be refused; blank if it would not.")
    lines = ListLineSerializer(many=True)
    rows = RowFateSerializer(many=True, help_text="Every row that is not blank.")


class ImportedListSerializer(ImportedSerializer):
    queries = serializers.ListField(child=serializers.CharField(), help_text="Players who may be duplicates.")


def _read(given: dict[str, Any], tournament: Tournament) -> tuple[Reading, Sequence[Line]]:
    choices = Choices(**{each.name: given[each.name] for each in fields(Choices) if each.name in given})
    reading = read_list(given["file"].read(), players_in_an_entry(tournament), choices)
    return reading, examine(tournament, reading.listed, set(given["different_rows"])) if reading.listed else []


class EntryImportView(APIView):
    parser_classes = [MultiPartParser]

    @previewable("import_entries", ListSerializer, {201: ImportedListSerializer, 200: ConsequencesSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Enter every team in a text file, a workbook or a Word document, or none. Nobody is entered twice."""
        tournament, given = directed_tournament(request, slug), ListSerializer.read(request.data)
        reading, lines = _read(given, tournament)
        if reading.problem:
            raise BadInput("unreadable_list", reading.problem)
        different, paid_by = set(given["different_rows"]), given["paid_by"] and PaidBy(given["paid_by"])

        def reply(entries: list[Entry]) -> Response:
            queries = [f"Row {line.row}: {query}" for line in lines for query in line.queries]
            singles = [line for line in lines if line.outcome is Outcome.SINGLE]
            counts = {"created": len(entries), "skipped": len(lines) - len(entries) - len(singles)}
            queries += [f"Row {line.row}: {line.name} waits for a partner." for line in singles]
            return Response({**counts, "queries": queries}, status.HTTP_201_CREATED)

        action = partial(
            import_list, tournament, reading.listed, actor_of(request), different_rows=different, paid_by=paid_by
        )
        return carry_out(request, tournament, action, reply)


class ListPreviewView(APIView):
    parser_classes = [MultiPartParser]

    @extend_schema(operation_id="preview_list", request=ListSerializer, responses=ListPreviewSerializer)
    def post(self, request: Request, slug: str) -> Response:
        """How the same request to `entries/import/` would be read. Stores nothing."""
        tournament = directed_tournament(request, slug)
        reading, lines = _read(ListSerializer.read(request.data), tournament)
        shown = {
            "sheets": reading.sheets,
            "columns": reading.roles,
            "first_row": reading.layout and reading.layout.first_row,
            "problem": reading.problem,
            "lines": lines,
            "rows": fates(reading.rows, lines),
        }
        return Response(ListPreviewSerializer(shown).data)
