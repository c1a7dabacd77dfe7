"""Every refusal leaves as {"code", "detail"}."""

from collections.abc import Iterator
from typing import Any

from rest_framework import status
from rest_framework.exceptions import ErrorDetail, ValidationError
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import exception_handler

from scoring.errors import Impossible
from tournaments.refusals import Conflict, NotAllowed, Refusal, Replaced

MOST_COMPLAINTS = 5


class RefusalsInJson(DefaultContentNegotiation):
    """The view reads `?format=` for itself, and a refusal is JSON whatever was asked for."""

    def select_renderer(self, request: Request, renderers: Any, format_suffix: str | None = None) -> Any:
        return renderers[0], renderers[0].media_type


def handle(error: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(error, Impossible):
        return Response({"code": "impossible", "detail": str(error)}, status.HTTP_400_BAD_REQUEST)
    if isinstance(error, Replaced):
        # Not a 4xx, which a phone would take for final.
        refusal = {"code": error.code, "detail": error.detail}
        return Response(refusal, status.HTTP_503_SERVICE_UNAVAILABLE, headers={"Retry-After": "1"})
    if isinstance(error, Refusal):
        return Response({"code": error.code, "detail": error.detail, **error.facts}, _status_of(error))
    response = exception_handler(error, context)
    if response is None:
        return None
    if isinstance(error, ValidationError):
        response.data = {"code": "invalid", "detail": " ".join(list(_complaints(error.detail))[:MOST_COMPLAINTS])}
    else:
        detail = response.data["detail"]
        response.data = {"code": detail.code if isinstance(detail, ErrorDetail) else "error", "detail": str(detail)}
    return response


def _status_of(refusal: Refusal) -> int:
    if isinstance(refusal, Conflict):
        return status.HTTP_409_CONFLICT
    return status.HTTP_403_FORBIDDEN if isinstance(refusal, NotAllowed) else status.HTTP_400_BAD_REQUEST


def _complaints(detail: object, path: str = "") -> Iterator[str]:
    if isinstance(detail, dict):
        for name, inner in detail.items():
            step = "" if name == "non_field_errors" else f"[{name}]" if isinstance(name, int) else f".{name}"
            yield from _complaints(inner, path + step)
    elif isinstance(detail, list):
        for index, inner in enumerate(detail):
            yield from _complaints(inner, path if isinstance(inner, str) else f"{path}[{index}]")
    else:
        yield f"{path.lstrip('.')}: {detail}" if path else str(detail)
