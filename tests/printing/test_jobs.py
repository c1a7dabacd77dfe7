from datetime import timedelta

import pytest
from django.db.models import F

from sevenmarks.jobs.running import run_job
from sevenmarks.printing import making
from sevenmarks.printing.documents import KINDS
from tests.support.events import Event
from tests.support.paper import ask, collect, id_of, path_of
from tournaments.actions import jobs
from tournaments.models import Job, Task, Tournament
from tournaments.queries.jobs import next_in_queue


@pytest.fixture
def event(director):
    return Event(director, 4).advance()


def state(api, job):
    return api.get(path_of(job["url"]))


def let_time_pass(length):
    Job.objects.update(seen_at=F("seen_at") - length, asked_at=F("asked_at") - length)


@pytest.mark.pdf
def test_a_job_is_queued_and_then_gives_a_file_without_moving_the_revision(director, event):
    revision = Tournament.objects.get().revision
    reply = director.attempt(f"{event.path}/documents/", {"kind": "score-sheets"})
    job = reply.json
    assert (reply.status, job["status"], job["progress"], job["file"], job["pages"]) == (202, "queued", 0, None, 2)
    assert director.send("GET", f"{path_of(job['url'])}file/").refusal == (409, "not_done")
    run_job(id_of(job))
    job = state(director, job)
    file = director.send("GET", path_of(job["file"]), headers={"Accept": "application/pdf"})
    assert (job["status"], job["progress"], file.body[:5]) == ("done", 1, b"%PDF-")
    assert file.headers["content-disposition"] == 'inline; filename="score-sheets-qualifying-round-1.pdf"'
    assert file.headers["cache-control"] == "private, no-store"
    assert Tournament.objects.get().revision == revision


@pytest.mark.pdf
def test_progress_rises_with_each_batch_of_pages(event, monkeypatch):
    reports = []
    monkeypatch.setattr("sevenmarks.printing.press.BOXES_IN_A_BATCH", 1)
    monkeypatch.setattr(making, "report_progress", lambda job, progress: reports.append(progress))
    run_job(id_of(ask(event, "table-numbers", count=3)))
    assert reports == [0.25, 0.5, 0.75]


@pytest.mark.pdf
def test_an_unchanged_document_is_not_made_twice(director, event):
    first = ask(event, "standings")
    assert ask(event, "standings")["url"] == first["url"]
    collect(director, first)
    again = ask(event, "standings", stage="qualifying")
    assert (again["url"], again["status"]) == (first["url"], "done")
    event.play(event.ready()[0])
    assert ask(event, "standings")["url"] != first["url"]


@pytest.mark.pdf
@pytest.mark.both_databases
def test_a_failed_job_says_why_and_can_be_asked_for_again(director, event):
    job = ask(event, "pairings")
    stored = Job.objects.get()
    stored.content["documents"][0]["template"] = "gone.html"
    stored.save()
    run_job(id_of(job))
    job = state(director, job)
    assert job["status"] == "failed"
    assert job["error"] == "It could not be laid out (TemplateDoesNotExist: print/documents/gone.html)."
    assert len(collect(director, ask(event, "pairings")).pages) == 1


def test_only_one_worker_gets_a_job(event):
    job_id = id_of(ask(event, "pairings"))
    assert [bool(jobs.claim_job(job_id)) for _ in range(2)] == [True, False]


def test_the_shortest_job_goes_first(event):
    ask(event, "table-numbers", count=9)
    assert id_of(ask(event, "score-sheets", table=1)) == str(next_in_queue(Task.DOCUMENT))


@pytest.mark.both_databases
def test_a_job_whose_worker_falls_silent_runs_again_but_not_for_ever(director, event):
    job = ask(event, "pairings")
    statuses = []
    for _ in range(3):
        jobs.claim_job(id_of(job))
        assert jobs.revive_jobs(Task.DOCUMENT) == []
        let_time_pass(timedelta(seconds=30))
        jobs.revive_jobs(Task.DOCUMENT)
        statuses.append(state(director, job)["status"])
    assert statuses == ["queued", "queued", "failed"]
    assert state(director, job)["error"] == "Its worker stopped 3 times, perhaps for want of memory. Try fewer pages."


@pytest.mark.both_databases
def test_documents_that_nobody_has_asked_for_in_two_days_are_cleared(director, event):
    old = ask(event, "pairings")
    ask(event, "standings")
    let_time_pass(timedelta(days=2))
    ask(event, "standings")
    jobs.clear_old_jobs()
    assert [job.kind for job in Job.objects.all()] == ["standings"]
    assert director.send("GET", path_of(old["url"])).status == 404


@pytest.mark.both_databases
def test_an_event_keeps_only_its_latest_documents(event, monkeypatch):
    monkeypatch.setattr(jobs, "MOST_KEPT_FOR_AN_EVENT", 1)
    for kind in ("pairings", "standings", "poster"):
        jobs.fail_job(id_of(ask(event, kind)), "Stopped.")
    assert sorted(job.kind for job in Job.objects.all()) == ["poster", "standings"]


def test_documents_are_only_for_the_events_directors(event, outsider, stranger):
    job = path_of(ask(event, "team-cards")["url"])
    for api, asking, reading in ((outsider, 403, 404), (stranger, 401, 401), (event.phone(1), 403, 403)):
        assert api.attempt(f"{event.path}/documents/", {"kind": "team-cards"}).status == asking
        assert api.attempt(f"{event.path}/stationery/", {"paper": "a4"}, "PATCH").status == asking
        assert [api.send("GET", path).status for path in (job, f"{job}file/")] == [reading, reading]
    assert stranger.attempt("/documents/", {"kind": "blank-bracket"}).status == 401


@pytest.mark.parametrize(
    ("order", "status", "detail"),
    [
        ({"kind": "menu"}, 400, 'kind: "menu" is not a valid choice.'),
        ({"kind": "pairings", "round": 0}, 400, "round: Give a whole number from 1 to 10,000."),
        ({"kind": "pairings", "stage": "other"}, 400, "This tournament has no stage “other”."),
        ({"kind": "blank-bracket", "count": 257}, 400, "A blank bracket is for 2 to 256 teams."),
        ({"kind": "pairings", "round": 9}, 409, "Qualifying has no round 9 yet."),
        ({"kind": "standings", "stage": "championship"}, 409, "Championship has not been drawn yet."),
        ({"kind": "bracket", "stage": "qualifying"}, 409, "Qualifying is not played as a bracket."),
        ({"kind": "score-sheets", "table": 7}, 409, "There is no match to be played at table 7 now."),
        ({"kind": "team-cards", "teams": [99]}, 409, "No team with that number is playing."),
        ({"kind": "results"}, 409, "There are no results until the last part of the tournament is under way."),
    ],
)
def test_an_order_that_cannot_be_met_is_refused_with_a_sentence(director, event, order, status, detail):
    reply = director.attempt(f"{event.path}/documents/", order)
    assert (reply.status, reply.json["detail"], Job.objects.count()) == (status, detail, 0)


@pytest.mark.parametrize("kind", sorted(set(KINDS) - {"blank-bracket", "blank-score-sheets"}))
def test_only_blank_documents_need_no_tournament(director, kind):
    assert director.attempt("/documents/", {"kind": kind, "count": 2}).refusal == (400, "needs_tournament")
