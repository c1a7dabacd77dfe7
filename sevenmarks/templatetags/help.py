"""Which part of the manual explains each page of the desk."""

from django import template
from django.http import HttpRequest
from django.urls import reverse

register = template.Library()

EXPLAINS = {
    "directing#the-floor": "floor calls",
    "directing#running-early-or-late": "timetable",
    "directing#paper-scores": "scores checking cards card",
    "directing#putting-things-right": "match game games history team hat delete",
    "directing#standings-and-the-cut": "standings cut ties reseed",
    "directing#helpers": "helpers",
    "directing#checklist-for-the-day": "checklist",
    "entries#at-the-door": "door door-team teams enter",
    "entries#signing-up-ahead": "sign-ups",
    "entries#from-a-file-or-the-clipboard": "upload",
    "entries#the-roster": "roster roster-player roster-duplicates roster-differences roster-compare",
    "entries#spreadsheets": "spreadsheets",
    "formats#presets": "new again",
    "formats#recipes": "plan",
    "formats#partners": "partners",
    "clubs#a-club-night": "tonight",
    "clubs#ratings": "ratings",
    "house-rules#": "rules part-rules",
    "money#": "money terms account cash-items",
    "phones#": "phones",
    "printing#": "printing",
    "printing#sharing-the-results": "share",
    "backups#a-standby-laptop": "standby",
    "backups#": "backups open",
    "statistics#seasons": "seasons",
    "hosting#accounts": "host",
}
PLACES = {route: place for place, routes in EXPLAINS.items() for route in routes.split()}


@register.filter
def help_address(request: HttpRequest) -> str:
    """A route in a namespace, such as printing's, goes by that."""
    route = request.resolver_match.view_name.split(":")[1:2] if request.resolver_match else []
    page, _, heading = PLACES.get("".join(route), "directing#the-day-step-by-step").partition("#")
    return reverse("hall:manual", args=[page]) + (heading and f"#{heading}")
