from functools import partial
from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import status
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from sevenmarks.api.access import actor_of, directed_tournament, entry_in, is_director, organiser, readable_tournament
from sevenmarks.api.paging import PageQuery, listing, page_of
from sevenmarks.api.previews import ConsequencesSerializer, carry_out, previewable
from sevenmarks.api.shapes.entries import (
    EntrySerializer,
    NewEntrySerializer,
)
from sevenmarks.showing.shapes.notation import choice
from sevenmarks.web.addresses import hall_address
from tournaments.actions.editing import NewName, edit_entry
from tournaments.actions.entries import add_entry, replace_key
from tournaments.actions.removing import remove_entry
from tournaments.models import Entry, Tournament
from tournaments.queries.details import details_for
from tournaments.queries.teams import entries_with_players


class EditedEntrySerializer(NewEntrySerializer):
    new_name = choice(NewName, required=False, help_text="Answers a 409 `spelling_or_person`.")


def _for_a_director(request: Request, tournament: Tournament) -> dict[str, Any]:
    if not is_director(request, tournament):
        return {"address": None, "details": None}
    return {"address": hall_address(request, tournament), "details": details_for(organiser(request), tournament)}


def entry_reply(
    request: Request, tournament: Tournament, number: int, status_code: int = status.HTTP_200_OK
) -> Response:
    entry = entries_with_players(tournament).get(number=number)
    return Response(EntrySerializer(entry, context=_for_a_director(request, tournament)).data, status_code)


def new_entry_reply(request: Request, tournament: Tournament, entry: Entry) -> Response:
    return entry_reply(request, tournament, entry.number, status.HTTP_201_CREATED)


class EntriesView(APIView):
    @extend_schema(operation_id="list_entries", parameters=[PageQuery], responses=listing(EntrySerializer))
    def get(self, request: Request, slug: str) -> Response:
        tournament, page = readable_tournament(request, slug), page_of(request)
        entries = list(entries_with_players(tournament)[page.window])
        return page.reply(EntrySerializer, entries, **_for_a_director(request, tournament))

    @previewable("add_entry", NewEntrySerializer, {201: EntrySerializer, 200: ConsequencesSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Enter a team. After the draw, it is fitted into the rounds that are not over."""
        tournament = directed_tournament(request, slug)
        action = partial(add_entry, tournament, NewEntrySerializer.read_team(request.data), actor_of(request))
        return carry_out(request, tournament, action, partial(new_entry_reply, request, tournament))


class EntryView(APIView):
    @extend_schema(operation_id="get_entry", responses=EntrySerializer)
    def get(self, request: Request, slug: str, number: int) -> Response:
        tournament = readable_tournament(request, slug)
        return entry_reply(request, tournament, entry_in(tournament, number).number)

    @extend_schema(operation_id="edit_entry", request=EditedEntrySerializer, responses=EntrySerializer)
    def put(self, request: Request, slug: str, number: int) -> Response:
        """Correct a team's names and details. A new name for a player who has history is asked about first."""
        tournament = directed_tournament(request, slug)
        entry, meaning = entry_in(tournament, number), EditedEntrySerializer.read(request.data).get("new_name")
        team = EditedEntrySerializer.read_team(request.data)
        edit_entry(entry, team, actor_of(request), new_name=NewName(meaning) if meaning else None)
        return entry_reply(request, tournament, number)

    @previewable("remove_entry", None, {204: None, 200: ConsequencesSerializer})
    def delete(self, request: Request, slug: str, number: int) -> Response:
        """Remove a team that was entered by mistake. 409 once it has played, or while it has money in the box."""
        tournament = directed_tournament(request, slug)
        action = partial(remove_entry, entry_in(tournament, number), actor_of(request))
        return carry_out(request, tournament, action, lambda _: Response(status=status.HTTP_204_NO_CONTENT))


class ReplaceKeyView(APIView):
    @extend_schema(operation_id="replace_key", request=None, responses=EntrySerializer)
    def post(self, request: Request, slug: str, number: int) -> Response:
        """For a lost card: the old key, link and short code stop working."""
        tournament = directed_tournament(request, slug)
        replace_key(entry_in(tournament, number), actor_of(request))
        return entry_reply(request, tournament, number)
