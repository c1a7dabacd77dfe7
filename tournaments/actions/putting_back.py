"""Putting matches back as they were placed, as far as play since then allows."""

from collections.abc import Mapping
from datetime import datetime
from uuid import UUID

from django.db.models import Max, Q

from scoring.sides import BySide
from tournaments.actions.acting import Act
from tournaments.actions.draws import store_matches
from tournaments.actions.redrawing import clear_matches, refill
from tournaments.actions.resolving import resolve_stage
from tournaments.actions.seating import seat_players, uncall
from tournaments.actions.settling import settle
from tournaments.actions.tables import add_tables, fit_tables
from tournaments.formats.planning import Sides, number_matches, round_name
from tournaments.formats.resolver import Presence
from tournaments.models import Location, Match, Rearrangement, Round, Slot, Stage
from tournaments.queries.forecast import SHORTEST_GAME
from tournaments.queries.placements import Placement


def put_back(
    act: Act, earlier: Rearrangement, wanted: Mapping[str, Placement | None], present: Mapping[str, Placement]
) -> None:
    """Nothing is put back if teams are playing in a pairing that the earlier draw did not have."""
    is_recent = act.now - earlier.at < SHORTEST_GAME
    moving = {}
    for match, was in wanted.items():
        if was == (now := present.get(match)):
            continue
        if not (now and _is_in_play(act, now, was, is_recent)):
            moving[match] = was
        elif now.sides != (was and was.sides):
            return
    stages = {stage.key: stage for stage in act.tournament.stages.filter(closed_at=None).exclude(drawn_at=None)}
    kept = {match: was for match, was in moving.items() if was}
    _stand_aside(act, moving, present)
    clear_matches(act, Match.objects.filter(pk__in=moving.keys() - kept.keys()))
    for stage in stages.values():
        if not stage.is_knockout:
            own = {match: was for match, was in kept.items() if was.stage == stage.key}
            _pair_again(act, stage, earlier.rounds[stage.key], own, present)
        resolve_stage(act, stage)
    _place_again(act, kept)
    _drop_added_tables(act, earlier.tables)
    fit_tables(act)
    settle(act)


def _is_in_play(act: Act, now: Placement, was: Placement | None, is_recent: bool) -> bool:
    """A table on paper sends nothing until it ends, so after some minutes any called match may be in play."""
    if now.is_finished or now.sheets != (was.sheets if was else []):
        return True
    return not is_recent and bool((was and was.called_at) or now.called_at not in (None, act.now.isoformat()))


def _stand_aside(act: Act, moving: Mapping[str, Placement | None], present: Mapping[str, Placement]) -> None:
    for match in Match.objects.filter(pk__in=moving).exclude(called_at=None):
        was, now = moving[str(match.pk)], present[str(match.pk)]
        if not (was and was.called_at and was.sides == now.sides):
            uncall(act, match)
        elif now.is_at_table:
            Match.objects.filter(pk=match.pk).update(location=Location.WAITING)


def _pair_again(
    act: Act, stage: Stage, round_count: int, own: Mapping[str, Placement], present: Mapping[str, Placement]
) -> None:
    """A match that was removed comes back with its id and key, so that its printed score sheet still opens it."""
    started_at = stage.started_at if stage.starts_every_round else None
    for number in range(stage.rounds.count() + 1, round_count + 1):
        Round.objects.create(stage=stage, number=number, name=round_name(number), started_at=started_at)
    rounds = {each.number: each for each in stage.rounds.all()}
    entries = dict(act.tournament.entries.values_list("number", "pk"))

    def sides_of(was: Placement) -> Sides:
        return BySide(*(tuple(entries[number] for number in side) for side in was.sides or ()))

    for match in stage.matches.filter(pk__in=own):
        if (was := own[str(match.pk)]).sides != present[str(match.pk)].sides:
            refill(act, match, sides_of(was))
    taken = set(stage.matches.values_list("number", flat=True))
    for match_id, was in own.items():
        if match_id not in present:
            number = max(taken) + 1 if was.number in taken else was.number
            taken.add(number)
            (planned,) = number_matches([sides_of(was)], number, was.best_of)
            store_matches(act, [(rounds[was.round], planned)], [(UUID(match_id), was.key)])
    stage.rounds.filter(number__gt=round_count, matches=None).delete()


def _place_again(act: Act, kept: Mapping[str, Placement]) -> None:
    """One that was at its table is there again, with its clock, if that table and its teams are free."""
    tournament = act.tournament
    add_tables(act, max((was.table or 0 for was in kept.values()), default=0) - tournament.tables.count())
    tables = dict(tournament.tables.values_list("number", "pk"))
    for match in Match.objects.filter(pk__in=kept, location=Location.WAITING):
        was = kept[str(match.pk)]
        match.table_id, match.version = tables.get(was.table or 0), act.revision
        if was.is_at_table and was.called_at and _can_sit_down(match):
            seat_players([] if match.called_at else [match])
            match.called_at, match.extra_seconds = datetime.fromisoformat(was.called_at), was.extra_seconds
            match.location = Location.TABLE
        match.save()


def _can_sit_down(match: Match) -> bool:
    slots = list(match.slots.all())
    teams = [entry for slot in slots for entry in slot.entries]
    live = Slot.objects.filter(match__tournament=match.tournament_id, match__location=Location.TABLE)
    in_the_way = live.filter(Q(match__table=match.table_id) | Q(entry__in=teams) | Q(partner__in=teams))
    return all(slot.presence == Presence.HERE for slot in slots) and not in_the_way.exists()


def _drop_added_tables(act: Act, had: int) -> None:
    tournament = act.tournament
    wanted = (
        tournament.tables.filter(Q(matches__isnull=False) | Q(is_closed=True)).aggregate(last=Max("number"))["last"],
        tournament.entries.aggregate(last=Max("fixed_table"))["last"],
    )
    tournament.tables.filter(number__gt=max(had, *filter(None, wanted), 0)).delete()
