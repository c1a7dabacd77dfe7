"""An event's file, down from the desk and back again; and the laptop's own backups."""

from pathlib import Path
from tempfile import TemporaryDirectory
from textwrap import wrap

from django import forms
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.http import content_disposition_header

from sevenmarks.backups import folders
from sevenmarks.backups.downloads import MEDIA_TYPE, event_download
from sevenmarks.backups.events import keep_before_replacing
from sevenmarks.backups.files import uses_sqlite, write_backup
from sevenmarks.desk.setup.drives import plugged_in
from sevenmarks.web import pairing
from sevenmarks.web.access import DeskRequest, administering, directing, own_club
from sevenmarks.web.addresses import likely_addresses
from sevenmarks.web.editing import EditForm
from sevenmarks.web.forms import refusals_shown_on
from tournaments.actions.importing import import_event
from tournaments.archive import SUFFIX
from tournaments.models import Tournament
from tournaments.refusals import Refusal


class SecondFolderForm(EditForm):
    place = forms.CharField(
        label="Also copy them to",
        max_length=300,
        required=False,
        help_text="Put in a USB stick and reload this page to choose it, or type any folder.",
    )


class EventFileForm(forms.Form):
    file = forms.FileField(
        label="The event’s file",
        allow_empty_file=True,
        error_messages={"required": "Choose a file."},
        widget=forms.FileInput(attrs={"accept": SUFFIX}),
    )
    replace = forms.BooleanField(
        label="Replace it with the file’s",
        required=False,
        help_text="Choose the file again. Newer scores are held for you. Newer entries and payments are removed.",
    )


@directing
def backups(request: DeskRequest, tournament: Tournament) -> HttpResponse:
    form = SecondFolderForm(
        request.POST if request.method == "POST" else None, initial={"place": folders.second_place()}
    )
    if form.is_bound and not (request.user.is_superuser and uses_sqlite()):
        raise PermissionDenied("Only this server’s administrator can choose where its backups go.")
    if form.is_valid():
        with refusals_shown_on(form, "place"):
            folders.set_second_place(form.cleaned_data["place"])
            messages.success(
                request, "Saved. Copies go there from the next minute." if form.cleaned_data["place"] else "Saved."
            )
            return redirect("desk:backups", tournament.slug)
    context = {
        "form": form,
        "is_laptop": uses_sqlite(),
        "folder": folders.own_folder(),
        "latest": folders.up_to_date_at(),
        "trouble": folders.trouble(),
        "can_pair": request.user.is_superuser and uses_sqlite() and not settings.PUBLIC_URL,
        "standby": pairing.current(),
        "own_address": likely_addresses(request)[0].removeprefix("http://"),
        "code": "-".join(wrap(pairing.current().code, 4)),
        "drives": [each for each in plugged_in() if each != folders.second_place()],
    }
    return render(request, "desk/setup/backups.html", context)


@directing
def download_event(request: DeskRequest, tournament: Tournament) -> HttpResponse:
    return event_download(tournament, request.user)


@administering
def download_everything(request: DeskRequest) -> HttpResponse:
    if not uses_sqlite():
        raise Http404
    name = folders.name_for(timezone.now())
    with TemporaryDirectory(dir=folders.own_folder()) as scratch:
        write_backup(path := Path(scratch, name))
        headers = {"Content-Disposition": content_disposition_header(True, name), "Cache-Control": "private, no-store"}
        return HttpResponse(path.read_bytes(), content_type=MEDIA_TYPE, headers=headers)


@login_required
def open_event(request: DeskRequest) -> HttpResponse:
    club = own_club(request)
    form, can_replace = EventFileForm(request.POST or None, request.FILES or None), False
    if form.is_valid():
        try:
            replacing = keep_before_replacing if form.cleaned_data["replace"] else None
            tournament = import_event(form.cleaned_data["file"], club, request.user, replacing=replacing)
        except Refusal as refusal:
            form.add_error("file", refusal.detail)
            can_replace = "slug" in refusal.facts
        else:
            messages.success(
                request, f"{tournament.changes.latest('revision').summary}. Phones send again what it lacks."
            )
            return redirect("desk:floor", tournament.slug)
    return render(request, "desk/club/open_event.html", {"form": form, "can_replace": can_replace})
