import logging
import sqlite3

from django.db import OperationalError
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from sevenmarks.web.errors import Handler, error_response
from tournaments.archive.reading import LARGEST_FILE, MEGABYTE

logger = logging.getLogger(__name__)

LARGEST_BODY = MEGABYTE
LARGEST_UPLOAD = 5 * MEGABYTE
EVENT_UPLOADS = ("/api/v1/tournaments/import/", "/desk/import/")
MULTIPART_ALLOWANCE = 64 * 1024
POSTGRESQL_DISK_FULL = "53100"


def limit_request_size(get_response: Handler) -> Handler:
    """Refuse by the declared length, before any of the body is read."""

    def middleware(request: HttpRequest) -> HttpResponse:
        is_upload = request.content_type == "multipart/form-data"
        limit = LARGEST_BODY if not is_upload else LARGEST_FILE if request.path in EVENT_UPLOADS else LARGEST_UPLOAD
        length = request.META.get("CONTENT_LENGTH") or ""
        if length.isdecimal() and int(length) > limit + MULTIPART_ALLOWANCE * is_upload:
            what = "A file" if is_upload else "A request"
            return error_response(
                request, 413, "too_large", "That is too large", f"{what} can be {limit // MEGABYTE} MB at most."
            )
        return get_response(request)

    return middleware


class DatabaseTrouble(MiddlewareMixin):
    """A 5xx and never a 4xx, so that phones keep their hands and send them again."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, OperationalError):
            return None
        logger.error("The database refused a request: %s", error)
        cause, safe = error.__cause__, "Scores already saved are safe, and phones keep the rest until they can be sent."
        cannot_write = getattr(cause, "sqlite_errorcode", 0) & 0xFF in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR)
        if cannot_write or getattr(cause, "sqlstate", "") == POSTGRESQL_DISK_FULL:
            detail = f"That was not saved: the server’s disk is full, or failing. Make room, then try again. {safe}"
            return error_response(request, 507, "disk_full", "The disk is full", detail)
        detail = f"The database did not answer. Try again in a moment. {safe}"
        return error_response(request, 503, "unavailable", "That did not work", detail)
