"""The rows that are read on every hand and every poll."""

from typing import Any
from uuid import UUID

from django.db.models import Count, Q, QuerySet

from scoring.reconcile import Verdict
from tournaments.models import Entry, Flag, Game, Match, Round, Sheet, Slot, Stage, Tournament
from tournaments.queries.prepared import prepared


@prepared
def tournament(tournament_id: int) -> QuerySet[Tournament]:
    return Tournament.objects.filter(pk=tournament_id)


@prepared
def entry_with_key(key: str) -> QuerySet[Entry]:
    return Entry.objects.filter(key=key).select_related("tournament")


@prepared
def match_with_key(key: str) -> QuerySet[Match]:
    return Match.objects.filter(key=key).select_related("tournament")


@prepared
def match_in_event(match_id: UUID) -> QuerySet[Match]:
    return Match.objects.filter(pk=match_id).select_related("tournament")


@prepared
def match_in_round(match_id: UUID) -> QuerySet[Match]:
    return Match.objects.filter(pk=match_id).select_related("stage", "round", "table")


@prepared
def matches_at_tables(match_ids: list[UUID]) -> QuerySet[Match]:
    return Match.objects.filter(pk__in=match_ids).select_related("table")


@prepared
def versions_of_entrys_matches(entry_id: int) -> QuerySet[Match, tuple[UUID, int, str]]:
    own = Slot.objects.filter(Q(entry=entry_id) | Q(partner=entry_id)).values("match")
    in_order = Match.objects.filter(pk__in=own).order_by("stage__position", "round__number", "number")
    return in_order.values_list("pk", "version", "status")


@prepared
def last_stage_of(entry_id: int) -> QuerySet[Stage]:
    return Stage.objects.filter(entrants__entry=entry_id).order_by("-position")[:1]


@prepared
def rounds(round_ids: list[int]) -> QuerySet[Round]:
    return Round.objects.filter(pk__in=round_ids)


@prepared
def stages(stage_ids: list[int]) -> QuerySet[Stage]:
    return Stage.objects.filter(pk__in=stage_ids)


@prepared
def slots(match_ids: list[UUID]) -> QuerySet[Slot]:
    return Slot.objects.filter(match__in=match_ids)


@prepared
def games(match_ids: list[UUID]) -> QuerySet[Game]:
    return Game.objects.filter(match__in=match_ids).select_related("sheet")


@prepared
def raised_flags(match_ids: list[UUID]) -> QuerySet[Flag]:
    return Flag.objects.filter(match__in=match_ids, lowered_at=None)


@prepared
def sheet(sheet_id: UUID) -> QuerySet[Sheet]:
    return Sheet.objects.filter(pk=sheet_id)


@prepared
def sheets_of_game(match_id: UUID, sitting: int, number: int) -> QuerySet[Sheet]:
    return Sheet.objects.filter(match=match_id, sitting=sitting, game_number=number)


@prepared
def accepted_from(match_id: UUID, based_on: UUID) -> QuerySet[Sheet]:
    return Sheet.objects.filter(match=match_id, based_on=based_on, verdict=Verdict.ACCEPTED)


@prepared
def sheets_heard(match_ids: list[UUID], device: str) -> QuerySet[Sheet, tuple[Any, ...]]:
    return (
        Sheet.objects.filter(match__in=match_ids, device=device).order_by().values_list("match").annotate(Count("pk"))
    )


@prepared
def slots_changed_since(tournament_id: int, revision: int) -> QuerySet[Slot, tuple[Any, ...]]:
    changed = Slot.objects.filter(match__tournament=tournament_id, match__version__gt=revision)
    return changed.values_list("match__version", "match", "entry", "partner")
