"""The work of a document's job."""

import logging
from functools import cache
from importlib import import_module

from django.template.loader import render_to_string

from sevenmarks.printing.pages import Content, pages_of
from tournaments.actions.jobs import fail_job, finish_job, report_progress
from tournaments.models import Job
from tournaments.models.jobs import PAGES_FOR_A_BROWSER, PDF
from tournaments.queries.paper import stationery_of

logger = logging.getLogger(__name__)
LONGEST_ERROR = 300


def make_document(job: Job) -> None:
    assert job.content
    try:
        if has_pango():
            finish_job(job, _pdf(job, job.content), PDF)
        else:
            finish_job(job, _pages_for_a_browser(job, job.content), PAGES_FOR_A_BROWSER)
    except Exception as error:
        logger.exception("Could not make “%s”.", job.title)
        fail_job(job.pk, f"It could not be laid out ({type(error).__name__}: {str(error)[:LONGEST_ERROR]}).")


def warm_up() -> None:
    if has_pango():
        from sevenmarks.printing import press

        press.warm_up()


@cache
def has_pango() -> bool:
    """WeasyPrint needs this system library, which pip cannot supply."""
    try:
        import_module("sevenmarks.printing.press")
    except OSError:
        return False
    return True


def _pdf(job: Job, content: Content) -> bytes:
    from sevenmarks.printing.press import make_pdf

    logo = stationery_of(job.tournament).logo
    content["logo"] = content["logo"] if logo else ""
    return make_pdf(
        pages_of(content, job.created_at),
        title=" · ".join(filter(None, (job.title, content["event"]))),
        images={content["logo"]: bytes(logo)} if logo else {},
        on_progress=lambda done: report_progress(job, done / (job.page_count + 1)),
    )


def _pages_for_a_browser(job: Job, content: Content) -> bytes:
    """Only the pages: the view that serves them links to the stylesheet, whose address a worker may not know."""
    pages = list(pages_of(content, job.created_at))
    context = {"papers": dict.fromkeys(page.paper for page in pages), "pages": pages}
    return render_to_string("print/for_browser.html", context).encode()
