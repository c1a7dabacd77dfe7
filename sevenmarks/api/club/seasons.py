from drf_spectacular.utils import extend_schema
from rest_framework import status
from rest_framework.exceptions import NotFound, PermissionDenied
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from players.models import User
from sevenmarks.api.access import actor_of, directed_tournament, organiser, own_club
from sevenmarks.api.paging import PageQuery, listing, page_of
from sevenmarks.api.previews import PreviewQuery, previewable
from sevenmarks.api.shapes.documents import JobSerializer
from sevenmarks.api.shapes.seasons import (
    ChosenSeasonSerializer,
    NewPaperEventSerializer,
    PaperEventSerializer,
    SeasonPaperSerializer,
    SeasonRowSerializer,
    SeasonSerializer,
    SeasonSummarySerializer,
    SeedsSerializer,
)
from sevenmarks.jobs.documents import request_season_standings
from tournaments.actions.seasons import (
    SETTINGS,
    Placing,
    add_paper_event,
    remove_paper_event,
    remove_season,
    save_season,
    seed_by_season,
)
from tournaments.models import PaperSize, Season
from tournaments.queries.seasons import (
    counted_events,
    public_seasons,
    season_standings,
    seasons_of,
    seeds_from,
    seen_as,
)


def _is_own(request: Request, season_id: int) -> bool:
    return isinstance(request.user, User) and seasons_of(request.user).filter(pk=season_id).exists()


def _readable(request: Request, season_id: int) -> Season:
    season = Season.objects.filter(pk=season_id).first()
    if season is None or not (season.is_public or _is_own(request, season_id)):
        raise NotFound("There is no such season.")
    return season


def _directed(request: Request, season_id: int) -> Season:
    organiser(request)
    season = _readable(request, season_id)
    if not _is_own(request, season_id):
        raise PermissionDenied("Only the directors of this season’s club can do that.")
    return season


def _reply(request: Request, season: Season, status_code: int = status.HTTP_200_OK) -> Response:
    events = season.events.order_by("created_at") if _is_own(request, season.pk) else counted_events(season)
    shown = {name: getattr(season, name) for name in ("id", *SETTINGS)}
    return Response(SeasonSerializer({**shown, "events": events.values_list("slug", flat=True)}).data, status_code)


class SeasonsView(APIView):
    @extend_schema(operation_id="list_seasons", parameters=[PageQuery], responses=listing(SeasonSummarySerializer))
    def get(self, request: Request) -> Response:
        """An organiser's own seasons, or the public ones for anyone else; newest first."""
        page = page_of(request)
        found = seasons_of(request.user) if isinstance(request.user, User) else public_seasons()
        return page.reply(SeasonSummarySerializer, list(found[page.window]))

    @extend_schema(operation_id="create_season", request=SeasonSerializer, responses={201: SeasonSerializer})
    def post(self, request: Request) -> Response:
        season = save_season(Season(club=own_club(request)), SeasonSerializer.read(request.data))
        return _reply(request, season, status.HTTP_201_CREATED)


class SeasonView(APIView):
    @extend_schema(operation_id="get_season", responses=SeasonSerializer)
    def get(self, request: Request, season_id: int) -> Response:
        return _reply(request, _readable(request, season_id))

    @extend_schema(operation_id="change_season", request=SeasonSerializer, responses=SeasonSerializer)
    def patch(self, request: Request, season_id: int) -> Response:
        season = _directed(request, season_id)
        return _reply(request, save_season(season, SeasonSerializer.read(request.data, partial=True)))

    @extend_schema(operation_id="remove_season", responses={204: None})
    def delete(self, request: Request, season_id: int) -> Response:
        """Its tournaments and their results stay."""
        remove_season(_directed(request, season_id))
        return Response(status=status.HTTP_204_NO_CONTENT)


class PaperEventsView(APIView):
    @extend_schema(operation_id="list_paper_events", parameters=[PageQuery], responses=listing(PaperEventSerializer))
    def get(self, request: Request, season_id: int) -> Response:
        page = page_of(request)
        return page.reply(PaperEventSerializer, list(_readable(request, season_id).paper_events.all()[page.window]))

    @extend_schema(
        operation_id="add_paper_event", request=NewPaperEventSerializer, responses={201: PaperEventSerializer}
    )
    def post(self, request: Request, season_id: int) -> Response:
        """Add an event by its places alone. Names that the roster lacks are added to it."""
        season, given = _directed(request, season_id), NewPaperEventSerializer.read(request.data)
        event = add_paper_event(season, given["name"], [Placing(**it) for it in given["places"]], given.get("teams"))
        return Response(PaperEventSerializer(event).data, status.HTTP_201_CREATED)


class PaperEventView(APIView):
    @extend_schema(operation_id="remove_paper_event", responses={204: None})
    def delete(self, request: Request, season_id: int, event_id: int) -> Response:
        for event in _directed(request, season_id).paper_events.filter(pk=event_id):
            remove_paper_event(event)
        return Response(status=status.HTTP_204_NO_CONTENT)


class SeasonStandingsView(APIView):
    @extend_schema(operation_id="get_season_standings", parameters=[PageQuery], responses=listing(SeasonRowSerializer))
    def get(self, request: Request, season_id: int) -> Response:
        """Best first, from the season's finished tournaments."""
        page = page_of(request)
        return page.reply(SeasonRowSerializer, season_standings(_readable(request, season_id))[page.window])


class SeasonDocumentView(APIView):
    @extend_schema(operation_id="print_season", request=SeasonPaperSerializer, responses={202: JobSerializer})
    def post(self, request: Request, season_id: int) -> Response:
        """Start making the standings as a document."""
        season = _directed(request, season_id)
        job = request_season_standings(season, PaperSize(SeasonPaperSerializer.read(request.data)["paper"]))
        return Response(JobSerializer(job, context={"request": request}).data, status.HTTP_202_ACCEPTED)


class SeedBySeasonView(APIView):
    @previewable("seed_by_season", ChosenSeasonSerializer, SeedsSerializer)
    def post(self, request: Request, slug: str) -> Response:
        """Before the draw, replace every seed by the partners' points in a season."""
        tournament = directed_tournament(request, slug)
        season = _readable(request, ChosenSeasonSerializer.read(request.data)["season"])
        asked = PreviewQuery.read(request.query_params.dict())
        if not asked["preview"]:
            seed_by_season(tournament, season, actor_of(request), seen=asked["seen"])
        seeds = seeds_from(season, tournament)
        return Response(SeedsSerializer({"seeds": seeds, "seen": seen_as(seeds)}).data)
