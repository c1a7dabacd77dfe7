"""Ending a stage before it has been played out, and taking that back."""

from typing import cast

from django.db.models import Q, QuerySet

from tournaments.actions.acting import Act, acting
from tournaments.actions.calling import sit_down_again
from tournaments.actions.forfeiting import forfeit_for_leavers
from tournaments.actions.games import accept_finished_games, lower_flags, update_match
from tournaments.actions.late_changes import mend_draw
from tournaments.actions.rearranging import forget_rearrangements
from tournaments.actions.resolving import Later, resolve_stage
from tournaments.actions.settling import settle
from tournaments.actors import Actor
from tournaments.formats.wording import counted, listed
from tournaments.models import OVER, Flag, FlagKind, Location, Match, Progress, Stage, Tournament
from tournaments.models.matches import IS_OWED
from tournaments.queries.matches import name_matches
from tournaments.queries.steps import stages_to_end
from tournaments.queries.steps_back import with_play
from tournaments.refusals import Conflict


def end_early(tournament: Tournament, actor: Actor, *, stage: Stage | None = None, reason: str = "") -> None:
    """Every stage in play, or only `stage`. Scores that are owed are still waited for, unless it is ended again."""
    with acting(tournament.pk, actor) as act:
        stages = [each for each in stages_to_end(act.tournament) if stage in (None, each)]
        if not stages:
            raise Conflict("no_step", "Nothing is in play, so there is nothing to end.")
        forget_rearrangements(act)
        for each in stages:
            _accept_finished_games(act, each)
        called_off = sum(_end(act, each) for each in stages)
        settle(act, *(each for each in stages if each.is_knockout))
        names, matches = listed([each.lower_name for each in stages]), counted(called_off, "match", "matches")
        act.record("finish", f"Ended {names} early, with {matches} not played", reason=reason)


def _accept_finished_games(act: Act, stage: Stage) -> None:
    for match in stage.matches.exclude(progress__in=OVER).exclude(games=None):
        if accept_finished_games(match):
            update_match(act, match)
    if stage.is_knockout:
        resolve_stage(act, stage)


def _end(act: Act, stage: Stage) -> int:
    unfinished = stage.matches.exclude(progress__in=OVER)
    unplayed = list(unfinished if stage.ended_at else unfinished.exclude(IS_OWED))
    off = Q(pk__in=[match.pk for match in unplayed])
    if not stage.is_knockout:
        # A bye in a round that nobody has played would be a free win.
        begun = stage.matches.filter(IS_OWED | Q(progress__in=OVER), called_at__isnull=False).exclude(off)
        unplayed_rounds = Q(round__in={match.round_id for match in unplayed}) | Q(round__started_at=None)
        off |= unplayed_rounds & ~Q(round__in=set(begun.values_list("round", flat=True)))
    stage.ended_at = stage.ended_at or act.now
    stage.save(update_fields=["ended_at"])
    stage.matches.filter(off).update(
        location=Location.LEFT, progress=Progress.CALLED_OFF, winner="", version=act.revision
    )
    stage.rounds.filter(started_at=None).update(started_at=stage.ended_at)
    for match in stage.matches.filter(progress=Progress.CALLED_OFF).exclude(games=None):
        update_match(act, match)
    lower_flags(act, Flag.objects.filter(match__in=unplayed).exclude(kind=FlagKind.HELD))
    return len(unplayed)


def play_on(act: Act, stage: Stage) -> None:
    """Matches that were under way are back at their tables, with their hands and their disputes."""
    Flag.objects.filter(match__stage=stage, match__progress=Progress.CALLED_OFF, lowered_at=stage.ended_at).update(
        lowered_at=None
    )
    stage.rounds.filter(started_at=stage.ended_at).update(started_at=None)
    stage.ended_at = None
    stage.save(update_fields=["ended_at"])
    stage.entrants.update(has_played_out=False)
    called_off = stage.matches.filter(progress=Progress.CALLED_OFF)
    called_off.filter(called_at=None).update(
        location=Location.WAITING, progress=Progress.UNSCORED, version=act.revision
    )
    for match in called_off.all():
        update_match(act, match)
        if not match.is_owed:
            sit_down_again(act, match)
            forfeit_for_leavers(act, match)
    if stage.is_knockout:
        _resolve_again(act, stage)
    else:
        mend_draw(act, stage)


def _resolve_again(act: Act, stage: Stage) -> None:
    """Its end may have called matches in the bracket for its losers, which go back too unless they have a score."""
    try:
        resolve_stage(act, stage)
    except Conflict as conflict:
        refuse_if_played(Match.objects.filter(pk__in=cast(list[str], conflict.facts["matches"])))
        resolve_stage(act, stage, Later.REPLAY)


def refuse_if_played(matches: QuerySet[Match]) -> None:
    """Before a step is taken back."""
    if played := list(with_play(matches)):
        detail = f"That cannot be taken back: there is already a score for {name_matches(played)}."
        raise Conflict("play_begun", detail, matches=[str(match.pk) for match in played])
