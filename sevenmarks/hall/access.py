"""Who may follow a tournament. A private one does not admit to existing."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.views.decorators.http import require_safe

from players.models import User
from sevenmarks.web.live import Context, Sharing, live_page
from tournaments.models import Tournament
from tournaments.queries.access import role_in

View = Callable[..., HttpResponse]


def following(view: View) -> View:
    """Turns the address's `slug` into the tournament."""

    @wraps(view)
    def page(request: HttpRequest, slug: str, **named: Any) -> HttpResponse:
        tournament = get_object_or_404(Tournament, slug=slug)
        # Its director may publish a private event as files.
        is_open = tournament.is_public or hasattr(request, "is_publishing")
        if not is_open and not (isinstance(request.user, User) and role_in(request.user, tournament)):
            raise Http404
        with timezone.override(tournament.time_zone):
            return view(request, tournament, **named)

    return require_safe(page)


def hall_page(
    request: HttpRequest,
    tournament: Tournament,
    template: str,
    version: object,
    context: Callable[[], Context],
    *,
    follows_hands: bool = True,
) -> HttpResponse:
    """A public page is the same for everyone, so `front` may repeat it. A private one is never kept.

    Unless it `follows_hands`, a hand in mid-game does not even make the server look at it again.
    """
    page = live_page(request, template, version, lambda: {"tournament": tournament, **context()})
    if tournament.is_public:
        sharing = Sharing(tournament.pk, tournament.revision, follows_hands, tournament.prospects_version)
        page.sharing = sharing  # type: ignore[attr-defined]
    return page
