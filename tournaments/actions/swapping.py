"""Exchanging two teams' places in a round, by the director's hand."""

from collections import Counter

from tournaments.actions.acting import Act, acting
from tournaments.actions.rearranging import forget_rearrangements
from tournaments.actions.resolving import Later
from tournaments.actions.seating import seat_players, unseat
from tournaments.actions.settling import settle
from tournaments.actions.tables import fixed_tables, plan_tables
from tournaments.actors import Actor
from tournaments.formats.planning import Source
from tournaments.models import Entry, Location, Match, Round, Slot
from tournaments.queries.matches import slots_holding
from tournaments.queries.teams import name_entry, name_in_full
from tournaments.refusals import BadInput, Conflict

FEED_FIELDS = ["source", "source_number", "is_overridden", "presence", "entry_id", "partner_id"]


def swap_teams(
    in_round: Round,
    one: Entry,
    other: Entry,
    actor: Actor,
    *,
    clear_scores: bool = False,
    replay: bool = False,
    reason: str = "",
) -> None:
    """Scores stay with their tables, which is right where two teams sat down in each other's places.

    Later matches can only be replayed: to keep them would send one team down both sides of a bracket.
    """
    with acting(one.tournament_id, actor) as act:
        first, second = _slot_of(one, in_round), _slot_of(other, in_round)
        if first.pk == second.pk or (first.match_id == second.match_id and not first.partner_id):
            raise BadInput("same_match", f"{one.shown_name} and {other.shown_name} are in the same match already.")
        if first.match.loser_place != second.match.loser_place:
            raise Conflict("different_stakes", "These two matches are for different places, so their teams stay put.")
        forget_rearrangements(act)
        _exchange(first, second, {one.pk: other.pk, other.pk: one.pk})
        fixed = fixed_tables(act)
        for match in {first.match, second.match}:
            _follow(act, match, clear_scores, is_fixed=match.pk in fixed)
        teams = {entry for slot in Slot.objects.filter(match__in=[first.match, second.match]) for entry in slot.entries}
        held = Slot.objects.filter(
            match__stage=in_round.stage, match__round__number__gt=in_round.number, entry__in=teams
        )
        held.update(is_overridden=False)
        if not in_round.started_at and in_round.stage.plans_tables:
            plan_tables(act, [in_round])
        act.is_correction = True
        settle(act, in_round.stage, later=Later.REPLAY if replay else None)
        _check_nobody_plays_twice(act)
        act.record(
            "swap",
            f"Swapped {name_in_full(one)}, with {name_in_full(other)}, in {in_round.name.lower()}",
            reason=reason,
        )


def _slot_of(entry: Entry, in_round: Round) -> Slot:
    slot = slots_holding([entry]).filter(match__round=in_round).select_related("match").first()
    if slot is None:
        raise BadInput("not_in_round", f"{name_entry(entry)} is not in {in_round.name.lower()}.")
    if Entry.objects.filter(pk=entry.pk).exclude(withdrawn_in=None).exists():
        raise Conflict("withdrawn", f"{name_entry(entry)} has withdrawn. Reinstate them first.")
    return slot


def _exchange(first: Slot, second: Slot, renamed: dict[int, int]) -> None:
    """In a bracket the feeds themselves change places, so that a correction further back still flows through."""
    if first.source == Source.DRAW:
        for slot in (first, second):
            slot.entry_id, slot.partner_id = (*(renamed.get(each, each) for each in slot.entries), None)[:2]
    else:
        for name in FEED_FIELDS:
            ours, theirs = getattr(first, name), getattr(second, name)
            setattr(first, name, theirs)
            setattr(second, name, ours)
    first.save()
    second.save()


def _follow(act: Act, match: Match, clear_scores: bool, is_fixed: bool) -> None:
    if match.called_at and clear_scores:
        unseat(act, match)
    elif match.called_at:
        match.seats.update(is_vacated=True, played_part=False)
        seat_players([match])
    elif is_fixed:
        match.table = None
    match.version = act.revision
    match.save(update_fields=["table", "version"])


def _check_nobody_plays_twice(act: Act) -> None:
    live = Slot.objects.filter(
        match__tournament=act.tournament, match__location=Location.TABLE, match__needs_table=True
    )
    for entry, matches in Counter(entry for slot in live for entry in slot.entries).most_common(1):
        if matches > 1:
            who = name_entry(Entry.objects.get(pk=entry))
            raise Conflict("team_busy", f"{who} is still playing another match. Swap once that is over.")
