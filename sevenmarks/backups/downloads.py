from django.http import HttpResponse
from django.utils.http import content_disposition_header

from tournaments.archive import SUFFIX
from tournaments.archive.writing import export_event
from tournaments.models import Tournament

MEDIA_TYPE = "application/octet-stream"


def event_download(tournament: Tournament) -> HttpResponse:
    disposition = content_disposition_header(True, f"{tournament.slug}{SUFFIX}")
    headers = {"Content-Disposition": disposition, "Cache-Control": "private, no-store"}
    return HttpResponse(export_event(tournament), content_type=MEDIA_TYPE, headers=headers)
