"""Running the resolver over a stored stage, and storing what it finds."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from enum import StrEnum

from django.db.models import Q, QuerySet

from tournaments.actions.acting import Act, Reach
from tournaments.actions.seating import unseat
from tournaments.actions.set_aside import bring_back, set_aside
from tournaments.actions.splits import review_split
from tournaments.actions.stored_matches import StoredMatch, StoredSlot, load_matches, save_slots
from tournaments.formats.first_losers import first_losers
from tournaments.formats.planning import Source, round_name
from tournaments.formats.resolver import Occupant, Presence, Resolved, resolve
from tournaments.models import Entrant, Location, Match, Progress, Round, Slot, Stage
from tournaments.queries.forecast import SHORTEST_GAME
from tournaments.queries.matches import name_matches
from tournaments.queries.schedules import schedule_of
from tournaments.queries.steps_back import with_play
from tournaments.refusals import Conflict


class Later(StrEnum):
    """What the director wants done with matches that began with the wrong teams."""

    KEEP = "keep"
    REPLAY = "replay"


def resolve_stage(act: Act, stage: Stage, later: Later | None = None) -> None:
    """A correction that puts the same teams back in a replayed match brings back their scores, round by round."""
    while True:
        _resolve_once(act, stage, later)
        cleared = stage.matches.exclude(set_aside={}).order_by("number") if act.is_correction else []
        if not sum(bring_back(act, match, _slots_of(match)) for match in cleared):
            break
    if stage.is_for_losers:
        _admit_losers(act, stage)
    for fed in stage.losers_brackets:
        resolve_stage(act, fed, later)
    if stage.form.place and not stage.ended_at:
        _keep_a_round_to_draw(act, stage, is_decided=None not in stage.form.place(schedule_of(stage)).values())
    review_split(act, stage)


def _admit_losers(act: Act, stage: Stage) -> None:
    """Its entrants are whoever is in its first matches."""
    seeded = Slot.objects.filter(match__stage=stage, source=Source.SEED, entry__isnull=False)
    wanted, admitted = (
        set(seeded.values_list("source_number", "entry")),
        set(stage.entrants.values_list("seed", "entry")),
    )
    if wanted != admitted:
        stage.entrants.filter(seed__in=[seed for seed, _ in admitted - wanted]).delete()
        Entrant.objects.bulk_create(
            Entrant(stage=stage, seed=seed, entry_id=entry) for seed, entry in wanted - admitted
        )
        act.reach = Reach.EVERYONE


def _seeds(stage: Stage) -> Mapping[int, int | None]:
    if stage.is_for_losers:
        losers = first_losers([match.outcome for match in load_matches(Match.objects.filter(stage=stage.source_id))])
        # Once it has ended, whoever loses later can have no place in it.
        open_seeds = set(stage.entrants.values_list("seed", flat=True)) if stage.ended_at else losers
        return {seed: entry if seed in open_seeds else None for seed, entry in losers.items()}
    return dict(stage.entrants.values_list("seed", "entry")) if stage.is_knockout else {}


def _is_playing_with_the_losers(stage: Stage, matches: list[StoredMatch], resolved: dict[int, Resolved]) -> bool:
    """Whether a change would send on a team that has already sat down in the bracket for this one's losers."""
    sent_on = [
        entry
        for match in matches
        for slot in (match.a, match.b)
        for entry in resolved[match.number].occupants[slot.side].entries
        if entry not in slot.entries
    ]
    begun = Slot.objects.filter(match__stage__in=stage.losers_brackets, match__called_at__isnull=False)
    return begun.filter(entry__in=sent_on).exists()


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


def _resolve_once(act: Act, stage: Stage, later: Later | None) -> None:
    withdrawn = act.tournament.entries.exclude(withdrawn_in=None)
    departures = {entry: turn or 0 for entry, turn in withdrawn.values_list("pk", "withdrawn_in")}
    matches = load_matches(stage.matches.all() if stage.is_knockout else _unsettled(stage, departures))
    seeds, paired = _seeds(stage), stage.pairs_players

    def one_pass() -> dict[int, Resolved]:
        return resolve((match.node for match in matches), seeds, departures, paired=paired)

    resolved = one_pass()
    if later is Later.KEEP and (
        any(each.is_misseated for each in resolved.values()) or _is_playing_with_the_losers(stage, matches, resolved)
    ):
        _override_changed_slots(matches, resolved)
        resolved = one_pass()
    if later is Later.REPLAY and _release_later_slots(matches, resolved):
        resolved = one_pass()
    misseated = [match for match in matches if resolved[match.number].is_misseated]
    _clear(act, list(stage.matches.filter(number__in=[match.number for match in misseated]).order_by("number")), later)
    for match in misseated:
        match.has_begun, match.location, match.progress, match.winner = False, Location.WAITING, Progress.UNSCORED, ""
    _store(act, stage, matches, resolved)


