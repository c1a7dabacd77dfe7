"""Slips of paper, sent as the page for entering scores sends them."""

from datetime import timedelta

from django.db.models import F

from tests.support.pages import desk_url
from tournaments.models import Match, Tournament


def type_slip(desk, event, which, a, b, *, route="slip", query="", **remedy):
    url = desk_url(route, event)
    found = desk.get(f"{url}?table={which}&{query}").json()
    return desk.post(f"{url}?{query}", {"table": which, "a": a, "b": b, **found.get("shown", {}), **remedy}).json()


def let_minutes_pass(minutes):
    ago = timedelta(minutes=minutes)
    Match.objects.update(called_at=F("called_at") - ago, finished_at=F("finished_at") - ago, version=F("version") + 1)
    Tournament.objects.update(revision=F("revision") + 1)
