"""Putting an event away, and deleting one that was never played."""

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from sevenmarks.backups.events import keep_before_deleting
from sevenmarks.web.access import DeskRequest, directing
from tournaments.actions.events import change_settings
from tournaments.actions.removing import delete_event, why_event_stays
from tournaments.models import Tournament
from tournaments.queries.access import keeps_roster


@require_POST
@directing
def put_away(request: DeskRequest, tournament: Tournament) -> HttpResponse:
    is_away = "bring_back" not in request.POST
    change_settings(tournament, {"is_put_away": is_away}, request.actor)
    messages.success(request, f"{tournament.name} is {'put away' if is_away else 'back in the lists'}.")
    return redirect("desk:home")


@directing
def delete(request: DeskRequest, tournament: Tournament) -> HttpResponse:
    if not keeps_roster(request.user, tournament):
        raise PermissionDenied("Only a director of the whole club can delete an event.")
    if refusal := why_event_stays(tournament):
        raise refusal
    if request.method != "POST":
        return render(request, "desk/setup/delete.html", {"entries": tournament.entries.count()})
    delete_event(tournament, keep_before_deleting)
    messages.success(request, f"Deleted {tournament.name}. Its file is in the backups folder, and can be opened again.")
    return redirect("desk:home")
