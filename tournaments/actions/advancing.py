"""The director's steps through the day: the draw, each round, and the cut."""

from scoring.ranking import LOT
from tournaments.actions.acting import Act, acting
from tournaments.actions.breaks import end_break
from tournaments.actions.draws import draw_first_stage, draw_stage
from tournaments.actions.late_changes import mend_draw
from tournaments.actions.moving_on import leave_scores_owed
from tournaments.actions.rearranging import forget_rearrangements
from tournaments.actions.reseeding import close_in_order
from tournaments.actions.rounds import start_next_round
from tournaments.actions.settling import settle
from tournaments.actors import Actor
from tournaments.formats.wording import counted
from tournaments.models import Stage, Tournament, TournamentStatus
from tournaments.queries.cuts import field_for, level_groups, ties_at_cut
from tournaments.queries.matches import name_matches, name_owed
from tournaments.queries.standings import standings
from tournaments.queries.steps import Step, StepKind, early_starts, matches_out, next_steps
from tournaments.queries.teams import name_numbers
from tournaments.refusals import Conflict


def make_draw(tournament: Tournament, actor: Actor) -> None:
    """Draw without starting play, so that cards can be printed first."""
    with acting(tournament.pk, actor) as act:
        stage = act.tournament.stages.all()[0]
        if stage.drawn_at:
            raise Conflict("already_drawn", "The draw has already been made.")
        _draw_those_present(act, stage)
        act.record("draw", f"Made the draw for {stage.entrants.count()} {stage.entrant_noun}s")


def advance(
    tournament: Tournament,
    actor: Actor,
    *,
    stage: Stage | None = None,
    draw_lots: bool = False,
    anyway: bool = False,
    move_on: bool = False,
    expected: str = "",
) -> None:
    """Take every step that is due, or only that of `stage`. `expected` makes a second press of a button harmless.

    `anyway` starts a drawn round though tables are out; each match is then called as its teams come free.
    `move_on` calls it at once, and the scores that are out are owed.
    """
    with acting(tournament.pk, actor) as act:
        steps = next_steps(act.tournament, only=stage)
        early = [step for step in early_starts(act.tournament, only=stage) if step not in steps]
        steps += early if move_on or (anyway and not steps) else []
        if expected:
            steps = [step for step in steps if step.token == expected]
        if not steps:
            raise _nothing_to_do(act.tournament, stage)
        forget_rearrangements(act)
        end_break(act)
        owed = sum(leave_scores_owed(act, step.round) for step in steps if move_on and step in early and step.round)
        for step in steps:
            _take(act, step, draw_lots)
        settle(act)
        summary = "; ".join(step.summary for step in steps)
        act.record("advance", f"{summary}, with {counted(owed, 'score')} owed" if owed else summary)


def _take(act: Act, step: Step, draw_lots: bool) -> None:
    if step.kind is StepKind.CUT:
        _close(act, step.stage, draw_lots)
        table = standings(step.stage, as_closed=True)
        for fed in step.feeds:
            draw_stage(act, fed, field_for(fed, table))
            start_next_round(act, fed)
        return
    if step.kind is StepKind.DRAW:
        _draw_those_present(act, step.stage)
    start_next_round(act, step.stage)


def _draw_those_present(act: Act, stage: Stage) -> None:
    draw_first_stage(act, stage)
    if stage.takes_absences and stage.attendances.exists():
        mend_draw(act, stage)


def _close(act: Act, stage: Stage, draw_lots: bool) -> None:
    if stage.closed_at:
        return
    table = standings(stage)
    if not draw_lots and (ties := ties_at_cut(table)):
        numbers = [row.team.number for row in ties[0]]
        raise Conflict(
            "tie_at_cut",
            f"{name_numbers(numbers).capitalize()} are level at the cut. Settle the tie, or draw lots.",
            entries=numbers,
        )
    close_in_order(stage, [row.team for row in table.rows])
    stage.closed_at = act.now
    stage.ties_at_close = [[row.team.number for row in tie] for tie in level_groups(table, [LOT])]
    stage.gone_at_close = stage.entrants.filter(entry__withdrawn_in__isnull=False, has_played_out=False).count()
    stage.save(update_fields=["closed_at", "ties_at_close", "gone_at_close"])


def _nothing_to_do(tournament: Tournament, stage: Stage | None) -> Conflict:
    if out := matches_out(tournament, stage):
        playing, owed = ([match for match in out if match.is_owed is is_owed] for is_owed in (False, True))
        words = [f"Still to finish: {name_matches(playing)}."] * bool(playing) + [name_owed(owed)] * bool(owed)
        return Conflict("tables_out", " ".join(words), matches=[str(match.pk) for match in out])
    if tournament.status == TournamentStatus.FINISHED:
        return Conflict("finished", "The tournament is over, so there is no next step.")
    return Conflict("no_step", "That step has already been taken, or its turn has not come.")
