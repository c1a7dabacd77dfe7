"""From an order to a job in the queue."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from functools import cache
from pathlib import Path
from typing import Any

from django.conf import settings
from django.utils import timezone

from sevenmarks.printing.documents import KINDS
from sevenmarks.printing.documents.seasons import season_listing
from sevenmarks.printing.logos import logo_address
from sevenmarks.printing.orders import Document, Order
from sevenmarks.printing.pages import Content, StoredDocument
from tournaments.actions.jobs import queue_document
from tournaments.actions.paper import number_cards
from tournaments.actors import Actor
from tournaments.models import Job, JobStatus, PaperSize, Season, Tournament
from tournaments.queries.paper import stationery_of


def request_documents(
    tournament: Tournament | None, wanted: Sequence[Mapping[str, Any]], address: str, actor: Actor
) -> Job:
    """They come as one file, which shows the event as it is at this moment, however long the job has to wait."""
    stationery = stationery_of(tournament)
    usual = {"paper_size": stationery.paper, "per_page": stationery.per_page}
    orders = [Order(**{**usual, **options}, tournament=tournament, address=address) for options in wanted]
    for order in orders:
        if order.kind == "numbered-cards" and order.count:
            number_cards(order.event, order.count, actor)
    with timezone.override(_time_zone(tournament)):
        documents = [KINDS[order.kind](order) for order in orders]
    letterhead = f"{'Practice: ' * tournament.is_practice}{tournament.name}" if tournament else orders[0].title
    return queue_documents(tournament, documents, orders[0].kind, letterhead, logo_address(stationery))


def request_season_standings(season: Season, size: PaperSize) -> Job:
    return queue_documents(None, [season_listing(season, size)], kind="season-standings", letterhead=season.name)


def queue_documents(
    tournament: Tournament | None, documents: Sequence[Document], kind: str, letterhead: str, logo: str = ""
) -> Job:
    content = Content(
        documents=[_stored(document) for document in documents],
        event=letterhead,
        time_zone=_time_zone(tournament),
        logo=logo,
    )
    pieces = {subject: facts for document in documents for subject, facts in document.pieces.items()}
    identity = json.dumps([_edition(), tournament and tournament.pk, content, pieces])
    job = queue_document(
        tournament,
        kind=kind,
        title=_title(documents),
        page_count=sum(document.page_count for document in documents),
        fingerprint=hashlib.sha256(identity.encode()).hexdigest(),
        content=content,
        pieces=pieces,
    )
    if settings.REDIS_URL and job.status == JobStatus.QUEUED:
        # Imported late, so that a laptop with no Redis never loads Celery.
        from sevenmarks.jobs.celery import send

        send(job.pk)
    return job


def _time_zone(tournament: Tournament | None) -> str:
    return tournament.time_zone if tournament else settings.TIME_ZONE


def _stored(document: Document) -> StoredDocument:
    return StoredDocument(
        template=document.template, title=document.title, paper=asdict(document.paper), leaves=document.leaves
    )


def _title(documents: Sequence[Document]) -> str:
    """“Pairings and score sheets · Round 3”."""
    first, dot, detail = documents[0].title.partition(" · ")
    others = (document.title.partition(" · ")[0].lower() for document in documents[1:])
    return " and ".join((first, *others)) + dot + detail


@cache
def _edition() -> str:
    """Changes with the templates and their stylesheet, so that an upgrade is not answered with an old file."""
    templates: Any = settings.TEMPLATES[0]["DIRS"]
    folders = Path(templates[0], "print"), settings.PACKAGE / "static" / "print"
    files = sorted(path for folder in folders for path in folder.rglob("*.*"))
    return hashlib.sha256(b"".join(path.read_bytes() for path in files)).hexdigest()
