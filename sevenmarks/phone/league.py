"""A team's own page in a league. All of it is on the server, since a phone may forget everything between weeks."""

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from sevenmarks.showing.leagues import calendar_of
from tournaments.actions.leagues import choose_for_player
from tournaments.models import Entry
from tournaments.queries.leagues import shared_contacts
from tournaments.queries.matches import match_views, matches_of_entry
from tournaments.queries.phones import entry_with_key


def _entry(key: str) -> Entry:
    if (entry := entry_with_key(key)) is None:
        raise Http404
    return entry


@never_cache
def league(request: HttpRequest, key: str) -> HttpResponse:
    entry = _entry(key)
    members = list(entry.members.select_related("player"))
    if request.method == "POST":
        for member in (each for each in members if str(each.position) == request.POST.get("position")):
            choose_for_player(
                member, wants_reminders="reminders" in request.POST, shares_contact="contact" in request.POST
            )
        return redirect(f"{request.path}?saved")
    matches = match_views(matches_of_entry(entry.pk))
    to_play = [
        (match, match.sides[side.other]) for match in matches if not match.is_over and (side := match.side_of(entry.pk))
    ]
    contacts = shared_contacts(entry.tournament, [team.id for _, side in to_play for team in side.teams])
    context = {
        "entry": entry,
        "key": key,
        "members": members,
        "has_mail": bool(settings.EMAIL_HOST),
        "to_play": [(match, side, [it for team in side.teams for it in contacts[team.id]]) for match, side in to_play],
    }
    with timezone.override(entry.tournament.time_zone):
        response = render(request, "phone/league.html", context)
    response["X-Robots-Tag"] = "noindex"
    return response


@require_safe
@never_cache
def calendar(request: HttpRequest, key: str) -> HttpResponse:
    entry = _entry(key)
    content = calendar_of(entry.tournament, match_views(matches_of_entry(entry.pk)))
    headers = {"Content-Disposition": content_disposition_header(True, f"{entry.tournament.slug}-matches.ics")}
    return HttpResponse(content, content_type="text/calendar; charset=utf-8", headers=headers)
