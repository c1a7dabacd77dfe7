"""Errors outside any one view: a page for a person, or JSON under /api/."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string


def error_response(request: HttpRequest, status: int, code: str, title: str, detail: str) -> HttpResponse:
    if request.path.startswith("/api/"):
        return JsonResponse({"code": code, "detail": detail}, status=status)
    # Rendered without the request, which may be what is broken.
    return HttpResponse(render_to_string("error.html", {"title": title, "detail": detail}), status=status)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    return error_response(request, 400, "bad_request", "That did not work", "The request could not be read.")


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return error_response(request, 403, "forbidden", "Not allowed", str(exception) or "Your account cannot do this.")


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    detail = "There is nothing at this address. Check it for a slip, or ask at the desk."
    return error_response(request, 404, "not_found", "Page not found", detail)


def server_error(request: HttpRequest) -> HttpResponse:
    detail = "Seven Marks could not finish that. Scores already saved are safe; try again."
    return error_response(request, 500, "server_error", "Something went wrong", detail)


def expired_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    detail = "Nothing was saved. Go back, reload the page and try again; cookies must be allowed."
    return error_response(request, 403, "expired_form", "That page had gone stale", detail)
