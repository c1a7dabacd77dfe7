"""From an order to a job in the queue."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import asdict
from functools import cache
from pathlib import Path
from typing import Any

from django.conf import settings
from django.utils import timezone

from sevenmarks.printing.documents import KINDS
from sevenmarks.printing.jobs import REDIS_URL
from sevenmarks.printing.logos import logo_address
from sevenmarks.printing.orders import Order
from sevenmarks.printing.pages import Content
from tournaments.actions.jobs import queue_job
from tournaments.actions.paper import number_cards
from tournaments.actors import Actor
from tournaments.models import Job, JobStatus, PaperSize, Tournament
from tournaments.queries.paper import stationery_of


def request_document(tournament: Tournament | None, options: Mapping[str, Any], address: str, actor: Actor) -> Job:
    """The document shows the event as it is at this moment, however long it waits for its turn."""
    stationery = stationery_of(tournament)
    paper_size = PaperSize(options.get("paper_size") or stationery.paper)
    order = Order(**{**options, "paper_size": paper_size}, tournament=tournament, address=address)
    if order.kind == "numbered-cards" and order.count:
        number_cards(order.event, order.count, actor)
    time_zone = tournament.time_zone if tournament else settings.TIME_ZONE
    with timezone.override(time_zone):
        document = KINDS[order.kind](order)
    content = Content(
        template=document.template,
        title=document.title,
        paper=asdict(document.paper),
        leaves=document.leaves,
        event=tournament.name if tournament else order.title,
        time_zone=time_zone,
        logo=logo_address(stationery),
    )
    identity = json.dumps([_edition(), tournament and tournament.pk, content, document.pieces])
    job = queue_job(
        tournament,
        kind=order.kind,
        title=document.title,
        page_count=document.page_count,
        fingerprint=hashlib.sha256(identity.encode()).hexdigest(),
        content=content,
        pieces=document.pieces,
    )
    if REDIS_URL and job.status == JobStatus.QUEUED:
        # Imported late, so that a laptop with no Redis never loads Celery.
        from sevenmarks.printing.jobs.celery import send

        send(job.pk)
    return job


@cache
def _edition() -> str:
    """Changes with the templates and their stylesheet, so that an upgrade is not answered with an old file."""
    templates: Any = settings.TEMPLATES[0]["DIRS"]
    folders = Path(templates[0], "print"), settings.PACKAGE / "static" / "print"
    files = sorted(path for folder in folders for path in folder.rglob("*.*"))
    return hashlib.sha256(b"".join(path.read_bytes() for path in files)).hexdigest()
