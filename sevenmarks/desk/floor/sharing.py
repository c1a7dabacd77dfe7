"""Results for those who were not there: a paragraph, pictures, and a site of plain files."""

from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from django.http import HttpResponse
from django.shortcuts import render
from django.utils.http import content_disposition_header

from sevenmarks.exports.site import site_of
from sevenmarks.showing.report import report
from sevenmarks.web.access import DeskRequest, directing
from tournaments.models import Tournament


@directing
def share(request: DeskRequest, tournament: Tournament) -> HttpResponse:
    brackets = [stage for stage in tournament.stages.exclude(drawn_at=None) if stage.is_bracket]
    return render(request, "desk/floor/share.html", {"report": report(tournament), "brackets": brackets})


@directing
def site(request: DeskRequest, tournament: Tournament) -> HttpResponse:
    with ZipFile(file := BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, content in site_of(tournament):
            archive.writestr(f"{tournament.slug}-results/{name}", content)
    headers = {"Content-Disposition": content_disposition_header(True, f"{tournament.slug}-results.zip")}
    return HttpResponse(file.getvalue(), content_type="application/zip", headers=headers)
