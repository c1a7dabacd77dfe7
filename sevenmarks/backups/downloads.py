from django.http import HttpResponse
from django.utils.http import content_disposition_header

from players.models import User
from sevenmarks.backups.folders import name_for_event
from tournaments.archive.writing import export_event
from tournaments.models import Tournament
from tournaments.queries.access import keeps_roster

MEDIA_TYPE = "application/octet-stream"


def event_download(tournament: Tournament, user: User | None) -> HttpResponse:
    disposition = content_disposition_header(True, name_for_event(tournament.slug))
    headers = {"Content-Disposition": disposition, "Cache-Control": "private, no-store"}
    content = export_event(tournament, with_roster=keeps_roster(user, tournament))
    return HttpResponse(content, content_type=MEDIA_TYPE, headers=headers)