def _unsettled(stage: Stage, withdrawn: Collection[int]) -> QuerySet[Match]:
    """Where no match feeds another, only one that is not simply waiting for two teams can need a change."""
    absent = ~Q(presence=Presence.HERE) | Q(entry=None) | Q(entry__in=withdrawn) | Q(partner__in=withdrawn)
    short = Slot.objects.filter(absent, match__stage=stage).values("match")
    unplayed = stage.matches.filter(called_at=None).exclude(progress=Progress.CALLED_OFF)
    return unplayed.filter(~Q(location=_to_be_played(stage)[0]) | Q(pk__in=short))


def _to_be_played(stage: Stage) -> tuple[str, str]:
    """The location and progress of a match that has not begun, and is no walkover."""
    if stage.ended_at:
        return Location.LEFT, Progress.CALLED_OFF
    return Location.TABLE if stage.is_any_order and stage.started_at else Location.WAITING, Progress.UNSCORED


def _slots_of(match: Match) -> dict[str, Slot]:
    return {slot.side: slot for slot in match.slots.all()}


def _clear(act: Act, misseated: Sequence[Match], later: Later | None) -> None:
    refuse_unless_replayed(_maybe_in_play(act, misseated) if act.is_reinstating else misseated, later)
    for match in misseated:
        set_aside(match, _slots_of(match))
        unseat(act, match)


def _maybe_in_play(act: Act, called: Sequence[Match]) -> list[Match]:
    """A table on paper sends nothing until it ends."""
    played = set(with_play(Match.objects.filter(pk__in=[match.pk for match in called])))
    return [
        match
        for match in called
        if match in played or (not match.is_over and act.now - (match.called_at or act.now) >= SHORTEST_GAME)
    ]


def _override_changed_slots(matches: list[StoredMatch], resolved: dict[int, Resolved]) -> None:
    """Hold every slot that the change feeds directly, begun or not, or a team could end up in two places."""
    disturbed: set[int] = set()
    held = []
    for match in matches:
        for slot in (match.a, match.b):
            if (
                slot.presence != Presence.UNKNOWN
                and resolved[match.number].occupants[slot.side].entries != slot.entries
            ):
                disturbed.add(match.number)
                if slot.source == Source.SEED or slot.source_number not in disturbed:
                    slot.is_overridden = True
                    held.append(slot)
    save_slots(held)


def _release_later_slots(matches: list[StoredMatch], resolved: dict[int, Resolved]) -> bool:
    """A team cannot be held in a later match while it replays an earlier one. Gives whether any was."""
    replayed: set[int] = set()
    released = []
    for match in matches:
        fed = [slot for slot in (match.a, match.b) if slot.source != Source.SEED and slot.source_number in replayed]
        released += [slot for slot in fed if slot.is_overridden]
        if fed or resolved[match.number].is_misseated:
            replayed.add(match.number)
    for slot in released:
        slot.is_overridden = False
    save_slots(released)
    return bool(released)


def _store(act: Act, stage: Stage, matches: list[StoredMatch], resolved: dict[int, Resolved]) -> None:
    to_play = _to_be_played(stage)
    refilled: list[StoredSlot] = []
    changed: dict[tuple[tuple[str, ...], bool], list[int]] = defaultdict(list)
    for match in matches:
        found = resolved[match.number]
        own = [slot for slot in (match.a, match.b) if _fill(slot, found.occupants[slot.side], found.fed[slot.side])]
        state = stored = match.location, match.progress, match.winner
        is_walkover = found.is_over and not match.has_begun
        if is_walkover:
            state = Location.LEFT, Progress.BYE if found.winner else Progress.VOID, found.winner or ""
        elif not match.has_begun:
            state = *to_play, ""
        if own or state != stored:
            refilled += own
            changed[state, is_walkover].append(match.number)
    save_slots(refilled)
    for ((location, progress, winner), is_walkover), numbers in changed.items():
        stage.matches.filter(number__in=numbers).update(
            location=location,
            progress=progress,
            winner=winner,
            version=act.revision,
            **{"table": None} if is_walkover else {},
        )


def _fill(slot: StoredSlot, occupant: Occupant, fed: Occupant) -> bool:
    """An override lapses once its feed gives the same team, so undoing a correction restores everything."""
    before = slot.presence, slot.entries, slot.is_overridden
    slot.presence, slot.entries = occupant.presence, occupant.entries
    slot.is_overridden = slot.is_overridden and (fed.presence is Presence.UNKNOWN or fed.entries != occupant.entries)
    return before != (slot.presence, slot.entries, slot.is_overridden)
