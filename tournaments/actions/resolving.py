"""Running the resolver over a stored stage, and storing what it finds."""

from collections import defaultdict
from collections.abc import Sequence
from enum import StrEnum
from uuid import UUID

from scoring.sides import BySide, Side
from tournaments.actions.acting import Act
from tournaments.actions.rows import update_rows
from tournaments.actions.seating import unseat
from tournaments.actions.set_aside import bring_back, set_aside
from tournaments.formats.planning import Feed, Source, round_name
from tournaments.formats.resolver import Node, Occupant, Presence, Resolved, resolve
from tournaments.models import OVER, Match, MatchStatus, Round, Slot, Stage
from tournaments.queries.matches import name_matches
from tournaments.queries.schedules import schedule_of
from tournaments.refusals import Conflict

Slots = dict[UUID, dict[str, Slot]]


class Later(StrEnum):
    """What the director wants done with matches that began with the wrong teams."""

    KEEP = "keep"
    REPLAY = "replay"


def resolve_stage(act: Act, stage: Stage, later: Later | None = None) -> None:
    """A correction that puts the same teams back in a replayed match brings back their scores, round by round."""
    while True:
        matches, slots = _resolve_once(act, stage, later)
        cleared = [match for match in matches if match.set_aside and act.is_correction]
        if not sum(bring_back(act, match, slots[match.pk]) for match in cleared):
            break
    if stage.form.place:
        _keep_a_round_to_draw(act, stage, is_decided=None not in stage.form.place(schedule_of(stage)).values())


def _keep_a_round_to_draw(act: Act, stage: Stage, is_decided: bool) -> None:
    """A knockout with no tree has one round still to start for as long as any place is open."""
    to_start = list(stage.rounds.filter(started_at=None))
    if not to_start and not is_decided:
        number = stage.rounds.count() + 1
        Round.objects.create(stage=stage, number=number, name=round_name(number))
    for spare in to_start if is_decided else to_start[1:]:
        if not spare.matches.exists():
            spare.delete()
        elif is_decided and stage.started_at:
            Round.objects.filter(pk=spare.pk).update(started_at=act.now)


def refuse_unless_replayed(misseated: Sequence[Match], later: Later | None) -> None:
    if misseated and later is not Later.REPLAY:
        raise Conflict(
            "affects_later_play",
            f"This changes who should be playing at {name_matches(misseated)}. Choose whether to keep or replay.",
            matches=[str(match.pk) for match in misseated],
        )


def _resolve_once(act: Act, stage: Stage, later: Later | None) -> tuple[list[Match], Slots]:
    matches = list(stage.matches.order_by("number"))
    slots: Slots = defaultdict(dict)
    for slot in Slot.objects.filter(match__stage=stage):
        slots[slot.match_id][slot.side] = slot
    seeds = dict(stage.entrants.values_list("seed", "entry"))
    withdrawn = act.tournament.entries.exclude(withdrawn_in=None)
    departures = {entry: turn or 0 for entry, turn in withdrawn.values_list("pk", "withdrawn_in")}
    paired = stage.pairs_players

    def one_pass() -> dict[int, Resolved]:
        return resolve((_node(match, slots[match.pk]) for match in matches), seeds, departures, paired=paired)

    resolved = one_pass()
    if later is Later.KEEP and any(each.is_misseated for each in resolved.values()):
        _override_changed_slots(matches, slots, resolved)
        resolved = one_pass()
    if later is Later.REPLAY and _release_later_slots(matches, slots, resolved):
        resolved = one_pass()
    misseated = [match for match in matches if resolved[match.number].is_misseated]
    refuse_unless_replayed(misseated, later)
    for match in misseated:
        set_aside(match, slots[match.pk])
        unseat(act, match)
    _store(act, stage, matches, slots, resolved)
    return matches, slots


def _node(match: Match, slots: dict[str, Slot]) -> Node:
    sides = BySide.each(slots.__getitem__)
    return Node(
        number=match.number,
        feeds=sides.map(lambda slot: Feed(Source(slot.source), slot.source_number, slot.entries)),
        overrides=sides.map(lambda slot: slot.entries if slot.is_overridden else None),
        # Slots change only here, so those of a match that has begun still name the teams in its seats.
        seated=sides.map(lambda slot: slot.entries) if match.called_at else None,
        is_over=match.status in OVER,
        winner=Side(match.winner) if match.winner else None,
    )


def _override_changed_slots(matches: list[Match], slots: Slots, resolved: dict[int, Resolved]) -> None:
    """Hold every slot that the change feeds directly, begun or not, or a team could end up in two places."""
    disturbed: set[int] = set()
    held = []
    for match in matches:
        for slot in slots[match.pk].values():
            if (
                slot.presence != Presence.UNKNOWN
                and resolved[match.number].occupants[slot.side].entries != slot.entries
            ):
                disturbed.add(match.number)
                if slot.source == Source.SEED or slot.source_number not in disturbed:
                    slot.is_overridden = True
                    held.append(slot)
    Slot.objects.bulk_update(held, ["is_overridden"])


def _release_later_slots(matches: list[Match], slots: Slots, resolved: dict[int, Resolved]) -> bool:
    """A team cannot be held in a later match while it replays an earlier one. Gives whether any was."""
    replayed: set[int] = set()
    released = []
    for match in matches:
        own = slots[match.pk].values()
        fed = [slot for slot in own if slot.source != Source.SEED and slot.source_number in replayed]
        released += [slot for slot in fed if slot.is_overridden]
        if fed or resolved[match.number].is_misseated:
            replayed.add(match.number)
    for slot in released:
        slot.is_overridden = False
    return bool(Slot.objects.bulk_update(released, ["is_overridden"]))


def _store(act: Act, stage: Stage, matches: list[Match], slots: Slots, resolved: dict[int, Resolved]) -> None:
    to_play = MatchStatus.READY if stage.is_any_order and stage.started_at else MatchStatus.WAITING
    changed_slots, changed_matches = [], []
    for match in matches:
        found = resolved[match.number]
        refilled = [
            slot for side, slot in slots[match.pk].items() if _fill(slot, found.occupants[side], found.fed[side])
        ]
        standing = match.status, match.winner
        if not match.called_at:
            walkover = MatchStatus.BYE if found.winner else MatchStatus.VOID
            match.status, match.winner = walkover if found.is_over else to_play, found.winner or ""
        if refilled or standing != (match.status, match.winner):
            match.version = act.revision
            match.table_id = None if match.status in OVER and not match.called_at else match.table_id
            changed_slots += refilled
            changed_matches.append(match)
    update_rows(changed_slots, ["presence", "entry", "partner", "is_overridden"])
    update_rows(changed_matches, ["status", "winner", "table", "version"])


def _fill(slot: Slot, occupant: Occupant, fed: Occupant) -> bool:
    """An override lapses once its feed gives the same team, so undoing a correction restores everything."""
    before = slot.presence, slot.entries, slot.is_overridden
    slot.presence = occupant.presence
    slot.entry_id, slot.partner_id = (*occupant.entries, None, None)[:2]
    slot.is_overridden = slot.is_overridden and (fed.presence is Presence.UNKNOWN or fed.entries != occupant.entries)
    return before != (slot.presence, slot.entries, slot.is_overridden)
