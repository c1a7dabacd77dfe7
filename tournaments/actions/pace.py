"""Keeping the hall together: the clock and announcements."""

from datetime import datetime

from django.db.models import F

from tournaments.actions.acting import Act, acting
from tournaments.actions.rows import update_rows
from tournaments.actors import Actor
from tournaments.formats.wording import counted
from tournaments.models import Location, Match, Tournament
from tournaments.queries.clocks import HAS_A_CLOCK
from tournaments.queries.matches import name_match
from tournaments.refusals import Conflict

MOST_EXTRA_MINUTES = 120


def pause_clocks(tournament: Tournament, actor: Actor, *, paused: bool) -> None:
    with acting(tournament.pk, actor) as act:
        if paused == (act.tournament.clock_paused_at is not None):
            return
        set_clocks(act, act.now, paused=paused)
        act.record("clock", "Paused the clock" if paused else "Restarted the clock")


def set_clocks(act: Act, moment: datetime, *, paused: bool) -> None:
    since = act.tournament.clock_paused_at
    if paused == (since is not None):
        return

    def stood_still(started_at: datetime | None) -> int:
        return max(0, round((moment - max(since, started_at)).total_seconds())) if since and started_at else 0

    live = list(act.tournament.matches.filter(location=Location.TABLE))
    for match in live:
        match.paused_seconds, match.version = match.paused_seconds + stood_still(match.called_at), act.revision
    update_rows(live, ["paused_seconds", "version"])
    for stage in act.tournament.stages.filter(options__has_key="part_clock", closed_at=None):
        stage.extra_seconds += stood_still(stage.started_at)
        stage.save(update_fields=["extra_seconds"])
    set_on_event(act, clock_paused_at=moment if paused else None)


def add_time(tournament: Tournament, minutes: int, actor: Actor, *, match: Match | None = None) -> None:
    """For every table in play, or for one. Minutes below zero take time back."""
    with acting(tournament.pk, actor) as act:
        timed = act.tournament.matches.filter(HAS_A_CLOCK, location=Location.TABLE)
        timed, added = timed.filter(pk=match.pk) if match else timed, F("extra_seconds") + 60 * minutes
        (timed if match else timed.exclude(stage__clock=None)).update(extra_seconds=added)
        if not match:
            act.tournament.stages.filter(pk__in=timed.values("stage"), clock=None).update(extra_seconds=added)
        if not timed.update(version=act.revision):
            raise Conflict("no_clock", f"No clock is running{' for that match' if match else ''}.")
        amount = counted(abs(minutes), "minute")
        where = name_match(match) if match else "every table"
        summary = f"Gave {where} {amount} more" if minutes > 0 else f"Took {amount} from {where}"
        act.record("clock", summary, match_id=match.pk if match else None)


def announce(tournament: Tournament, text: str, actor: Actor) -> None:
    """Shown on the projector, the public pages and every phone. No text takes it down."""
    with acting(tournament.pk, actor) as act:
        if text != act.tournament.announcement:
            set_on_event(act, announcement=text)
            act.record("announce", f"Announced “{text}”" if text else "Took down the announcement")


def set_on_event(act: Act, **fields: object) -> None:
    for name, value in fields.items():
        setattr(act.tournament, name, value)
    act.tournament.save(update_fields=list(fields))
