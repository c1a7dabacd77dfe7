"""Keeping the hall together: the clock, the lunch pause and announcements."""

from django.db.models import F

from tournaments.actions.acting import Act, acting
from tournaments.actions.settling import settle
from tournaments.actors import Actor
from tournaments.formats.wording import counted
from tournaments.models import AT_TABLE, Match, Tournament
from tournaments.queries.matches import name_match
from tournaments.refusals import Conflict

MOST_EXTRA_MINUTES = 120


def pause_clocks(tournament: Tournament, actor: Actor, *, paused: bool) -> None:
    with acting(tournament.pk, actor) as act:
        since = act.tournament.clock_paused_at
        if paused == (since is not None):
            return
        live = list(act.tournament.matches.filter(status__in=AT_TABLE))
        for match in live:
            match.version = act.revision
            if since and match.called_at:
                match.extra_seconds += round((act.now - max(since, match.called_at)).total_seconds())
        Match.objects.bulk_update(live, ["extra_seconds", "version"])
        _set(act, clock_paused_at=act.now if paused else None)
        act.record("clock", "Paused the clock" if paused else "Restarted the clock")


def add_time(tournament: Tournament, minutes: int, actor: Actor, *, match: Match | None = None) -> None:
    """For every table in play, or for one. Minutes below zero take time back."""
    with acting(tournament.pk, actor) as act:
        timed = act.tournament.matches.filter(status__in=AT_TABLE, stage__clock__isnull=False)
        timed = timed.filter(pk=match.pk) if match else timed
        if not timed.update(extra_seconds=F("extra_seconds") + 60 * minutes, version=act.revision):
            raise Conflict("no_clock", f"No clock is running{' for that match' if match else ''}.")
        amount = counted(abs(minutes), "minute")
        where = name_match(match) if match else "every table"
        summary = f"Gave {where} {amount} more" if minutes > 0 else f"Took {amount} from {where}"
        act.record("clock", summary, match_id=match.pk if match else None)


def pause_calling(tournament: Tournament, actor: Actor, *, paused: bool) -> None:
    """Matches at their tables play on, and no other is called until the pause ends."""
    with acting(tournament.pk, actor) as act:
        if paused == act.tournament.is_calling_paused:
            return
        _set(act, is_calling_paused=paused)
        settle(act)
        act.record("calling", "Paused calling matches" if paused else "Resumed calling matches")


def announce(tournament: Tournament, text: str, actor: Actor) -> None:
    """Shown on the projector, the public pages and every phone. No text takes it down."""
    with acting(tournament.pk, actor) as act:
        if text != act.tournament.announcement:
            _set(act, announcement=text)
            act.record("announce", f"Announced “{text}”" if text else "Took down the announcement")


def _set(act: Act, **fields: object) -> None:
    for name, value in fields.items():
        setattr(act.tournament, name, value)
    act.tournament.save(update_fields=list(fields))
