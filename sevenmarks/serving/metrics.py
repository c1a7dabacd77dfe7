"""Figures for Prometheus, on a port of their own. They name no club, event or person."""

import math
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import datetime

from django.core.management import CommandError
from django.db import DatabaseError, connection
from django.utils import timezone
from prometheus_client import CollectorRegistry, Histogram, ProcessCollector, start_http_server
from prometheus_client.core import GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from sevenmarks.backups import folders
from sevenmarks.backups.files import uses_sqlite
from sevenmarks.front import PHONE_POLL, SHEETS
from sevenmarks.serving.gateway import Gateway
from tournaments.models import Task, Tournament, TournamentStatus
from tournaments.queries.jobs import backlog

SECONDS = (0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10)
KIND_OF_START = {PHONE_POLL: "poll", "/api/": "api", "/desk/": "desk", "/static/": "static", "/healthz": "health"}


@contextmanager
def measuring(gateway: Gateway, host: str, port: int) -> Iterator[None]:
    registry = CollectorRegistry()
    ProcessCollector(registry=registry)
    registry.register(ServiceCollector())
    requests = Histogram(
        "sevenmarks_request_seconds", "Until a reply starts.", ["kind", "status"], buckets=SECONDS, registry=registry
    )
    gateway.on_reply = lambda path, status, seconds: requests.labels(_kind(path), status).observe(seconds)
    try:
        server, _ = start_http_server(port, host, registry)
    except OSError as error:
        raise CommandError(f"Cannot serve metrics on port {port}: {error.strerror}.") from None
    try:
        yield
    finally:
        server.shutdown()
        server.server_close()


class ServiceCollector(Collector):
    """The same on every node. A web node gives them, since a worker that is down could not say so."""

    def collect(self) -> Iterator[Metric]:
        ages = GaugeMetricFamily("sevenmarks_backup_age_seconds", "Infinite if there is none.", labels=["of"])
        ages.add_metric(["events"], _age(folders.up_to_date_at()))
        ages.add_metric(["database"], _age(folders.up_to_date_at() if uses_sqlite() else folders.dumped_at()))
        yield ages
        try:
            # Each scrape has a thread of its own.
            with closing(connection):
                stored = list(_from_the_database())
        except DatabaseError:
            stored = []
        yield GaugeMetricFamily("sevenmarks_database_up", "Whether it answered.", bool(stored))
        yield from stored


def _from_the_database() -> Iterator[Metric]:
    waiting = backlog()
    jobs = GaugeMetricFamily("sevenmarks_jobs_waiting", "Due, and not finished.", labels=["task"])
    for task in Task:
        jobs.add_metric([task], waiting[task].jobs if task in waiting else 0)
    yield jobs
    oldest = max((_age(each.since) for each in waiting.values()), default=0)
    yield GaugeMetricFamily("sevenmarks_oldest_job_age_seconds", "Since it fell due; 0 with none waiting.", oldest)
    in_play = Tournament.objects.filter(status=TournamentStatus.PLAYING).count()
    yield GaugeMetricFamily("sevenmarks_events_in_play", "Drawn, and not finished.", in_play)


def _kind(path: str) -> str:
    if path.endswith(SHEETS):
        return "sheet"
    return next((kind for start, kind in KIND_OF_START.items() if path.startswith(start)), "page")


def _age(moment: datetime | None) -> float:
    return (timezone.now() - moment).total_seconds() if moment else math.inf
