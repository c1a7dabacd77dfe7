"""Starting a round, and drawing it first where its pairings wait on results."""

from dataclasses import replace

from tournaments.actions.acting import Act
from tournaments.actions.draws import draw_losers_brackets, store_matches
from tournaments.actions.resolving import resolve_stage
from tournaments.actions.tables import plan_tables
from tournaments.formats.planning import chance
from tournaments.models import Round, Stage
from tournaments.queries.schedules import schedule_of


def start_next_round(act: Act, stage: Stage) -> None:
    """A bracket has no rounds to start, and a league or a stage on one clock starts them all."""
    if not stage.started_at:
        stage.started_at = act.now
        stage.save(update_fields=["started_at"])
        draw_losers_brackets(act, stage)
    if stage.starts_every_round:
        stage.rounds.update(started_at=act.now)
        stage.matches.update(version=act.revision)
        resolve_stage(act, stage)
    elif not stage.is_bracket and (due := stage.rounds.filter(started_at=None).first()):
        due.started_at = act.now
        due.save(update_fields=["started_at"])
        due.matches.update(version=act.revision)
        if due.is_drawn_as_it_starts:
            _draw(act, stage, due)


def _draw(act: Act, stage: Stage, due: Round) -> None:
    assert stage.form.pair_next
    random = chance(stage.seed, "round", due.number)
    schedule = schedule_of(stage)
    schedule = replace(schedule, withdrawn=schedule.withdrawn | schedule.rounds[due.number - 1].away)
    matches = stage.form.pair_next(schedule, due.number, stage.settings, random)
    store_matches(act, [(due, match) for match in matches])
    resolve_stage(act, stage)
    plan_tables(act, [due])
