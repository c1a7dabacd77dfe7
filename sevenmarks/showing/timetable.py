"""When things happen, in words."""

from datetime import datetime
from zoneinfo import ZoneInfo

from django.core.cache import cache
from django.utils import dateformat, timezone

from scoring.wording import describe_time_called
from tournaments.models import BreakState, Stage, Tournament, TournamentStatus
from tournaments.queries.forecast import breaks_to_come, next_round


def say_when(moment: datetime, since: datetime | None = None) -> str:
    """“1:15 p.m.”, with the day if it is another than that of `since`."""
    local, today = timezone.localtime(moment), timezone.localtime(since).date()
    days = abs((local.date() - today).days)
    return dateformat.format(local, "g:i a" if not days else "l, g:i a" if days < 7 else "F j, g:i a")


def describe_clock(stage: Stage) -> str:
    if not stage.minutes_on_the_clock:
        return ""
    what = "games have" if stage.clock else "has one clock of"
    return f"{stage.name} {what} {stage.minutes_on_the_clock} minutes. {describe_time_called(stage.rules)}"


def when_and_where(tournament: Tournament) -> str:
    start = tournament.starts_at and tournament.starts_at.astimezone(ZoneInfo(tournament.time_zone))
    when = dateformat.format(start, "l, F j, Y, g:i a") if start else ""
    return " · ".join(filter(None, (when, tournament.venue)))


def next_up(tournament: Tournament) -> str:
    """For every phone and public page. Only the desk's own actions, and a round's last result, change it."""
    if tournament.status != TournamentStatus.PLAYING:
        return ""
    key, version = f"next-up/{tournament.uuid}", (tournament.notice_version, tournament.replaced_in)
    known, words = cache.get(key, (None, ""))
    if known != version:
        with timezone.override(tournament.time_zone):
            words = _next_up(tournament)
        cache.set(key, (version, words))
    return str(words)


def _next_up(tournament: Tournament) -> str:
    breaks, sentences = breaks_to_come(tournament), []
    due = next_round(tournament, breaks)
    for each in breaks[:1]:
        until = f"until {say_when(each.ends_at, each.starts_at)}"
        if each.state == BreakState.UNDER_WAY:
            sentences.append(f"{each.name} {until}")
        elif not due or each.starts_at <= due.starts_at:
            sentences.append(f"{each.name} from {say_when(each.starts_at)} {until}")
    if due:
        sentences.append(f"{due.round.name} should start at about {say_when(due.starts_at)}")
    return " · ".join(sentences)
