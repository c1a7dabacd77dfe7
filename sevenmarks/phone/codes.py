"""Opening a team's page by the short code on its card."""

from django.core.cache import cache
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from tournaments.keys import CODE_LENGTH, read_code
from tournaments.queries.phones import entry_with_code

MOST_WRONG_CODES = 20
WINDOW_SECONDS = 60


@require_safe
@never_cache
def code(request: HttpRequest) -> HttpResponse:
    """A whole hall may share one address, so a right code is never turned away."""
    typed = request.GET.get("code")
    if typed is None:
        return render(request, "phone/code.html")
    if len(read_code(typed)) != CODE_LENGTH:
        return _refuse(request, typed, f"A code has {CODE_LENGTH} letters and numbers.", 400)
    if entry := entry_with_code(typed):
        return redirect("phone:team", entry.key)
    if _count_wrong_code(request) > MOST_WRONG_CODES:
        response = _refuse(request, typed, "Too many wrong codes. Scan the card instead, or ask at the desk.", 429)
        response["Retry-After"] = WINDOW_SECONDS
        return response
    return _refuse(request, typed, "No team has that code. Check it against your card.", 404)


def _count_wrong_code(request: HttpRequest) -> int:
    counter = f"wrong-codes/{request.META.get('REMOTE_ADDR')}"
    cache.add(counter, 0, WINDOW_SECONDS)
    try:
        return cache.incr(counter)
    except ValueError:  # The window closed just now.
        return 1


def _refuse(request: HttpRequest, typed: str, error: str, status: int) -> HttpResponse:
    return render(request, "phone/code.html", {"typed": typed[:40], "error": error}, status=status)
