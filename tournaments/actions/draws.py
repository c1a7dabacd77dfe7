"""Turning a format's plan into rounds, matches and slots."""

from collections.abc import Sequence
from uuid import UUID, uuid4

from scoring.errors import Impossible
from scoring.sides import Side
from tournaments.actions.acting import Act
from tournaments.actions.resolving import resolve_stage
from tournaments.actions.rows import insert_rows
from tournaments.actions.tables import plan_tables
from tournaments.formats.apart import keep_towns_apart
from tournaments.formats.groups import group_name, split_into_groups
from tournaments.formats.planning import Feed, PlannedMatch, chance
from tournaments.formats.resolver import Presence
from tournaments.formats.sizing import check_size
from tournaments.keys import new_key
from tournaments.models import Entrant, Match, Round, Slot, Stage
from tournaments.queries.plans import planned_stages
from tournaments.queries.schedules import towns_of
from tournaments.queries.teams import entries_to_draw
from tournaments.refusals import Conflict


def draw_first_stage(act: Act, stage: Stage) -> None:
    """Entries that were given a seed come first, and the rest follow by lot."""
    entries = list(entries_to_draw(act.tournament).values_list("pk", "seed"))
    if len(entries) < stage.form.least_field:
        needed = "Check in" if act.tournament.uses_check_in else "Enter"
        least = "four players" if stage.form.rotates_partners else "two teams"
        raise Conflict("too_few_teams", f"{needed} at least {least} before making the draw.")
    try:
        for planned in planned_stages(act.tournament):
            check_size(planned.sized)
    except Impossible as error:
        raise Conflict("too_many_matches", str(error)) from None
    chance(stage.seed, "seeding").shuffle(entries)
    entries.sort(key=lambda entry: (entry[1] is None, entry[1]))
    draw_stage(act, stage, [entry for entry, _ in entries])


def draw_stage(act: Act, stage: Stage, field: Sequence[int]) -> None:
    """Where players pair off, the first half of the field stands for the partnerships, and an odd one is left out."""
    drawn = field[: len(field) // 2] if stage.pairs_players else field
    _admit(stage, field[: 2 * len(drawn)])
    _store_draw(act, stage, drawn)
    draw_losers_brackets(act, stage)


def draw_losers_brackets(act: Act, stage: Stage) -> None:
    """Each has an empty place for every match of this bracket's first round, and is under way whenever that is."""
    for fed in stage.losers_brackets if stage.drawn_at else ():
        if not fed.drawn_at:
            _store_draw(act, fed, range(stage.matches.filter(round__number=1).count()))
        Stage.objects.filter(pk=fed.pk).update(started_at=stage.started_at)


def _store_draw(act: Act, stage: Stage, drawn: Sequence[int]) -> None:
    stage.drawn_at = act.now
    stage.save(update_fields=["drawn_at"])
    if len(drawn) < stage.form.least_field:
        return
    plan = stage.form.plan(drawn, stage.settings, chance(stage.seed, "draw"))
    if stage.settings.towns_apart:
        plan = keep_towns_apart(plan, towns_of(stage), chance(stage.seed, "towns"))
    rounds = Round.objects.bulk_create(
        Round(stage=stage, number=number, name=planned.name, section=planned.section)
        for number, planned in enumerate(plan, start=1)
    )
    store_matches(act, [(each, match) for each, planned in zip(rounds, plan, strict=True) for match in planned.matches])
    resolve_stage(act, stage)
    if stage.plans_tables:
        plan_tables(act, rounds)


def _admit(stage: Stage, field: Sequence[int]) -> None:
    groups = split_into_groups(field, stage.settings)
    names = {entry: group_name(index) for index, group in enumerate(groups) for entry in group if len(groups) > 1}
    entrants = [
        {"stage_id": stage.pk, "entry_id": entry, "seed": seed, "group": names.get(entry, "")}
        for seed, entry in enumerate(field, start=1)
    ]
    insert_rows(Entrant, entrants)


def store_matches(
    act: Act, plan: Sequence[tuple[Round, PlannedMatch]], ids_and_keys: Sequence[tuple[UUID, str]] = ()
) -> None:
    ids_and_keys = ids_and_keys or [(uuid4(), new_key()) for _ in plan]
    matches = [
        {
            "id": match_id,
            "key": key,
            "tournament_id": act.tournament.pk,
            "stage_id": in_round.stage_id,
            "round_id": in_round.pk,
            "number": planned.number,
            "title": planned.title,
            "best_of": planned.best_of,
            "winner_place": planned.winner_place,
            "loser_place": planned.loser_place,
            "needs_table": not in_round.stage.is_any_order,
            "version": act.revision,
        }
        for (in_round, planned), (match_id, key) in zip(plan, ids_and_keys, strict=True)
    ]
    slots = [
        {"match_id": match["id"], "side": side, **_slot_columns(feed)}
        for match, (_, planned) in zip(matches, plan, strict=True)
        for side, feed in zip(Side, planned.feeds, strict=True)
    ]
    insert_rows(Match, matches)
    insert_rows(Slot, slots)


def _slot_columns(feed: Feed) -> dict[str, object]:
    entry, partner = (*feed.entries, None, None)[:2]
    return {
        "source": feed.source,
        "source_number": feed.number,
        "presence": Presence.HERE if entry else Presence.UNKNOWN,
        "entry_id": entry,
        "partner_id": partner,
    }
