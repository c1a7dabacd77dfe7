"""A draw that was made from a real hat, and typed in."""

from collections import Counter
from collections.abc import Sequence

from tournaments.actions.acting import Act, acting
from tournaments.actions.late_changes import mend_draw
from tournaments.actions.rearranging import forget_rearrangements
from tournaments.actions.resolving import Later
from tournaments.actions.rows import update_rows
from tournaments.actions.seating import unseat
from tournaments.actions.settling import settle
from tournaments.actions.swapping import FEED_FIELDS
from tournaments.actions.tables import fixed_tables, plan_tables
from tournaments.actors import Actor
from tournaments.formats.planning import Source
from tournaments.formats.wording import counted
from tournaments.models import Entrant, Match, Round, Slot
from tournaments.queries.hat_draws import lines_of, why_not_typed
from tournaments.queries.teams import name_numbers
from tournaments.refusals import BadInput, Conflict

Lines = Sequence[Sequence[int]]


def type_draw(in_round: Round, lines: Lines, actor: Actor, *, replay: bool = False) -> None:
    """Each line holds the numbers at one table, or of a bye. They take the present draw's places, in order.

    Teams keep their first round's places in the later rounds too, so that those are as fair as they were.
    """
    stage = in_round.stage
    with acting(stage.tournament_id, actor) as act:
        if why := why_not_typed(in_round):
            raise Conflict("cannot_be_typed", why)
        present = lines_of(in_round)
        ids = dict(act.tournament.entries.values_list("number", "pk"))
        moved = {ids[was]: ids[now] for was, now in _successors(present, lines, in_round) if was != now}
        if not moved:
            return
        forget_rearrangements(act)
        is_throughout = in_round.number == 1 and not stage.is_knockout
        slots = Slot.objects.filter(match__stage=stage) if is_throughout else Slot.objects.filter(match__round=in_round)
        _start_afresh(act, _move(list(slots.order_by("pk")), moved))
        if is_throughout:
            groups = dict(stage.entrants.values_list("entry", "group"))
            for was, now in moved.items():
                Entrant.objects.filter(stage=stage, entry=now).update(group=groups[was])
            # A team that has gone is in the first round alone, and has just swapped its absence with another.
            mend_draw(act, stage, by_hand=in_round)
        if stage.plans_tables:
            plan_tables(act, list(stage.rounds.filter(started_at=None).exclude(matches=None)))
        act.is_reinstating = True
        settle(act, stage, later=Later.REPLAY if replay else None)
        where = {"stage": stage.key, "round": in_round.number}
        summary = f"Typed in the draw of {stage.lower_name}, {in_round.name.lower()}"
        act.record("hat", summary, before={**where, "lines": present}, after={**where, "lines": lines_of(in_round)})


def _successors(present: Lines, typed: Lines, in_round: Round) -> list[tuple[int, int]]:
    field, counts = {each for line in present for each in line}, Counter(each for line in typed for each in line)
    faults = {
        f"Not in {in_round.name.lower()}": counts.keys() - field,
        "Drawn twice": {number for number, times in counts.items() if times > 1},
        "Missed": field - counts.keys(),
    }
    if any(faults.values()):
        found = (f"{fault}: {name_numbers(sorted(which))}." for fault, which in faults.items() if which)
        raise BadInput("bad_draw", " ".join(found))
    at_a_table = max(map(len, present))
    if odd := next((at for at, line in enumerate(typed, 1) if len(line) not in (1, at_a_table)), None):
        raise BadInput("bad_draw", f"Line {odd} should have {at_a_table} numbers, or one for a bye.")
    byes, typed_byes = (sum(len(line) == 1 for line in each) for each in (present, typed))
    if byes != typed_byes:
        raise BadInput("bad_draw", f"This round has {counted(byes, 'bye')}, and {typed_byes} were typed.")
    was, now = ([number for line in sorted(each, key=len) for number in line] for each in (present, typed))
    return list(zip(was, now, strict=True))


def _move(slots: Sequence[Slot], moved: dict[int, int]) -> list[Slot]:
    """In a bracket the feeds themselves move, so that a correction further back still flows through."""
    feeds = {slot.entry_id: [getattr(slot, name) for name in FEED_FIELDS] for slot in slots}
    changed = [slot for slot in slots if moved.keys() & slot.entries]
    for slot in changed:
        if slot.source == Source.DRAW and not slot.match.stage.is_bracket:
            slot.entry_id, slot.partner_id = (*(moved.get(each, each) for each in slot.entries), None)[:2]
        else:
            for name, value in zip(FEED_FIELDS, feeds[moved[slot.entries[0]]], strict=True):
                setattr(slot, name, value)
    update_rows(changed, FEED_FIELDS)
    return changed


def _start_afresh(act: Act, changed: Sequence[Slot]) -> None:
    fixed = fixed_tables(act)
    for match in Match.objects.filter(pk__in={slot.match_id for slot in changed}):
        match.table = None if match.pk in fixed else match.table
        unseat(act, match)
