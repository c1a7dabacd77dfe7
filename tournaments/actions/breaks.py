"""Pauses in calling matches: the director's own, and those that are planned, which begin and end by themselves."""

from datetime import datetime, timedelta

from django.db.models import Q
from django.utils import timezone

from tournaments.actions.acting import Act, acting
from tournaments.actions.pace import set_clocks, set_on_event
from tournaments.actions.settling import settle
from tournaments.actors import Actor
from tournaments.models import Break, BreakState, Tournament
from tournaments.refusals import BadInput, Conflict

MOST_BREAKS = 20
LONGEST_BREAK = timedelta(days=14)
THE_PLAN = Actor(label="The plan of the day")


def pause_calling(tournament: Tournament, actor: Actor, *, paused: bool) -> None:
    """Matches at their tables play on, and no other is called until the pause ends. That ends a planned break too."""
    with acting(tournament.pk, actor) as act:
        if paused == act.tournament.is_calling_paused:
            return
        end_break(act)
        set_on_event(act, is_calling_paused=paused)
        settle(act)
        act.record("calling", "Paused calling matches" if paused else "Resumed calling matches")


def plan_break(tournament: Tournament, name: str, starts_at: datetime, ends_at: datetime, actor: Actor) -> None:
    with acting(tournament.pk, actor) as act:
        to_come = act.tournament.breaks.exclude(state=BreakState.OVER)
        if to_come.filter(name=name, starts_at=starts_at, ends_at=ends_at).exists():
            return
        if ends_at <= starts_at:
            raise BadInput("bad_break", "A break must end after it starts.")
        if ends_at <= act.now:
            raise BadInput("bad_break", "That break would already be over. Check its day.")
        if ends_at - starts_at > LONGEST_BREAK:
            raise BadInput("bad_break", f"A break can last {LONGEST_BREAK.days} days at most. Check its days.")
        if other := to_come.filter(starts_at__lt=ends_at, ends_at__gt=starts_at).first():
            raise Conflict("breaks_overlap", f"That overlaps “{other.name}”. Remove that one first.")
        if to_come.count() >= MOST_BREAKS:
            raise Conflict("too_many_breaks", f"An event can have {MOST_BREAKS} breaks planned at most.")
        Break.objects.create(tournament=act.tournament, name=name, starts_at=starts_at, ends_at=ends_at)
        _follow_the_plan(act)
        act.record("break", f"Planned a break: {name}")


def remove_break(tournament: Tournament, break_id: int, actor: Actor) -> None:
    """One that is under way ends now."""
    with acting(tournament.pk, actor) as act:
        if planned := act.tournament.breaks.exclude(state=BreakState.OVER).filter(pk=break_id).first():
            if planned.state == BreakState.UNDER_WAY:
                end_break(act)
                settle(act)
            planned.delete()
            act.record("break", f"Removed a break: {planned.name}")


def keep_breaks() -> None:
    """For every event. A break that began and ended while the server was off is made up for."""
    for tournament_id in set(Break.objects.filter(_is_due(timezone.now())).values_list("tournament", flat=True)):
        with acting(tournament_id, THE_PLAN) as act:
            if done := _follow_the_plan(act):
                act.record("break", "; ".join(done))


def end_break(act: Act, moment: datetime | None = None) -> None:
    """Whichever is under way. Settle afterwards."""
    for taken in act.tournament.breaks.filter(state=BreakState.UNDER_WAY):
        if taken.stops_play:
            set_clocks(act, moment or act.now, paused=False)
        set_on_event(act, is_calling_paused=False)
        taken.state = BreakState.OVER
        taken.save(update_fields=["state"])


def _is_due(now: datetime) -> Q:
    return Q(state=BreakState.PLANNED, starts_at__lte=now) | Q(state=BreakState.UNDER_WAY, ends_at__lte=now)


def _follow_the_plan(act: Act) -> list[str]:
    done = []
    while due := act.tournament.breaks.filter(_is_due(act.now)).first():
        if due.state == BreakState.UNDER_WAY:
            end_break(act, due.ends_at)
            done.append(f"{due.name} ended")
            continue
        if due.stops_play:
            set_clocks(act, due.starts_at, paused=True)
        set_on_event(act, is_calling_paused=True)
        due.state = BreakState.UNDER_WAY
        due.save(update_fields=["state"])
        done.append(f"{due.name} began")
    settle(act)
    return done
