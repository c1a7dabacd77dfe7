"""The desk's pages for printing."""

from typing import Any
from urllib.parse import urlsplit
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpResponse, JsonResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.cache import never_cache
from rest_framework.exceptions import ValidationError

from sevenmarks.desk.printing import forms
from sevenmarks.jobs.documents import request_documents
from sevenmarks.printing.files import file_response
from sevenmarks.printing.logos import logo_address, read_logo
from sevenmarks.printing.needs import needs
from sevenmarks.printing.outdated import Outdated, outdated
from sevenmarks.printing.pictures import picture_of
from sevenmarks.printing.shapes import OrderSerializer
from sevenmarks.web.access import DeskRequest, directing
from sevenmarks.web.addresses import hall_address, is_loopback, is_lost, is_proven
from sevenmarks.web.forms import read_form
from tournaments.actions.paper import change_stationery, set_logo
from tournaments.actors import Actor
from tournaments.models import Job, JobStatus, Stage, Stationery, Tournament
from tournaments.models.jobs import PDF
from tournaments.queries.jobs import job_for, recent_jobs
from tournaments.queries.paper import stationery_of
from tournaments.queries.rounds import rounds_to_play
from tournaments.refusals import Refusal

MOST_KINDS_AT_ONCE = 3


@never_cache
@directing
def print_page(request: DeskRequest, tournament: Tournament) -> HttpResponse:
    address, why = hall_address(request, tournament), ""
    if request.method == "POST":
        try:
            if request.POST.get("form") in ("paper", "logo"):
                return _change_stationery(request, tournament)
            return _order(request, tournament, address)
        except (Refusal, ValidationError) as error:
            why = _why(error)
    stationery, stages = stationery_of(tournament), list(tournament.stages.all())
    page, stale = forms.PageOfForms(request.POST, why), outdated(tournament, address)
    context = {
        "tournament": tournament,
        "address": address,
        "is_unproven": not is_proven(request, tournament),
        "is_lost": is_lost(address),
        "is_unreachable": is_loopback(urlsplit(address).hostname or ""),
        "outdated": stale,
        "reprints": _reprint_forms(page, stale),
        "needs": [
            (
                need,
                page.add(
                    f"need{need.label}", kind=need.kinds, stage=need.stage, round=need.round, matches=need.matches
                ),
            )
            for need in needs(tournament, stale)
        ],
        "stages": [_stage_forms(page, stage) for stage in sorted(stages, key=lambda stage: bool(stage.closed_at))],
        "forms": {
            "cards": page.add("cards", kind="team-cards"),
            "card": page.add("card", forms.CardForm, kind="team-cards"),
            "numbered": page.add("numbered", forms.NumberedCardsForm, kind="numbered-cards"),
            "rules": page.add("rules"),
            "tables": page.add("tables", forms.TableNumbersForm, kind="table-numbers"),
            "poster": page.add("poster", forms.PosterForm, kind="poster"),
            "results": page.add("results"),
            "certificates": page.add("certificates", forms.CertificatesForm, kind="certificates"),
            "paper": page.add("paper", forms.PaperForm, {"initial": _paper_chosen(stationery)}),
            "logo": page.add("logo"),
        },
        "first_stage": stages[0],
        "logo": logo_address(stationery),
        "recent": recent_jobs(tournament),
        "why": page.why,
    }
    return render(request, "desk/printing/print.html", context, status=400 if why else 200)


@login_required
def blank_page(request: DeskRequest) -> HttpResponse:
    why = ""
    if request.method == "POST":
        try:
            return _order(request, None, "")
        except (Refusal, ValidationError) as error:
            why = _why(error)
    page = forms.PageOfForms(request.POST, why)
    context = {
        "bracket": page.add("bracket", forms.BlankBracketForm, kind="blank-bracket"),
        "sheets": page.add("sheets", forms.BlankSheetsForm, kind="blank-score-sheets"),
    }
    return render(request, "desk/printing/blank.html", context, status=400 if why else 200)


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
    if job.status != JobStatus.DONE:
        return redirect("desk:printing:job", job.pk)
    if "picture" not in request.GET or not (job.file and job.media_type == PDF):
        return file_response(job)
    headers = {"Content-Disposition": content_disposition_header(False, f"{slugify(job.title)}.png")}
    return HttpResponse(picture_of(bytes(job.file)), content_type="image/png", headers=headers)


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
    page = reverse("desk:printing:file" if job.status == JobStatus.DONE else "desk:printing:job", args=[job.pk])
    return redirect(page + "?picture" * ("picture" in request.GET))


def _options(typed: QueryDict, kind: str) -> QueryDict:
    """Team numbers may be typed in one box, as in “4, 17”."""
    options = typed.copy()
    options["kind"] = kind
    if "teams" in typed:
        options.setlist("teams", " ".join(typed.getlist("teams")).replace(",", " ").split() or [""])
    return options


def _change_stationery(request: DeskRequest, tournament: Tournament) -> HttpResponse:
    if request.POST["form"] == "paper":
        chosen = read_form(forms.PaperForm, request, initial=_paper_chosen(stationery_of(tournament)))
        change_stationery(tournament, chosen, request.actor)
        messages.success(request, "Saved your choice of paper.")
    elif "remove" in request.POST:
        set_logo(tournament, None, request.actor)
        messages.success(request, "Removed the logo.")
    else:
        upload: Any = request.FILES.get("logo")
        set_logo(tournament, read_logo(upload.read() if upload else b""), request.actor)
        messages.success(request, "The logo will be at the top of every page.")
    return redirect("desk:printing:page", tournament.slug)


def _paper_chosen(stationery: Stationery) -> dict[str, object]:
    return {"paper": stationery.paper, "per_page": stationery.per_page}


def _why(error: Refusal | ValidationError) -> str:
    why: Any = error.detail
    while not isinstance(why, str):
        why = next(iter(why.values() if isinstance(why, dict) else why))
    return why


def _reprint_forms(page: forms.PageOfForms, stale: Outdated) -> dict[str, object]:
    matches, teams = (tuple(each.which for each in own) for own in (stale.sheets, stale.cards))
    return {
        "sheets": matches and page.add("outdated-sheets", kind="score-sheets", matches=matches),
        "cards": teams and page.add("outdated-cards", kind="team-cards", teams=teams),
        "walls": [
            (each, page.add(each.subject, kind=each.kind, stage=each.stage, round=each.round)) for each in stale.walls
        ],
        "numbered": stale.numbered_cards and page.add("outdated-numbered", kind="numbered-cards"),
    }


def _stage_forms(page: forms.PageOfForms, stage: Stage) -> dict[str, object]:
    key, rounds = stage.key, list(stage.rounds.exclude(matches=None).values_list("number", flat=True))
    unfinished = set(rounds_to_play(stage).values_list("number", flat=True))
    shown: dict[str, object] = {"stage": stage, "is_open": bool(unfinished)}
    if stage.is_bracket:
        shown["bracket"] = page.add(f"bracket-{key}", forms.StageForm, kind="bracket", stage=key)
        shown["sheets"] = unfinished and page.add(f"sheets-{key}", forms.StageForm, kind="score-sheets", stage=key)
    elif rounds:
        options = {"rounds": rounds, "initial": {"round": min(unfinished, default=rounds[-1])}}
        shown["round"] = page.add(f"round-{key}", forms.StageForm, options, stage=key)
        shown["all"] = page.add(f"all-{key}", stage=key)
    return shown
