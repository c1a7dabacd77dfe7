from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

from sevenmarks.errors import error_response

Handler = Callable[[HttpRequest], HttpResponse]

MEGABYTE = 1024 * 1024
LARGEST_BODY = MEGABYTE
LARGEST_UPLOAD = 5 * MEGABYTE
MULTIPART_ALLOWANCE = 64 * 1024
POLICY = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; form-action 'self'; "
    "frame-ancestors 'none'"
)


def content_security_policy(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response.headers.setdefault("Content-Security-Policy", POLICY)
        return response

    return middleware


def limit_request_size(get_response: Handler) -> Handler:
    """Refuse by the declared length, before any of the body is read."""

    def middleware(request: HttpRequest) -> HttpResponse:
        is_upload = request.content_type == "multipart/form-data"
        limit = LARGEST_UPLOAD if is_upload else LARGEST_BODY
        length = request.META.get("CONTENT_LENGTH") or ""
        if length.isdecimal() and int(length) > limit + MULTIPART_ALLOWANCE * is_upload:
            what = "A file" if is_upload else "A request"
            return error_response(
                request, 413, "too_large", "That is too large", f"{what} can be {limit // MEGABYTE} MB at most."
            )
        return get_response(request)

    return middleware
