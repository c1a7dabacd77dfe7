"""A team's own page in a league. All of it is on the server, since a phone may forget everything between weeks."""

from django import forms
from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from players.people import LONGEST_PHONE
from sevenmarks.showing.leagues import calendar_of
from sevenmarks.web.forms import Line
from tournaments.actions.leagues import choose_for_player
from tournaments.models import Entry, Member
from tournaments.queries.leagues import shared_contacts
from tournaments.queries.matches import match_views, matches_of_entry
from tournaments.queries.phones import entry_with_key


def _entry(key: str) -> Entry:
    if (entry := entry_with_key(key)) is None:
        raise Http404
    return entry


class ChoicesForm(forms.Form):
    wants_reminders = forms.BooleanField(label="E-mail me two days before a match is due", required=False)
    shares_contact = forms.BooleanField(
        label="Show my phone and e-mail to teams that we have still to play", required=False
    )
    phone = Line(max_length=LONGEST_PHONE, required=False, widget=forms.TelInput)
    email = forms.EmailField(label="E-mail", max_length=254, required=False)


def _form_for(member: Member, request: HttpRequest) -> ChoicesForm:
    typed = request.POST if request.POST.get("position") == str(member.position) else None
    chosen = {"wants_reminders": member.wants_reminders, "shares_contact": member.shares_contact}
    return ChoicesForm(typed, initial=chosen, auto_id=f"%s-{member.position}")


@never_cache
def league(request: HttpRequest, key: str) -> HttpResponse:
    entry = _entry(key)
    matches = match_views(matches_of_entry(entry.pk))
    # Elsewhere, a volunteer with the teams' cards could otherwise read their details.
    is_league = any(each.stage.is_any_order or each.stage.settings.days_a_round for each in matches)
    members = entry.members.select_related("player") if is_league else []
    choices = {member: _form_for(member, request) for member in members}
    for member, form in choices.items():
        if form.is_valid():
            choose_for_player(member, **form.cleaned_data)
            return redirect(f"{request.path}?saved")
    to_play = [
        (match, match.sides[side.other]) for match in matches if not match.is_over and (side := match.side_of(entry.pk))
    ]
    contacts = shared_contacts(entry.tournament, [entry.pk, *(team.id for _, side in to_play for team in side.teams)])
    context = {
        "entry": entry,
        "key": key,
        "members": [(member, form, contacts.get(member)) for member, form in choices.items()],
        "has_mail": bool(settings.EMAIL_HOST),
        "to_play": [
            (match, side, [contacts[it] for it in contacts for team in side.teams if it.entry_id == team.id])
            for match, side in to_play
        ],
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
