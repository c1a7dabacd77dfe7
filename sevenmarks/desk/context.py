from django.http import HttpRequest


def desk_tournament(request: HttpRequest) -> dict[str, object]:
    """Every page of an event's desk is about the tournament that let the request in."""
    return {"tournament": request.tournament} if hasattr(request, "tournament") else {}
