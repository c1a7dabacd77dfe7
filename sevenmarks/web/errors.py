"""Errors outside any one view: a page for a person, or JSON under /api/."""

from collections.abc import Callable
from http import HTTPStatus
from urllib.parse import urlsplit

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.http import url_has_allowed_host_and_scheme

Handler = Callable[[HttpRequest], HttpResponse]


def error_response(request: HttpRequest, status: int, code: str, title: str, detail: str) -> HttpResponse:
    if request.path.startswith("/api/"):
        return JsonResponse({"code": code, "detail": detail}, status=status)
    # Rendered without the request, which may be what is broken.
    context = {"title": title, "detail": detail, "ways_on": _ways_on(request, status)}
    return HttpResponse(render_to_string("error.html", context), status=status)


def _ways_on(request: HttpRequest, status: int) -> list[tuple[str, str]]:
    """Words and addresses, the likeliest first."""
    ways = []
    if status >= HTTPStatus.INTERNAL_SERVER_ERROR and request.method == "GET":
        ways.append(("Try again", request.get_full_path()))
    came_from = request.headers.get("Referer", "")
    is_ours = url_has_allowed_host_and_scheme(came_from, request.headers.get("Host", ""))
    if is_ours and not (status == HTTPStatus.METHOD_NOT_ALLOWED and urlsplit(came_from).path == request.path):
        ways.append(("Back to your last page", came_from))
    is_at_desk = request.path.startswith("/desk/")
    return [*ways, ("Go to the desk", "/desk/") if is_at_desk else ("Go to the front page", "/")]


def explain_wrong_method(get_response: Handler) -> Handler:
    """Django's own 405 is a blank page, which is what reopening the address behind a button would show."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if response.status_code != HTTPStatus.METHOD_NOT_ALLOWED or response.content:
            return response
        detail = "This address cannot be opened that way, and nothing was changed. Use the buttons on the page instead."
        explained = error_response(request, 405, "method_not_allowed", "Nothing was done", detail)
        explained["Allow"] = response["Allow"]
        return explained

    return middleware


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    detail = "Seven Marks could not read that address or form, and nothing was changed. Check it for a slip."
    return error_response(request, 400, "bad_request", "That did not work", detail)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return error_response(request, 403, "forbidden", "Not allowed", str(exception) or "Your account cannot do this.")


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    detail = "There is nothing at this address. Check it for a slip, or ask at the desk."
    return error_response(request, 404, "not_found", "Page not found", detail)


def server_error(request: HttpRequest) -> HttpResponse:
    detail = "Seven Marks could not finish that. Scores already saved are safe; try again."
    return error_response(request, 500, "server_error", "Something went wrong", detail)


def expired_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    detail = "Nothing was saved. Open the page afresh and try again. If it keeps happening, allow cookies."
    return error_response(request, 403, "expired_form", "That page had gone stale", detail)
