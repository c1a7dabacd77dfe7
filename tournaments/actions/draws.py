"""Turning a format's plan into rounds, matches and slots."""

from collections.abc import Sequence

from scoring.sides import Side
from tournaments.actions.acting import Act
from tournaments.actions.resolving import resolve_stage
from tournaments.actions.tables import plan_tables
from tournaments.formats import FORMATS
from tournaments.formats.planning import PlannedMatch, chance
from tournaments.formats.resolver import Presence
from tournaments.formats.stages import read_options
from tournaments.models import Entrant, Match, Round, Slot, Stage
from tournaments.queries.teams import entries_to_draw
from tournaments.refusals import Conflict


def draw_first_stage(act: Act, stage: Stage) -> None:
    """Entries that were given a seed come first, and the rest follow by lot."""
    entries = list(entries_to_draw(act.tournament))
    if len(entries) < 2:
        needed = "Check in" if act.tournament.uses_check_in else "Enter"
        raise Conflict("too_few_teams", f"{needed} at least two teams before making the draw.")
    chance(stage.seed, "seeding").shuffle(entries)
    entries.sort(key=lambda entry: (entry.seed is None, entry.seed))
    draw_stage(act, stage, [entry.pk for entry in entries])


def draw_stage(act: Act, stage: Stage, field: Sequence[int]) -> None:
    Entrant.objects.bulk_create(Entrant(stage=stage, entry_id=entry, seed=seed) for seed, entry in enumerate(field, 1))
    stage.drawn_at = act.now
    stage.save(update_fields=["drawn_at"])
    if len(field) < 2:
        return
    plan = FORMATS[stage.format].plan(field, read_options(stage.options), chance(stage.seed, "draw"))
    rounds = Round.objects.bulk_create(
        Round(stage=stage, number=number, name=planned.name, section=planned.section)
        for number, planned in enumerate(plan, start=1)
    )
    store_matches(act, [(each, match) for each, planned in zip(rounds, plan, strict=True) for match in planned.matches])
    resolve_stage(act, stage)
    if not stage.is_bracket:
        plan_tables(act, rounds)


def store_matches(act: Act, plan: Sequence[tuple[Round, PlannedMatch]]) -> None:
    matches, slots = [], []
    for in_round, planned in plan:
        match = Match(
            tournament=act.tournament,
            stage_id=in_round.stage_id,
            round=in_round,
            number=planned.number,
            title=planned.title,
            best_of=planned.best_of,
            winner_place=planned.winner_place,
            loser_place=planned.loser_place,
            version=act.revision,
        )
        matches.append(match)
        for side in Side:
            feed = planned.feeds[side]
            entry, partner = (*feed.entries, None, None)[:2]
            presence = Presence.HERE if entry else Presence.UNKNOWN
            slots.append(
                Slot(
                    match=match,
                    side=side,
                    source=feed.source,
                    source_number=feed.number,
                    presence=presence,
                    entry_id=entry,
                    partner_id=partner,
                )
            )
    Match.objects.bulk_create(matches)
    Slot.objects.bulk_create(slots)
