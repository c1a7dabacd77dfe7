"""A league's dates, in words and as a calendar."""

from collections.abc import Sequence
from datetime import timedelta

from django.utils import dateformat, timezone

from tournaments.formats.wording import mid_sentence
from tournaments.models import Tournament
from tournaments.queries.matches import MatchView


def say_due(match: MatchView) -> str:
    if not (due := match.round.due_on):
        return ""
    left, day = (due - timezone.localdate()).days, dateformat.format(due, "D, M j")
    if left < 0:
        return f"Overdue since {day}"
    return f"{'Play now, by' if left < (match.stage.settings.days_a_round or 0) else 'By'} {day}"


def calendar_of(tournament: Tournament, matches: Sequence[MatchView]) -> bytes:
    """Each match on its last day, under an id that lets a second import update it. No key is in it."""
    from icalendar import Calendar, Event

    calendar = Calendar(version="2.0", prodid="-//Seven Marks//EN")
    calendar.add("x-wr-calname", tournament.name)
    for match in matches:
        if (due := match.round.due_on) and not (match.is_walkover or match.is_called_off):
            event = Event(uid=f"{match.id}@seven-marks")
            event.add("summary", f"42 due: {match.sides.a.name} v {match.sides.b.name}")
            event.add("description", f"{tournament.name}, {mid_sentence(match.name)}. This is the last day to play it.")
            for name, value in (("dtstart", due), ("dtend", due + timedelta(days=1)), ("dtstamp", timezone.now())):
                event.add(name, value)
            calendar.add_component(event)
    return bytes(calendar.to_ical())
