"""Undoing a step that was taken by mistake, while nothing has been played."""

from django.db.models import QuerySet

from scoring.notation.fields import Json
from tournaments.actions.acting import Act, acting
from tournaments.actions.draws import draw_losers_brackets
from tournaments.actions.ending import play_on, refuse_if_played
from tournaments.actions.holding_over import as_history
from tournaments.actions.late_changes import mend_draw
from tournaments.actions.moving_on import move_back
from tournaments.actions.rearranging import forget_rearrangements
from tournaments.actions.redrawing import clear_matches
from tournaments.actions.resolving import resolve_stage
from tournaments.actions.rule_changes import fit_series
from tournaments.actions.seating import uncall
from tournaments.actions.settling import settle
from tournaments.actors import Actor
from tournaments.models import Flag, Game, Match, Round, Sheet, Stage, Tournament
from tournaments.queries.steps import StepKind
from tournaments.queries.steps_back import StepBack, steps_back, with_losers_brackets
from tournaments.refusals import Conflict


def take_back(tournament: Tournament, actor: Actor, *, stage: Stage | None = None, expected: str = "") -> None:
    """The latest step, or the latest of `stage`. `expected` makes a second press of a button harmless."""
    with acting(tournament.pk, actor) as act:
        steps = [step for step in steps_back(act.tournament, only=stage) if expected in ("", step.token)]
        if not steps:
            raise Conflict("no_step", "There is no such step to take back. It may have been taken back already.")
        step = steps[-1]
        refuse_if_played(step.matches)
        removed = None
        forget_rearrangements(act)
        if step.kind is StepKind.START:
            _unstart(act, step)
        elif step.kind is StepKind.END:
            for each in step.ended:
                play_on(act, each)
        else:
            removed = _sheets_for_history(step.matches)
            _undraw(step)
        settle(act)
        act.record("take-back", f"Took back {step.what}", before=removed)


def _unstart(act: Act, step: StepBack) -> None:
    for match in step.matches.exclude(called_at=None):
        uncall(act, match)
    step.matches.update(version=act.revision)
    step.matches.filter(sheets=None).update(kept_rules=None)
    fit_series(step.stage)
    rounds = step.stage.rounds.filter(pk=step.round.pk) if step.round else step.stage.rounds.all()
    rounds.update(started_at=None)
    Round.objects.filter(stage__in=step.stage.losers_brackets).update(started_at=None)
    _bring_presences_forward(step.stage)
    if step.round and step.round.was_moved_on_to:
        move_back(act, step.round)
    if not step.stage.rounds.exclude(started_at=None).exists():
        step.stage.started_at, step.stage.extra_seconds = None, 0
        step.stage.save(update_fields=["started_at", "extra_seconds"])
        draw_losers_brackets(act, step.stage)
    if step.round and step.round.is_drawn_as_it_starts:
        clear_matches(act, step.matches)
    if step.stage.is_bracket:
        resolve_stage(act, step.stage)
    else:
        mend_draw(act, step.stage)


def _bring_presences_forward(stage: Stage) -> None:
    """Whoever came or left during the round that is taken back has now done so before it."""
    next_round = stage.rounds.exclude(started_at=None).count() + 1
    for later in stage.attendances.filter(from_round__gt=next_round):
        stage.attendances.update_or_create(
            entry_id=later.entry_id, from_round=next_round, defaults={"presence": later.presence}
        )
        later.delete()


def _undraw(step: StepBack) -> None:
    _remove(step.matches)
    for stage in with_losers_brackets(step.undrawn):
        stage.rounds.all().delete()
        stage.entrants.all().delete()
        Stage.objects.filter(pk=stage.pk).update(
            drawn_at=None,
            started_at=None,
            ended_at=None,
            extra_seconds=0,
            keeps_first_ranking=False,
            splitting=[],
            split_basis={},
        )
    if step.kind is StepKind.CUT and not step.stage.feeds.exclude(drawn_at=None).exists():
        step.stage.entrants.update(closing_rank=None, has_played_out=False)
        Stage.objects.filter(pk=step.stage.pk).update(
            closed_at=None, declined_order="", ties_at_close=[], gone_at_close=None
        )


def _remove(matches: QuerySet[Match]) -> None:
    Flag.objects.filter(match__in=matches).delete()
    Game.objects.filter(match__in=matches).delete()
    Sheet.objects.filter(match__in=matches).delete()
    matches.delete()


def _sheets_for_history(matches: QuerySet[Match]) -> Json | None:
    """Sheets go when their matches do, so the line of history keeps what they said."""
    said = list(map(as_history, Sheet.objects.filter(match__in=matches)))
    return {"sheets": said} if said else None
