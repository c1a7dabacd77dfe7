"""Handing over a finished document."""

from csp.constants import SELF, UNSAFE_INLINE
from csp.utils import build_policy
from django.http import HttpResponse
from django.template.loader import render_to_string
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from tournaments.models import Job
from tournaments.models.jobs import PDF


def file_response(job: Job) -> HttpResponse:
    """Cards and sheets carry keys, so no cache may keep them."""
    file, headers = bytes(job.file or b""), {"Cache-Control": "private, no-store"}
    if job.media_type == PDF:
        headers["Content-Disposition"] = content_disposition_header(False, f"{slugify(job.title)}.pdf") or ""
        # Some browsers' viewers will not show a PDF that is under `object-src 'none'`.
        headers["Content-Security-Policy"] = "frame-ancestors 'none'"
        return HttpResponse(file, content_type=PDF, headers=headers)
    page = render_to_string("print/in_browser.html", {"job": job, "pages": file.decode()})
    # Printed pages are measured in style attributes. Scripts stay forbidden.
    headers["Content-Security-Policy"] = build_policy(update={"style-src": [SELF, UNSAFE_INLINE]})
    return HttpResponse(page, headers=headers)
