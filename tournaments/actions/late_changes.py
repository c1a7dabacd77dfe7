"""Mending a draw that has been made, when a team arrives or leaves."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from django.db.models import Max

from tournaments.actions.acting import Act
from tournaments.actions.rearranging import rearranging
from tournaments.actions.redrawing import rewrite_round
from tournaments.actions.resolving import resolve_stage
from tournaments.actions.rule_changes import fit_last_match
from tournaments.actions.settling import settle
from tournaments.actions.tables import plan_tables
from tournaments.formats.planning import Schedule, Source, chance, round_name
from tournaments.models import Entrant, Entry, Round, Slot, Stage
from tournaments.queries.schedules import schedule_of
from tournaments.refusals import Conflict


def join_first_stage(act: Act, entries: Sequence[Entry]) -> None:
    stage = act.tournament.stages.all()[0]
    entries = [entry for entry in entries if entry.checked_in_at or not act.tournament.uses_check_in]
    if not stage.drawn_at or not entries:
        return
    last = stage.entrants.aggregate(last=Max("seed"))["last"] or 0
    too_late = Conflict("entries_closed", f"{stage.name} has gone too far for anyone else to join.")
    if stage.closed_at or stage.ended_at or not _has_room(stage, last + len(entries)):
        raise too_late
    sizes = Counter(stage.entrants.order_by("seed").values_list("group", flat=True))
    with rearranging(act):
        for seed, entry in enumerate(entries, last + 1):
            smallest = min(reversed(sizes), key=sizes.__getitem__)
            sizes[smallest] += 1
            Entrant.objects.create(stage=stage, entry=entry, seed=seed, group=smallest)
        try:
            mend_draw(act, stage)
        except Conflict:
            # The team whose bye it would take has already begun its next match.
            raise too_late from None
        settle(act)
    if stage.settings.third_place and not stage.matches.filter(winner_place=3).exists():
        fit_last_match(act, stage)


def _has_room(stage: Stage, last_seed: int) -> bool:
    """A bracket has room where it has byes. Another knockout has, until its second round is drawn."""
    if stage.is_bracket:
        return Slot.objects.filter(match__stage=stage, source=Source.SEED, source_number=last_seed).exists()
    rounds = schedule_of(stage).rounds
    if stage.is_knockout and any(each.is_started for each in rounds[1:]):
        return False
    return any(each.is_open for each in rounds)


def mend_draw(act: Act, stage: Stage, *, by_hand: Round | None = None) -> None:
    """Bring a drawn stage in line with who is in it, in the way that its format knows.

    In a round that was drawn `by_hand`, no table that has its teams is broken up.
    """
    if stage.ended_at:
        return
    schedule = _with_tables_fixed(schedule_of(stage), by_hand.number) if by_hand else schedule_of(stage)
    # From the field alone, so that a preview and its action draw alike, whatever is scored between them.
    random = chance(stage.seed, "mend", *(entry in schedule.withdrawn for entry in schedule.field))
    mended = stage.form.mend(schedule, stage.settings, random) if stage.form.mend else {}
    movable = {each.number: [match for match in each.meetings if not match.is_fixed] for each in schedule.rounds}
    rounds = {each.number: each for each in stage.rounds.all()}
    started_at = stage.started_at if stage.starts_every_round else None
    for number, matches in sorted(mended.items()):
        if number not in rounds:
            rounds[number] = Round.objects.create(
                stage=stage, number=number, name=round_name(number), started_at=started_at
            )
        rewrite_round(act, rounds[number], movable.get(number, []), matches)
    resolve_stage(act, stage)
    plan_tables(act, [each for each in rounds.values() if stage.plans_tables and not each.started_at])


def _with_tables_fixed(schedule: Schedule, number: int) -> Schedule:
    drawn = schedule.rounds[number - 1]
    present = set(schedule.present_in(drawn))
    meetings = [
        replace(each, is_fixed=True) if all(each.sides) and present.issuperset(each.entries) else each
        for each in drawn.meetings
    ]
    fixed = replace(drawn, meetings=meetings)
    return replace(schedule, rounds=[fixed if each is drawn else each for each in schedule.rounds])
