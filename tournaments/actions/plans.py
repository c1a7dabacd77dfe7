"""Changing the plan of an event, before play or during it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from scoring.notation import read_rules, write_rules
from scoring.notation.ranking import write_credits
from tournaments.actions.acting import Act, acting
from tournaments.actions.draws import draw_losers_brackets
from tournaments.actions.late_changes import mend_draw
from tournaments.actions.rearranging import rearranging
from tournaments.actions.redrawing import clear_matches
from tournaments.actions.rule_changes import change_rules, fit_last_match, fit_series
from tournaments.actions.settling import settle
from tournaments.actions.tables import fit_tables
from tournaments.actors import Actor
from tournaments.formats.planning import chance, round_name
from tournaments.formats.ranks import write_ranks
from tournaments.formats.sizing import SizedStage, check_size, resize_cut
from tournaments.formats.stages import MOST_ROUNDS, StagePlan, read_stages, write_options, write_stage
from tournaments.models import Round, Sheet, Stage, Tournament
from tournaments.queries.plans import has_room_for_a_round, plans_of, sized_for, with_another_round
from tournaments.refusals import Conflict

LAST_MATCHES = {"third_place": "match for third place", "second_final": "second final"}


def change_plan(tournament: Tournament, plans: Sequence[StagePlan], actor: Actor, *, called_too: bool = False) -> None:
    """Stages are matched by key. One that is not drawn can change freely.

    One that is drawn can change its name, clocks, tables, ranking, rounds and last match, and the length and rules of
    matches that have not begun. With `called_too`, a new length also reaches those still in their first game.
    """
    with acting(tournament.pk, actor) as act:
        _change(act, plans, "Changed the plan", called_too=called_too)


def change_cut(stage: Stage, size: int, actor: Actor) -> None:
    """How many go on to `stage`. It can change until the cut is made."""
    with acting(stage.tournament_id, actor) as act:
        sized = sized_for(act.tournament, plans_of(list(act.tournament.stages.all())))
        if stage.key not in [each.plan.key for each in sized]:
            raise Conflict("plan_changed", f"{stage.name} is no longer in the plan.")
        plans = read_stages(list(map(write_stage, resize_cut(sized, stage.key, size))), stage.rules)
        _change(act, plans, f"Changed the cut: {size} go on to the {stage.lower_name}")


def shorten(stage: Stage, actor: Actor, *, target: int | None = None, without: str = "") -> None:
    """Play to another `target` from now on, or do `without` the option "third_place" or "second_final"."""
    with acting(stage.tournament_id, actor) as act:

        def shorter(plan: StagePlan) -> StagePlan:
            rules = read_rules({"target": target}, over=plan.rules) if target else plan.rules
            dropped: dict[str, Any] = {without: False} if without else {}
            return replace(plan, rules=rules, options=replace(plan.options, **dropped))

        plans = [shorter(it) if it.key == stage.key else it for it in plans_of(list(act.tournament.stages.all()))]
        what = f"games to {target} from now on" if target else f"no {LAST_MATCHES[without]}"
        _change(act, plans, f"Changed {stage.lower_name}: {what}", from_now_on=True)


def add_round(tournament: Tournament, actor: Actor, *, stage: Stage | None = None, after: int | None = None) -> None:
    """To the stage in play, also once its last round has ended. `after` makes a second press of a button harmless."""
    with acting(tournament.pk, actor) as act:
        stages = list(act.tournament.stages.all())
        drawn = [each for each in stages if each.drawn_at and not each.closed_at and stage in (None, each)]
        if not (longer := next((each for each in drawn if each.form.takes("rounds")), None)):
            raise Conflict(
                "no_rounds", "Only a random draw, Swiss rounds or a mixer in play can be given another round."
            )
        if longer.ended_at:
            raise Conflict("ended", f"{longer.name} was ended early. Take that back first.")
        rounds = longer.rounds.count() + 1
        if after not in (None, rounds - 1):
            return
        if rounds > MOST_ROUNDS:
            raise Conflict("no_rounds", f"{longer.name} has {MOST_ROUNDS} rounds, which is the most.")
        if not has_room_for_a_round(act.tournament, longer):
            raise Conflict("no_rounds", "Every team is already drawn against every other, so no round can be added.")
        _change(act, with_another_round(stages, longer), f"Added round {rounds} to {longer.lower_name}")


def store_stages(tournament: Tournament, plans: Sequence[StagePlan], seed: int) -> dict[str, Stage]:
    """A stage that is already there keeps its seed, and everything that has been drawn in it."""
    stored = {stage.key: stage for stage in tournament.stages.all()}
    for spare_position, stage in enumerate(stored.values(), start=len(stored) + len(plans)):
        Stage.objects.filter(pk=stage.pk).update(position=spare_position, source=None)
    stages: dict[str, Stage] = {}
    for position, plan in enumerate(plans):
        columns = {
            "position": position,
            "name": plan.name,
            "format": plan.format,
            "options": write_options(plan.options, plan.format),
            "house_rules": write_rules(plan.rules),
            "tiebreaks": list(plan.tiebreaks),
            "credits": write_credits(plan.credits),
            "clock": plan.clock,
            "source": stages.get(plan.source or ""),
            "ranks": write_ranks(plan.ranks),
        }
        fresh = {**columns, "seed": chance(seed, position).getrandbits(52)}
        stages[plan.key], _ = tournament.stages.update_or_create(key=plan.key, defaults=columns, create_defaults=fresh)
    tournament.stages.exclude(key__in=stages).delete()
    return stages


def _change(
    act: Act, plans: Sequence[StagePlan], summary: str, *, from_now_on: bool = False, called_too: bool = False
) -> None:
    tournament = act.tournament
    stored = list(tournament.stages.all())
    current = plans_of(stored)
    if list(plans) == current:
        if called_too and _fit_called_matches(act):
            act.record("plan", "Gave the matches that had been called the plan’s length")
        return
    if plans[0].form.rotates_partners != current[0].form.rotates_partners and (
        tournament.entries.exists() or tournament.singles.exists()
    ):
        entered = "Single players" if current[0].form.rotates_partners else "Teams"
        raise Conflict("wrong_players", f"{entered} have been entered, and that format does not take them.")
    before, after = ({each.plan.key: each for each in sized_for(tournament, both)} for both in (current, plans))
    drawn = [stage for stage in stored if stage.drawn_at]
    for stage in drawn:
        _check_drawn(stage, before[stage.key], after.get(stage.key))
    for each in after.values():
        check_size(each)
    for stage in drawn:
        change_rules(act, stage, after[stage.key].plan.rules, from_now_on=from_now_on)
    with rearranging(act):
        stages = store_stages(tournament, plans, seed=stored[0].seed)
        for stage in drawn:
            has_more_to_come = len(after[stage.key].outline) > len(before[stage.key].outline) or stage.has_cut
            if has_more_to_come and not stage.closed_at:
                stage.entrants.update(has_played_out=False)
            _follow_options(act, stages[stage.key], before[stage.key], after[stage.key])
            draw_losers_brackets(act, stages[stage.key])
        fit_tables(act)
        tournament.matches.update(version=act.revision)
        settle(act)
    if called_too:
        _fit_called_matches(act)
    for stage in drawn:
        was, now = before[stage.key].plan.options, after[stage.key].plan.options
        if now.level_games and stage.matches.filter(best_of__gt=1).exclude(called_at=None).exists():
            raise Conflict("play_begun", f"A series of {stage.lower_name} has begun, so every game needs a winner.")
        if stage.is_bracket and (was.third_place, was.second_final) != (now.third_place, now.second_final):
            fit_last_match(act, Stage.objects.get(pk=stage.pk))
    act.record("plan", summary, before=list(map(write_stage, current)), after=list(map(write_stage, plans)))


def _fit_called_matches(act: Act) -> bool:
    """Gives whether any match has a new length."""
    lengths = act.tournament.matches.values_list("pk", "best_of")
    before = set(lengths.all())
    for stage in act.tournament.stages.filter(drawn_at__isnull=False, closed_at=None):
        fit_series(stage, called_too=True)
    changed = [pk for pk, _ in before - set(lengths.all())]
    return bool(act.tournament.matches.filter(pk__in=changed).update(version=act.revision))


def _check_drawn(stage: Stage, before: SizedStage, after: SizedStage | None) -> None:
    def shape(sized: SizedStage) -> object:
        plan = sized.plan
        changeable = {"rounds": None, "best_of": (), "best_of_first": (), "tables": None, "level_games": False}
        changeable |= dict.fromkeys(("starts_on", "days_a_round", "least_games"))
        changeable |= {"third_place": False, "second_final": False} if stage.is_bracket else {}
        fixed = replace(plan.options, **changeable, part_clock=bool(plan.options.part_clock))  # type: ignore[arg-type]
        return plan.format, plan.source, sized.ranks, plan.is_for_losers, fixed

    if after is None or shape(after) != shape(before):
        step = "seeding" if stage.source_id and not stage.is_for_losers else "draw"
        raise Conflict("already_drawn", f"{stage.name} has been drawn. To change that much, take back its {step}.")
    if (
        not after.plan.options.level_games
        and Sheet.objects.filter(match__stage=stage, content__ended="clock").exists()
        and before.plan.options.level_games
    ):
        raise Conflict("play_begun", f"A game of {stage.lower_name} has ended on the clock, so level games must stay.")
    if after.plan.options.rounds != before.plan.options.rounds and (stage.closed_at or stage.ended_at):
        raise Conflict("stage_closed", f"{stage.name} has been closed, so its rounds can no longer change.")


def _follow_options(act: Act, stage: Stage, before: SizedStage, after: SizedStage) -> None:
    if not after.is_played or after.plan.options == before.plan.options:
        return
    if after.plan.options.rounds != before.plan.options.rounds:
        _set_rounds(act, stage, len(after.outline))
    fit_series(stage)


def _set_rounds(act: Act, stage: Stage, rounds: int) -> None:
    dropped = stage.rounds.filter(number__gt=rounds)
    if started := dropped.exclude(started_at=None).last():
        raise Conflict("play_begun", f"{started.name} has started, so {stage.lower_name} cannot end before it.")
    clear_matches(act, stage.matches.filter(round__in=dropped))
    if remembered := dropped.filter(matches__isnull=False).last():
        raise Conflict("play_begun", f"{remembered.name} has been sent a score, so it cannot be removed.")
    dropped.delete()
    added = range(stage.rounds.count() + 1, rounds + 1)
    started_at = stage.started_at if stage.starts_every_round else None
    if Round.objects.bulk_create(
        Round(stage=stage, number=at, name=round_name(at), started_at=started_at) for at in added
    ):
        mend_draw(act, stage)
