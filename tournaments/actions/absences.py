"""Teams that leave, and come back."""

from django.db.models import Q, QuerySet

from scoring.sides import Side
from tournaments.actions.acting import Act, acting
from tournaments.actions.forfeiting import finish_what_can_be, forfeit, lift_forfeits
from tournaments.actions.late_changes import join_first_stage, mend_draw
from tournaments.actions.rearranging import rearranging
from tournaments.actions.resolving import Later
from tournaments.actions.settling import settle
from tournaments.actors import Actor
from tournaments.models import OVER, Entrant, Entry, Round, Stage
from tournaments.queries.matches import matches_of_entry
from tournaments.queries.steps import KNOCKOUTS
from tournaments.queries.teams import name_in_full
from tournaments.refusals import Conflict


def withdraw(entry: Entry, actor: Actor, reason: str = "", *, disqualify: bool = False) -> None:
    """Its finished games stand, a match under way is forfeited, and nobody is left waiting for it."""
    with acting(entry.tournament_id, actor) as act:
        entry.refresh_from_db()
        if entry.is_disqualified or (entry.withdrawn_in and not disqualify):
            return
        with rearranging(act):
            under_way = finish_what_can_be(act, entry)
            if not entry.withdrawn_in:
                _stages_played_out(entry).update(has_played_out=True)
            if disqualify:
                entry.entrants.filter(stage__closed_at=None).update(has_played_out=False)
            entry.withdrawn_in, entry.is_disqualified = entry.withdrawn_in or act.revision, disqualify
            entry.save(update_fields=["withdrawn_in", "is_disqualified"])
            for slot in under_way:
                forfeit(act, slot.match, Side(slot.side))
            _follow_field(act, entry, later=None)
        did = "Disqualified" if disqualify else "Withdrew"
        act.record("withdraw", f"{did} {name_in_full(entry)}", reason=reason, entry=entry)


def reinstate(entry: Entry, actor: Actor, *, replay: bool = False) -> None:
    """With no play in between, everything is as it was before the team withdrew."""
    with acting(entry.tournament_id, actor) as act:
        entry.refresh_from_db()
        if not (left_in := entry.withdrawn_in):
            return
        _check_players_are_free(act, entry)
        with rearranging(act):
            entry.withdrawn_in, entry.is_disqualified = None, False
            entry.save(update_fields=["withdrawn_in", "is_disqualified"])
            act.is_reinstating = act.is_correction = True
            if was_drawn := entry.entrants.update(has_played_out=False):
                lift_forfeits(act, entry, left_in)
                _follow_field(act, entry, later=Later.REPLAY if replay else None)
        if not was_drawn:
            join_first_stage(act, [entry])
        act.record("reinstate", f"Reinstated {name_in_full(entry)}", entry=entry)


def _stages_played_out(entry: Entry) -> QuerySet[Entrant]:
    """Champions who go home are still champions, but a team that leaves before a cut gives up its place in it."""
    unfinished = matches_of_entry(entry.pk).exclude(progress__in=OVER).values("stage")
    unstarted = Round.objects.filter(stage__tournament=entry.tournament_id, started_at=None).values("stage")
    is_over = (
        (Q(stage__feeds=None) | Q(stage__format__in=KNOCKOUTS)) & ~Q(stage__in=unfinished) & ~Q(stage__in=unstarted)
    )
    return entry.entrants.filter(is_over | Q(stage__closed_at__isnull=False))


def _check_players_are_free(act: Act, entry: Entry) -> None:
    players = entry.members.values("player")
    elsewhere = act.tournament.entries.filter(withdrawn_in=None, members__player__in=players)
    if elsewhere.exists() or act.tournament.singles.filter(player__in=players).exists():
        raise Conflict(
            "players_taken", f"A player of {entry.shown_name} has another partner now, or is waiting for one."
        )


def _follow_field(act: Act, entry: Entry, later: Later | None) -> None:
    act.is_correction = True
    stages = list(Stage.objects.filter(entrants__entry=entry, closed_at=None))
    for stage in stages:
        if not stage.is_knockout:
            mend_draw(act, stage)
    settle(act, *(stage for stage in stages if stage.is_knockout), later=later)
