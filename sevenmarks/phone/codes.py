"""Opening a team's page by the short code on its card."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from sevenmarks.web.throttling import Limit, sender_of
from tournaments.keys import CODE_LENGTH, read_code
from tournaments.queries.phones import entry_with_code

WRONG_CODES = Limit("wrong-codes", most=20, seconds=60)
# Far more than a whole hall mistypes. Past this even a right code is refused, or guessing could simply go on.
GUESSES = Limit("code-guesses", most=300, seconds=600)


@require_safe
@never_cache
def code(request: HttpRequest) -> HttpResponse:
    """A whole hall may share one address, so a few wrong codes never turn a right one away."""
    typed = request.GET.get("code")
    if typed is None:
        return render(request, "phone/code.html")
    if len(read_code(typed)) != CODE_LENGTH:
        return _refuse(request, typed, f"A code has {CODE_LENGTH} letters and numbers.", 400)
    sender = sender_of(request)
    if GUESSES.is_spent(sender):
        return _too_many(request, typed, GUESSES)
    if entry := entry_with_code(typed):
        return redirect("phone:team", entry.key)
    GUESSES.spend(sender)
    if not WRONG_CODES.spend(sender):
        return _too_many(request, typed, WRONG_CODES)
    return _refuse(request, typed, "Nobody has that code. Check it, or ask at the desk.", 404)


def _too_many(request: HttpRequest, typed: str, limit: Limit) -> HttpResponse:
    response = _refuse(request, typed, "Too many wrong codes. Scan the card instead, or ask at the desk.", 429)
    response["Retry-After"] = limit.seconds
    return response


def _refuse(request: HttpRequest, typed: str, error: str, status: int) -> HttpResponse:
    return render(request, "phone/code.html", {"typed": typed[:40], "error": error}, status=status)
