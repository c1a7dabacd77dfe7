"""Who may open a desk page. Another club's tournament does not admit to existing."""

from collections.abc import Callable, Collection
from functools import wraps
from typing import Any
from urllib.parse import urlsplit, urlunsplit

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase, HttpResponseRedirect
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils import timezone

from players.models import Club, User
from sevenmarks.web.pairing import standby_address
from tournaments.actors import Actor
from tournaments.models import Role, Tournament
from tournaments.queries.access import DIRECTING, home_club, role_in
from tournaments.refusals import Refusal

View = Callable[..., HttpResponse]
Page = Callable[..., HttpResponseBase]


class DeskRequest(HttpRequest):
    """A request that one of the decorators below has let in."""

    user: User
    actor: Actor
    tournament: Tournament
    is_director: bool


def directing(view: View) -> Page:
    """Turns the address's `slug` into the tournament, for its directors only. A refusal becomes a message."""
    return _for_roles(DIRECTING, view)


def helping(view: View) -> Page:
    """As `directing`, and lets volunteers in too."""
    return _for_roles(list(Role), view)


def administering(view: View) -> Page:
    """For the server's administrator: its first account."""

    @wraps(view)
    def page(request: DeskRequest) -> HttpResponse:
        if not request.user.is_superuser:
            raise PermissionDenied("Only this server’s administrator can do that.")
        return view(request)

    return login_required(page)


def _for_roles(roles: Collection[Role], view: View) -> Page:
    @wraps(view)
    def page(request: DeskRequest, slug: str, **named: Any) -> HttpResponse:
        tournament = get_object_or_404(Tournament, slug=slug)
        role = role_in(request.user, tournament)
        if role is None:
            raise Http404
        if role not in roles:
            raise PermissionDenied("A volunteer can enter scores and work the door. Ask the director for the rest.")
        request.actor, request.tournament, request.is_director = Actor(user=request.user), tournament, role in DIRECTING
        with timezone.override(tournament.time_zone):
            try:
                return view(request, tournament, **named)
            except Refusal as refusal:
                messages.error(request, refusal.detail)
                return go_back(request) if request.method == "POST" else redirect("desk:floor", slug)

    return login_required(page)


def own_club(request: DeskRequest) -> Club:
    club = home_club(request.user)
    if club is None:
        raise PermissionDenied("This account helps at other people’s tournaments, and has no club of its own.")
    return club


def go_back(request: DeskRequest) -> HttpResponse:
    return HttpResponseRedirect(came_from(request))


def came_from(request: DeskRequest) -> str:
    """The page that a button was pressed on. A confirmation has no address of its own, and passes that one on."""
    page = urlsplit(request.POST.get("back") or request.headers.get("Referer", ""))
    floor = reverse("desk:floor", args=[request.tournament.slug])
    return urlunsplit(("", "", page.path, page.query, "")) if page.path.startswith(floor) else floor


def desk_tournament(request: HttpRequest) -> dict[str, object]:
    """Every page of an event's desk is about the tournament that let the request in."""
    return (
        {"tournament": request.tournament, "standby_address": standby_address()}
        if hasattr(request, "tournament")
        else {}
    )
