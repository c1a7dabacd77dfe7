"""Who may sign up, and how often."""

from django.http import Http404
from django.shortcuts import get_object_or_404

from sevenmarks.web.throttling import Limit
from tournaments.models import Tournament
from tournaments.queries.sign_ups import sign_up_page_of

SIGN_UPS = Limit("sign-ups", most=20, seconds=3600)
TOO_MANY = "Too many sign-ups have come from this connection. Try again in an hour, or ask the director."


def tournament_taking_sign_ups(slug: str) -> Tournament:
    """A private event admits to existing only while its director has this page open."""
    tournament = get_object_or_404(Tournament, slug=slug)
    if not tournament.is_public and not sign_up_page_of(tournament).is_open:
        raise Http404
    return tournament
