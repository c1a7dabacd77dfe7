"""Changing how a stage is played while it is being played. Matches that have begun keep the rules that they had."""

from random import Random

from django.db.models import Q

from scoring.notation.rules import write_rules
from scoring.rules import Rules
from tournaments.actions.acting import Act
from tournaments.actions.draws import store_matches
from tournaments.actions.rearranging import forget_rearrangements
from tournaments.actions.settling import settle
from tournaments.formats.redraw import rounds_to_follow
from tournaments.models import IS_OWED, OVER, Flag, Match, Round, Sheet, Stage
from tournaments.queries.matches import name_matches
from tournaments.queries.schedules import schedule_of
from tournaments.queries.underway import in_first_game, may_be_in_play
from tournaments.refusals import Conflict


def change_rules(act: Act, stage: Stage, rules: Rules, *, from_now_on: bool = False) -> None:
    """Until a game is known to have been played they change for every match, unless that is only `from_now_on`.

    Changing them back leaves no trace.
    """
    old, new = write_rules(stage.agreed_rules), write_rules(rules)
    if old == new:
        return
    sent = Sheet.objects.filter(match__stage=stage)
    is_scored_alike = rules.scoring == stage.rules.scoring
    if sent.exists() and not is_scored_alike:
        raise Conflict("play_begun", f"{stage.name} has a score, so it cannot change to {rules.scoring}.")
    if is_scored_alike and (from_now_on or sent.exists() or stage.matches.filter(IS_OWED).exists()):
        if old not in stage.earlier_rules:
            stage.earlier_rules = [*stage.earlier_rules, old]
        is_settled = Q(progress__in=OVER, round__started_at__isnull=False)
        begun = stage.matches.filter(Q(pk__in=sent.values("match")) | is_settled | may_be_in_play(act.now))
        Match.objects.filter(pk__in=begun, kept_rules=None).update(kept_rules=stage.earlier_rules.index(old))
        if new in stage.earlier_rules:
            stage.matches.filter(kept_rules=stage.earlier_rules.index(new)).update(kept_rules=None)
    else:
        stage.matches.update(kept_rules=None)
    stage.house_rules = new
    stage.save(update_fields=["house_rules", "earlier_rules"])
    stage.matches.update(version=act.revision)


def fit_series(stage: Stage, *, called_too: bool = False) -> None:
    """Give each match that has not begun the length that the plan now says.

    Only the director knows how far a table on paper has got, and may have it reach those `called_too`.
    """
    unbegun = stage.matches.filter(in_first_game(stage) if called_too else Q(called_at=None))
    if stage.is_bracket:
        for planned in stage.form.plan(range(max(2, stage.lines)), stage.settings, Random()):
            numbers = [match.number for match in planned.matches]
            unbegun.filter(number__in=numbers).update(best_of=planned.matches[0].best_of)
        return
    rounds, schedule = list(stage.rounds.all()), schedule_of(stage) if stage.is_knockout else None
    for each in rounds:
        to_follow = rounds_to_follow(schedule, each.number) if schedule else len(rounds) - each.number
        unbegun.filter(round=each).update(best_of=stage.settings.series_length(each.number, to_follow))


def fit_last_match(act: Act, stage: Stage) -> None:
    """Add or remove a bracket's match for third place, or its second final, as its options now say."""
    if stage.closed_at or stage.ended_at:
        raise Conflict("stage_closed", f"{stage.name} is over, so its matches can no longer change.")
    if not stage.matches.exists():
        return
    plan = stage.form.plan(range(stage.lines), stage.settings, Random())
    last = plan[-1].matches[-1]
    forget_rearrangements(act)
    spare = stage.matches.filter(number__gt=last.number)
    if begun := list(spare.filter(Q(sheets__isnull=False) | may_be_in_play(act.now)).distinct()):
        raise Conflict("play_begun", f"That match has begun, at {name_matches(begun)}. End the bracket early instead.")
    Flag.objects.filter(match__in=spare).delete()
    spare.delete()
    stage.rounds.filter(number__gt=len(plan)).delete()
    if not stage.matches.filter(number=last.number).exists():
        named = {"name": plan[-1].name, "section": plan[-1].section}
        store_matches(act, [(Round.objects.get_or_create(stage=stage, number=len(plan), defaults=named)[0], last)])
    settle(act, stage)
