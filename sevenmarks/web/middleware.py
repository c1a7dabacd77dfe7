import logging
import sqlite3

from django.core.exceptions import ObjectDoesNotExist
from django.db import DatabaseError, OperationalError
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from sevenmarks.web.errors import Handler, error_response
from tournaments import replacements
from tournaments.limits import LARGEST_BODY, LARGEST_EVENT_FILE, LARGEST_UPLOAD, MEGABYTE
from tournaments.models import Tournament
from tournaments.refusals import Replaced

logger = logging.getLogger(__name__)

EVENT_UPLOADS = ("/api/v1/tournaments/import/", "/desk/import/")
MULTIPART_ALLOWANCE = 64 * 1024
POSTGRESQL_DISK_FULL = "53100"


def largest_body(path: str, content_type: str) -> int:
    if not content_type.lower().startswith("multipart/form-data"):
        return LARGEST_BODY
    return (LARGEST_EVENT_FILE if path in EVENT_UPLOADS else LARGEST_UPLOAD) + MULTIPART_ALLOWANCE


def require_a_whole_body(get_response: Handler) -> Handler:
    """`serve` passes on only whole bodies. Under another WSGI server, Django would act on what there is of one."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if "HTTP_TRANSFER_ENCODING" in request.META:
            detail = "Send the request with a Content-Length. Nothing was changed."
            return error_response(request, 411, "length_required", "That did not work", detail)
        declared = request.META.get("CONTENT_LENGTH") or ""
        length, most = (
            int(declared) if declared.isdecimal() else 0,
            largest_body(request.path, request.content_type or ""),
        )
        if length > most:
            detail = f"A {'request' if most == LARGEST_BODY else 'file'} can be {most // MEGABYTE} MB at most."
            return error_response(request, 413, "too_large", "That is too large", detail)
        if length and most == LARGEST_BODY and len(request.body) < length:
            return error_response(
                request, 400, "cut_short", "That did not work", "Only part of that arrived. Try again."
            )
        return get_response(request)

    return middleware


def watch_for_replacements(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        with replacements.watching():
            return get_response(request)

    return middleware


class DatabaseTrouble(MiddlewareMixin):
    """A 5xx and never a 4xx, so that phones keep their hands and send them again."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, OperationalError):
            seen = Tournament.objects.filter(pk__in=replacements.watched()).values_list("pk", "replaced_in")
            if isinstance(error, DatabaseError | Http404 | LookupError | ObjectDoesNotExist | Replaced) and any(
                replacements.has_happened(*each) for each in seen
            ):
                return error_response(request, 503, "replaced", "Try that again", Replaced().detail)
            return None
        logger.error("The database refused a request: %s", error)
        cause, safe = error.__cause__, "Scores already saved are safe, and phones keep the rest until they can be sent."
        cannot_write = getattr(cause, "sqlite_errorcode", 0) & 0xFF in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR)
        if cannot_write or getattr(cause, "sqlstate", "") == POSTGRESQL_DISK_FULL:
            detail = f"That was not saved: the server’s disk is full, or failing. Make room, then try again. {safe}"
            return error_response(request, 507, "disk_full", "The disk is full", detail)
        detail = f"The database did not answer. Try again in a moment. {safe}"
        return error_response(request, 503, "unavailable", "That did not work", detail)
