from typing import Any

from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.views import APIView

from sevenmarks.api.access import readable_tournament, stage_in
from sevenmarks.api.paging import Page, PageQuery, listing
from sevenmarks.api.refusals import RefusalsInJson
from sevenmarks.exports.spreadsheets import standings_download
from sevenmarks.showing.shapes.base import Shape
from sevenmarks.showing.shapes.notation import choice
from tournaments.queries.standings import standings
from tournaments.queries.standings.shared import current_standings


class StandingsQuery(PageQuery):
    format = choice(["json", "csv"], default="json")


class StandingSerializer(Shape):
    rank = serializers.IntegerField(allow_null=True, help_text="In a bracket, the place: null until it is known.")
    entry = serializers.IntegerField(source="team.number")
    name = serializers.CharField(source="team.short_name")
    wins = serializers.IntegerField(source="record.wins")
    losses = serializers.IntegerField(source="record.losses")
    level = serializers.IntegerField(source="record.levels", help_text="Matches that were neither won nor lost.")
    against = serializers.IntegerField(source="record.conceded")
    seed = serializers.IntegerField()
    group = serializers.CharField(help_text="Blank where there are no groups.")
    group_rank = serializers.IntegerField(allow_null=True)
    withdrawn = serializers.BooleanField(source="team.is_withdrawn")
    ahead_on = serializers.CharField(allow_null=True, help_text="The tiebreak that puts this row above the next.")
    why = serializers.CharField(help_text="The same in words, where the two are level on the first tiebreak.")
    through = serializers.BooleanField(source="is_through", help_text="No game to come can keep it out of the top cut.")
    leaving = serializers.BooleanField(source="is_leaving")

    def get_fields(self) -> dict[str, Any]:
        return {**super().get_fields(), "for": serializers.IntegerField(source="record.scored")}


class StandingsView(APIView):
    content_negotiation_class = RefusalsInJson

    @extend_schema(
        operation_id="get_standings",
        parameters=[StandingsQuery],
        responses={(200, "application/json"): listing(StandingSerializer), (200, "text/csv"): OpenApiTypes.STR},
    )
    def get(self, request: Request, slug: str, key: str) -> HttpResponse:
        """Best first. Once a stage is closed, its order is the seeding."""
        tournament = readable_tournament(request, slug)
        stage = stage_in(tournament, key)
        table = standings(stage, as_closed=True) if stage.closed_at else current_standings(stage, tournament)
        wanted = StandingsQuery.read(request.query_params)
        if wanted["format"] == "csv":
            return standings_download(slug, table)
        page = Page(request, wanted["page"])
        return page.reply(StandingSerializer, table.rows[page.window])
