"""Keeping the prospects up with play. Like a job's life, it is no part of history."""

from uuid import UUID

from django.db.models import F
from django.utils import timezone

from tournaments.models import Job, Prospects, Stage, Task, Tournament
from tournaments.queries.prospects.working_out import stages_due, work_out
from tournaments.queries.snapshots import one_moment
from tournaments.turns import writing


def queue_prospects() -> list[UUID]:
    """A job that failed stays for a while, so that it is not tried again and again."""
    busy = Job.objects.filter(task=Task.PROSPECTS).values("tournament")
    due = set(stages_due(timezone.now()).exclude(tournament__in=busy).values_list("tournament", flat=True))
    if not due:
        return []
    with writing():
        return [Job.objects.create(task=Task.PROSPECTS, tournament_id=each).pk for each in due]


def make_prospects(job: Job) -> None:
    for stage_id in stages_due(timezone.now()).filter(tournament=job.tournament_id).values_list("pk", flat=True):
        with one_moment():
            stage = Stage.objects.select_related("tournament").get(pk=stage_id)
            rows = work_out(stage)
        _store(stage, {entry: list(row) for entry, row in rows.items()})
    with writing():
        job.delete()


def _store(stage: Stage, rows: dict[str, list[object]]) -> None:
    with writing():
        tournament = Tournament.objects.select_for_update().get(pk=stage.tournament_id)
        earlier = Prospects.objects.filter(stage=stage).first()
        if not Stage.objects.filter(pk=stage.pk).exists():
            return
        Prospects(stage=stage, revision=stage.tournament.revision, rows=rows, made_at=timezone.now()).save()
        still_holds = earlier and earlier.revision >= tournament.notice_version
        if rows != (earlier.rows if earlier and still_holds else {}):
            Tournament.objects.filter(pk=tournament.pk).update(prospects_version=F("prospects_version") + 1)
