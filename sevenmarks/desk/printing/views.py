"""The desk's pages for printing."""

from typing import Any
from urllib.parse import urlsplit
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpResponse, JsonResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from rest_framework.exceptions import ValidationError

from sevenmarks.jobs.documents import request_documents
from sevenmarks.printing.files import file_response
from sevenmarks.printing.logos import logo_address, read_logo
from sevenmarks.printing.needs import needs
from sevenmarks.printing.outdated import outdated
from sevenmarks.printing.shapes import OrderSerializer, StationerySerializer
from sevenmarks.web.access import DeskRequest, directing
from sevenmarks.web.addresses import hall_address, is_loopback, is_proven
from tournaments.actions.paper import change_stationery, set_logo
from tournaments.actors import Actor
from tournaments.models import OVER, Job, JobStatus, Stage, Tournament
from tournaments.queries.jobs import job_for, recent_jobs
from tournaments.queries.paper import stationery_of
from tournaments.refusals import Refusal

MOST_KINDS_AT_ONCE = 3


@never_cache
@directing
def print_page(request: DeskRequest, tournament: Tournament) -> HttpResponse:
    address, complaint = hall_address(request, tournament), None
    if request.method == "POST":
        try:
            if request.POST.get("form") in ("paper", "logo"):
                return _change_stationery(request, tournament)
            return _order(request, tournament, address)
        except (Refusal, ValidationError) as error:
            complaint = _complaint(request, error)
    stationery, stages = stationery_of(tournament), list(tournament.stages.all())
    context = {
        "tournament": tournament,
        "address": address,
        "is_unproven": not is_proven(request, tournament),
        "is_unreachable": is_loopback(urlsplit(address).hostname or ""),
        "outdated": (stale := outdated(tournament, address)),
        "needs": needs(tournament, stale),
        "stages": [_stage_choices(stage) for stage in sorted(stages, key=lambda stage: bool(stage.closed_at))],
        "first_stage": stages[0],
        "stationery": stationery,
        "logo": logo_address(stationery),
        "recent": recent_jobs(tournament),
        "complaint": complaint,
    }
    return render(request, "desk/printing/print.html", context, status=400 if complaint else 200)


@login_required
def blank_page(request: DeskRequest) -> HttpResponse:
    complaint = None
    if request.method == "POST":
        try:
            return _order(request, None, "")
        except (Refusal, ValidationError) as error:
            complaint = _complaint(request, error)
    return render(request, "desk/printing/blank.html", {"complaint": complaint}, status=400 if complaint else 200)


@never_cache
@login_required
def job_page(request: DeskRequest, job_id: UUID) -> HttpResponse:
    """Its script asks the same address for JSON, and opens the file when it is done."""
    job = _job(request, job_id)
    if request.headers.get("Accept") == "application/json":
        return JsonResponse({"status": job.status, "progress": job.progress})
    elsewhere = "desk:seasons:list" if job.kind == "season-standings" else "desk:printing:blank"
    back = reverse("desk:printing:page", args=[job.tournament.slug]) if job.tournament else reverse(elsewhere)
    return render(request, "desk/printing/job.html", {"job": job, "back": back})


@login_required
def job_file(request: DeskRequest, job_id: UUID) -> HttpResponse:
    job = _job(request, job_id)
    return file_response(job) if job.status == JobStatus.DONE else redirect("desk:printing:job", job.pk)


@directing
def logo(request: DeskRequest, tournament: Tournament, version: str) -> HttpResponse:
    png = stationery_of(tournament).logo
    if not png:
        raise Http404
    return HttpResponse(bytes(png), content_type="image/png", headers={"Cache-Control": "private, max-age=86400"})


def _job(request: DeskRequest, job_id: UUID) -> Job:
    job = job_for(request.user, job_id)
    if job is None:
        raise Http404
    return job


def _order(request: DeskRequest, tournament: Tournament | None, address: str) -> HttpResponse:
    kinds = request.POST.getlist("kind")[:MOST_KINDS_AT_ONCE] or [""]
    wanted = [OrderSerializer.read(_options(request.POST, kind)) for kind in kinds]
    job = request_documents(tournament, wanted, address, Actor(user=request.user))
    return redirect("desk:printing:file" if job.status == JobStatus.DONE else "desk:printing:job", job.pk)


def _options(typed: QueryDict, kind: str) -> QueryDict:
    """Team numbers may be typed in one box, as in “4, 17”."""
    options = typed.copy()
    options["kind"] = kind
    if "teams" in typed:
        options.setlist("teams", " ".join(typed.getlist("teams")).replace(",", " ").split() or [""])
    return options


def _change_stationery(request: DeskRequest, tournament: Tournament) -> HttpResponse:
    if request.POST["form"] == "paper":
        chosen = StationerySerializer.read(request.POST)
        changed = {name: value for name, value in chosen.items() if request.POST.get(f"shown_{name}") != str(value)}
        change_stationery(tournament, changed, request.actor)
        messages.success(request, "Saved your choice of paper.")
    elif "remove" in request.POST:
        set_logo(tournament, None, request.actor)
        messages.success(request, "Removed the logo.")
    else:
        upload: Any = request.FILES.get("logo")
        set_logo(tournament, read_logo(upload.read() if upload else b""), request.actor)
        messages.success(request, "The logo will be at the top of every page.")
    return redirect("desk:printing:page", tournament.slug)


def _complaint(request: DeskRequest, error: Refusal | ValidationError) -> dict[str, object]:
    """Shown in the form that was sent, with the typing kept."""
    why: Any = error.detail
    while not isinstance(why, str):
        why = next(iter(why.values() if isinstance(why, dict) else why))
    return {"form": request.POST.get("form"), "why": why, "typed": request.POST}


def _stage_choices(stage: Stage) -> dict[str, object]:
    rounds = list(stage.rounds.exclude(matches=None))
    unfinished = set(stage.matches.exclude(status__in=OVER).values_list("round", flat=True))
    current = next((each for each in rounds if each.pk in unfinished), rounds[-1] if rounds else None)
    return {"stage": stage, "rounds": rounds, "current": current, "is_open": bool(unfinished)}
