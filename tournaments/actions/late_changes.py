"""Mending a draw that has been made, when a team arrives or leaves."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import Max

from scoring.sides import BySide
from tournaments.actions.acting import Act
from tournaments.actions.draws import store_matches
from tournaments.actions.resolving import resolve_stage
from tournaments.actions.settling import settle
from tournaments.actions.tables import plan_tables
from tournaments.formats.mending import mend_round
from tournaments.formats.planning import PlannedMatch, chance, drawn
from tournaments.formats.random_draw import Pairing
from tournaments.formats.resolver import Presence
from tournaments.models import OVER, Entrant, Entry, Match, Round, Slot, Stage
from tournaments.refusals import Conflict


@dataclass
class Drawn:
    match: Match
    teams: frozenset[int]


def join_first_stage(act: Act, entries: Sequence[Entry]) -> None:
    stage = act.tournament.stages.all()[0]
    entries = [entry for entry in entries if entry.checked_in_at or not act.tournament.uses_check_in]
    if not stage.drawn_at or not entries:
        return
    if stage.is_bracket or stage.closed_at or not _rounds_to_mend(stage):
        raise Conflict("entries_closed", f"{stage.name} has gone too far for another team to join.")
    last = stage.entrants.aggregate(last=Max("seed"))["last"] or 0
    Entrant.objects.bulk_create(
        Entrant(stage=stage, entry=entry, seed=seed) for seed, entry in enumerate(entries, last + 1)
    )
    mend_draw(act, stage)
    settle(act)


def mend_draw(act: Act, stage: Stage) -> None:
    """Pair the teams left without an opponent in every round that is not over, moving others only where it must."""
    active = set(stage.entrants.filter(entry__withdrawn_in=None).values_list("entry", flat=True))
    rounds = _rounds_to_mend(stage)
    for each in rounds:
        _mend(act, stage, each, active)
    resolve_stage(act, stage)
    plan_tables(act, [each for each in rounds if not each.started_at])


def _rounds_to_mend(stage: Stage) -> list[Round]:
    rounds = list(stage.rounds.all())
    latest = [each for each in rounds if each.started_at][-1:]
    in_play = [each for each in latest if each.matches.exclude(status__in=OVER).exists()]
    return in_play + [each for each in rounds if not each.started_at]


def _mend(act: Act, stage: Stage, mended: Round, active: set[int]) -> None:
    everything = _drawn_matches(stage)
    others = [each.teams for each in everything if each.match.round_id != mended.pk]
    # A match that has begun stays, and so does a bye that a team had been given before it left.
    movable = [
        each
        for each in everything
        if each.match.round_id == mended.pk
        and not each.match.called_at
        and not (mended.started_at and len(each.teams) == 1 and not each.teams <= active)
    ]
    seated = {
        team for each in everything if each.match.round_id == mended.pk and each.match.called_at for team in each.teams
    }
    pairs = [(min(each.teams), max(each.teams)) for each in movable if len(each.teams & active) == 2]
    pairings = mend_round(
        pairs,
        loose=sorted(active - seated - {team for pair in pairs for team in pair}),
        met=set(others),
        byes=Counter(min(teams) for teams in others if len(teams) == 1),
        random=chance(stage.seed, "mend", act.revision, mended.number),
    )
    _rewrite(act, mended, movable, pairings, next_number=max(each.match.number for each in everything) + 1)


def _drawn_matches(stage: Stage) -> list[Drawn]:
    teams = defaultdict(set)
    for match_id, entry in Slot.objects.filter(match__stage=stage).exclude(entry=None).values_list("match", "entry"):
        teams[match_id].add(entry)
    return [Drawn(match, frozenset(teams[match.pk])) for match in stage.matches.order_by("number")]


def _rewrite(act: Act, mended: Round, old: list[Drawn], pairings: list[Pairing], next_number: int) -> None:
    """Reuse a match that one of the teams was already in, so that at least one card still names the right table."""
    wanted = {frozenset(team for team in pairing if team): pairing for pairing in pairings}
    spare = [each for each in old if wanted.pop(each.teams, None) is None]
    best_of = mended.matches.all()[0].best_of
    fresh: list[tuple[Round, PlannedMatch]] = []
    for teams, (one, other) in sorted(wanted.items(), key=lambda item: -len(item[0])):
        if spare:
            reused = max(spare, key=lambda each: (each.match.table_id is not None, bool(each.teams & teams)))
            spare.remove(reused)
            _refill(act, reused.match, BySide(one, other))
        else:
            feeds = BySide(drawn(one), drawn(other) if other else drawn())
            fresh.append((mended, PlannedMatch(next_number + len(fresh), feeds, best_of)))
    store_matches(act, fresh)
    for each in spare:
        if each.match.sheets.exists() or each.match.flags.exists() or mended.matches.count() == 1:
            _refill(act, each.match, BySide(None, None))
        else:
            each.match.delete()


def _refill(act: Act, match: Match, teams: BySide[int | None]) -> None:
    for slot in match.slots.all():
        slot.entry_id = teams[slot.side]
        slot.presence = Presence.HERE if slot.entry_id else Presence.NOBODY
        slot.save(update_fields=["entry", "presence"])
    if Entry.objects.filter(pk__in=filter(None, teams)).exclude(fixed_table=None).exists():
        match.table = None
    match.sitting += 1
    match.version = act.revision
    match.save(update_fields=["table", "sitting", "version"])
