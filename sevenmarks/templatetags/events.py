"""Words about an event that the desk and the hall both use."""

from collections.abc import Mapping

from django import template
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString

from scoring.notation import read_rules
from scoring.ranking import LOT
from scoring.sides import BySide
from scoring.wording import describe_credits, describe_game, describe_rules, name_tiebreak
from sevenmarks.showing import results
from sevenmarks.showing.leagues import say_due
from sevenmarks.showing.read_back import read_sheet
from sevenmarks.showing.timetable import describe_clock, next_up, say_when, when_and_where
from tournaments.formats.wording import mid_sentence
from tournaments.models import Change, Stage
from tournaments.queries.between_results import lasting_clock

register = template.Library()
register.filter(say_due)
register.filter(read_sheet)
register.filter("round_clock", lasting_clock)
register.filter(mid_sentence)
register.filter(next_up)
register.filter(say_when)
register.filter(describe_clock)
register.filter(when_and_where)
register.filter("game", describe_game)
register.filter(results.dash)
register.filter(results.how_won)
register.filter(results.name_byes)
register.filter(results.result)
register.filter(results.result_of_version)
register.filter(results.result_on_tile)
register.filter(results.result_or_called)
register.filter(results.result_while_out)
register.filter(results.score_lines)


@register.filter
def item(mapping: Mapping[object, object], key: object) -> object:
    return mapping.get(key)


@register.filter
def minutes_and_seconds(seconds: int) -> str:
    return "{}:{:02}".format(*divmod(max(0, seconds), 60))


@register.filter
def tiebreaks(stage: Stage) -> str:
    return ", then ".join(name_tiebreak(name, stage.rules) for name in dict.fromkeys([*stage.tiebreaks, LOT]))


@register.filter
def credits(stage: Stage) -> str:
    least = stage.settings.least_games
    return describe_credits(stage.crediting, stage.rules) + f" A prize takes at least {least} games." * bool(least)


@register.filter
def what_it_was(change: Change) -> str:
    match change.kind, change.before:
        case _, {"score": {"a": a, "b": b}}:
            return results.dash(BySide(a, b))
        case "edit-entry", {"name": name, "players": players}:
            return f"{name} ({' and '.join(players)})"
        case "fix-table", {"table": int(table)}:
            return f"Table {table}"
        case "settings", dict(settings):
            return "; ".join(_setting(name, value) for name, value in settings.items())
    return ""


def _setting(name: str, value: object) -> str:
    if name == "rules":
        return " ".join(describe_rules(read_rules(value)))
    if isinstance(value, bool):
        return "on" if value else "off"
    return str(value or "not set")


@register.simple_tag(takes_context=True)
def tab(context: template.RequestContext, label: str, route: str, *others: str) -> SafeString:
    """A link to one of the event's pages, marked as current there and on the `others` routes."""
    match = context.request.resolver_match
    assert match
    is_current = match.view_name in (route, *others)
    href = reverse(route, args=[match.kwargs["slug"]])
    return format_html('<a href="{}"{}>{}</a>', href, SafeString(' aria-current="page"' * is_current), label)
