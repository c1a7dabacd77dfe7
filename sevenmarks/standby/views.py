"""What one laptop answers the other."""

import json
import time
from collections.abc import Callable
from functools import wraps
from importlib.metadata import version

from django.conf import settings
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.urls import path
from django.utils.crypto import constant_time_compare
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from sevenmarks.backups.keeping import state_of_database
from sevenmarks.standby.calls import proof
from sevenmarks.standby.images import difference, image_of_database
from sevenmarks.web import pairing
from sevenmarks.web.addresses import network_addresses, origin_of
from sevenmarks.web.pairing import Role
from sevenmarks.web.tunnels import was_forwarded
from tournaments.actions.standing_by import hold_offered_sheets, record_standby
from tournaments.models import Tournament, TournamentStatus
from tournaments.turns import writing

View = Callable[[HttpRequest], HttpResponse]
# A standby that has been quiet for this long may be replaced by another, or by itself at a new address.
GONE_AFTER_SECONDS = 10


def _refusal(detail: str, status: int = 409) -> HttpResponse:
    return JsonResponse({"detail": detail}, status=status)


def _paired(purpose: str, code_is: str) -> Callable[[View], View]:
    def guard(view: View) -> View:
        @wraps(view)
        def guarded(request: HttpRequest) -> HttpResponse:
            code, shown = getattr(pairing.current(), code_is), request.headers.get("Authorization", "")
            if was_forwarded(request) or not (code and constant_time_compare(shown, f"Standby {proof(code, purpose)}")):
                return _refusal("The other laptop does not know that link. Look at it again, under Backups.", 403)
            return view(request)

        return csrf_exempt(require_POST(guarded))

    return guard


@_paired("copy", "code")
def copy(request: HttpRequest) -> HttpResponse:
    asked_at, state, asked = time.monotonic(), pairing.current(), request.GET
    if asked.get("version") != version("sevenmarks") or not asked.get("port", "").isdecimal():
        return _refusal(f"The other laptop has Seven Marks {version('sevenmarks')}. Put the same on this one.")
    peer = f"http://{request.META['REMOTE_ADDR']}:{asked['port']}"
    if state.role != Role.LEADING:
        return _refusal("The other laptop is not in charge.", 410)
    if state.peer and peer != state.peer and pairing.contact.age < GONE_AFTER_SECONDS:
        return _refusal("The other laptop has a standby already.")
    if peer == origin_of(request):
        return _refusal("That link is this laptop’s own. Type it on the other one.")
    if peer != state.peer:
        pairing.change(peer=peer)
        record_standby(peer)
    if asked.get("is_last"):
        pairing.change(role=Role.REPLACED, has_offered=False)
        # Waits for any write that is under way.
        with writing():
            pass
    # Windows may not change the time of a file that is open, so the events' revisions count too.
    events = list(Tournament.objects.values_list("revision", "hall_address", "status"))
    now = str(hash(repr((state_of_database(), events))))
    changes, pages = difference(image_of_database(), request.body) if now != asked.get("state") else (None, b"")
    own = [f"http://{host}:{request.META['SERVER_PORT']}" for host in network_addresses()]
    printed = [address for _, address, status in events if address and status != TournamentStatus.FINISHED]
    origins = sorted({origin_of(request), *own, *printed, *state.origins})
    said = {
        "difference": changes,
        "state": now,
        "epoch": state.epoch,
        "origins": origins,
        "secret_key": settings.SECRET_KEY,
    }
    pairing.contact.at = asked_at
    return HttpResponse(json.dumps(said).encode() + b"\n" + pages, content_type="application/octet-stream")


@_paired("epoch", "former_code")
def epoch(request: HttpRequest) -> HttpResponse:
    state = pairing.current()
    return JsonResponse(
        {"epoch": state.epoch, "revisions": state.revisions, "proof": proof(state.former_code, "answer")}
    )


@_paired("sheets", "former_code")
def sheets(request: HttpRequest) -> HttpResponse:
    if pairing.current().role not in (Role.LEADING, Role.ALONE):
        return _refusal("This laptop is not in charge either.")
    try:
        hold_offered_sheets(json.loads(request.body))
    except (ValueError, LookupError, TypeError, ValidationError):
        return _refusal("Those sheets could not be read.", 400)
    return JsonResponse({})


urlpatterns = [path("copy/", copy), path("epoch/", epoch), path("sheets/", sheets)]
