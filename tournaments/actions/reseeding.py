"""What the director does when a correction changes the standings after the cut."""

from collections.abc import Callable, Sequence
from enum import StrEnum
from typing import TypeVar

from tournaments.actions.acting import Act, acting
from tournaments.actions.rearranging import forget_rearrangements
from tournaments.actions.resolving import Later, refuse_unless_replayed
from tournaments.actions.rows import update_rows
from tournaments.actions.seating import unseat
from tournaments.actions.set_aside import set_aside
from tournaments.actions.settling import settle
from tournaments.actors import Actor
from tournaments.formats.planning import Source
from tournaments.models import Entrant, Slot, Stage
from tournaments.queries.cuts import seeded_apart
from tournaments.queries.drift import crossings, drift
from tournaments.queries.matches import slots_holding
from tournaments.queries.standings import Standings, standings
from tournaments.queries.teams import Team
from tournaments.refusals import Conflict
from tournaments.turns import writing

Outcome = TypeVar("Outcome")


class Reseeding(StrEnum):
    KEEP = "keep"
    SWAP = "swap"
    ALL = "all"


SUMMARIES = {
    Reseeding.SWAP: "Exchanged the teams that a correction moved across the cut",
    Reseeding.ALL: "Seeded again by the corrected standings",
    Reseeding.KEEP: "Let the seeding stand after a correction",
}


def reseed(stage: Stage, how: Reseeding, actor: Actor, *, replay: bool = False, reason: str = "") -> None:
    with acting(stage.tournament_id, actor) as act:
        stage.refresh_from_db()
        found = drift(stage)
        if found is None:
            raise Conflict("no_drift", "The seeding already follows the standings.")
        order = {Reseeding.SWAP: found.least_changed, Reseeding.ALL: found.earned, Reseeding.KEEP: found.closed}[how]
        stage.declined_order = "" if list(order) == list(found.earned) and how is not Reseeding.KEEP else found.token
        stage.save(update_fields=["declined_order"])
        close_in_order(stage, order)
        successors = {was.id: now.id for was, now in zip(found.closed, order, strict=True) if was != now}
        fed = list(stage.feeds.exclude(drawn_at=None))
        later = Later.REPLAY if replay else None
        act.is_correction, table = True, standings(stage, as_closed=True)
        forget_rearrangements(act)
        for each in fed:
            replace_entrants(act, each, _changes_to(each, successors, table, how), later)
        settle(act, *fed, later=later)
        before, after = ([team.number for team in each] for each in (found.closed, order))
        moved = ", ".join(each.team.name for each in crossings(table, found.closed, order))
        act.record(
            "reseed", SUMMARIES[how] + (f": {moved}" if moved else ""), before=before, after=after, reason=reason
        )


def then_reseed(
    stage: Stage, how: Reseeding, actor: Actor, correct: Callable[[], Outcome], reason: str = ""
) -> Outcome:
    """A correction and the answer to what it does to the seeding, both or neither."""
    with writing():
        outcome = correct()
        stage.refresh_from_db()
        if (found := drift(stage)) and (found.is_open or how is not Reseeding.KEEP):
            reseed(stage, how, actor, replay=True, reason=reason)
    return outcome


def close_in_order(stage: Stage, order: Sequence[Team]) -> None:
    ranks = {team.id: rank for rank, team in enumerate(order, start=1)}
    entrants = list(stage.entrants.all())
    for entrant in entrants:
        entrant.closing_rank = ranks[entrant.entry_id]
    update_rows(entrants, ["closing_rank"])


def _changes_to(stage: Stage, successors: dict[int, int], table: Standings, how: Reseeding) -> dict[int, int]:
    """Who takes whose seed. Outside a bracket only the teams that leave are replaced, so that the rest play on."""
    seeded = list(stage.entrants.order_by("seed").values_list("entry", flat=True))
    field = [successors.get(entry, entry) for entry in seeded]
    if not stage.is_bracket:
        arrivals = (entry for entry in list(field) if entry not in seeded)
        field = [entry if entry in field else next(arrivals) for entry in seeded]
    elif how is Reseeding.ALL:
        field = seeded_apart([row.team.id for row in table.rows if row.team.id in field], stage, table)
    return {was: now for was, now in zip(seeded, field, strict=True) if was != now}


def replace_entrants(act: Act, stage: Stage, successors: dict[int, int], later: Later | None) -> None:
    """Each seed passes to the team that now holds that rank, so the stage keeps its shape."""
    replaced = list(stage.entrants.filter(entry__in=successors))
    if replaced and stage.closed_at:
        raise Conflict("stage_closed", f"{stage.name} has been closed, so its teams can no longer change.")
    stage.entrants.filter(entry__in=successors).delete()
    Entrant.objects.bulk_create(
        Entrant(stage=stage, entry_id=successors[each.entry_id], seed=each.seed, group=each.group) for each in replaced
    )
    slots = slots_holding(successors).filter(match__stage=stage)
    slots.update(is_overridden=False)
    drawn = list(slots.filter(source=Source.DRAW).select_related("match"))
    begun = list({slot.match for slot in drawn if slot.match.called_at})
    refuse_unless_replayed(begun, later)
    for match in begun:
        set_aside(match, {slot.side: slot for slot in match.slots.all()})
        unseat(act, match)
    stage.matches.filter(pk__in=[slot.match_id for slot in drawn]).update(version=act.revision)
    for slot in drawn:
        slot.entry_id, slot.partner_id = (*(successors.get(each, each) for each in slot.entries), None)[:2]
    Slot.objects.bulk_update(drawn, ["entry", "partner"])
