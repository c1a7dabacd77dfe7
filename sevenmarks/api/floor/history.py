from typing import Any
from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from scoring.reconcile import Verdict
from sevenmarks.api.access import directed_tournament, entry_in, helped_match
from sevenmarks.api.paging import Page, PageQuery, listing, page_of
from sevenmarks.showing.shapes.base import Shape
from sevenmarks.showing.shapes.matches import ContentSerializer
from sevenmarks.showing.shapes.notation import choice
from tournaments.models import Sheet
from tournaments.queries.history import history


class HistoryQuery(PageQuery):
    entry = serializers.IntegerField(default=None, min_value=1)
    match = serializers.UUIDField(default=None)
    phones = serializers.BooleanField(default=False, help_text="Include every sheet from a phone.")


class ChangeSerializer(Shape):
    revision = serializers.IntegerField()
    at = serializers.DateTimeField()
    who = serializers.CharField()
    kind = serializers.CharField()
    summary = serializers.CharField()
    before = serializers.JSONField(allow_null=True)
    after = serializers.JSONField(allow_null=True)
    reason = serializers.CharField()
    match = serializers.UUIDField(source="match_id", allow_null=True)


class StoredSheetSerializer(Shape):
    id = serializers.UUIDField()
    game = serializers.IntegerField(source="game_number")
    sitting = serializers.IntegerField()
    based_on = serializers.UUIDField(allow_null=True)
    content = ContentSerializer()
    verdict = choice(Verdict)
    reason = serializers.CharField()
    user = serializers.CharField(source="user.username", allow_null=True)
    entry = serializers.IntegerField(source="entry.number", allow_null=True)
    received_at = serializers.DateTimeField()

    def to_representation(self, instance: Sheet) -> dict[str, Any]:
        return {**super().to_representation(instance), "content": instance.content}


class HistoryView(APIView):
    @extend_schema(operation_id="list_changes", parameters=[HistoryQuery], responses=listing(ChangeSerializer))
    def get(self, request: Request, slug: str) -> Response:
        """Who changed what, from what, when and why; newest first."""
        tournament, wanted = directed_tournament(request, slug), HistoryQuery.read(request.query_params.dict())
        entry = entry_in(tournament, wanted["entry"]) if wanted["entry"] else None
        changes = history(tournament, entry=entry, match_id=wanted["match"], phones=wanted["phones"])
        page = Page(request, wanted["page"])
        return page.reply(ChangeSerializer, list(changes[page.window]))


class StoredSheetsView(APIView):
    @extend_schema(operation_id="list_sheets", parameters=[PageQuery], responses=listing(StoredSheetSerializer))
    def get(self, request: Request, match_id: UUID) -> Response:
        """Everything that was ever sent about a match, oldest first."""
        sheets, page = helped_match(request, match_id).sheets.select_related("user", "entry"), page_of(request)
        return page.reply(StoredSheetSerializer, list(sheets[page.window]))
