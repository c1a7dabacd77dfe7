"""The director's side of signing up ahead."""

from uuid import UUID

from django import forms
from django.conf import settings
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_POST

from sevenmarks.desk.confirming import confirm_entry
from sevenmarks.mail.links import address_for_emails
from sevenmarks.web.access import DeskRequest, directing, go_back
from sevenmarks.web.addresses import hall_address
from sevenmarks.web.editing import EditForm
from sevenmarks.web.forms import Moment, Number, YesOrNo, read_form
from sevenmarks.web.live import Context, live_page
from tournaments.actions.emails import email_links
from tournaments.actions.sign_ups import approve, decline, set_up_sign_up
from tournaments.formats.wording import counted
from tournaments.limits import MOST_ENTRIES
from tournaments.models import SignUpStatus, Tournament
from tournaments.models.sign_ups import LONGEST_WELCOME
from tournaments.queries.jobs import email_counts, failed_emails
from tournaments.queries.sign_ups import queue_of, sign_up_page_of, sign_ups_of, why_closed


class SignUpPageForm(EditForm):
    is_open = YesOrNo(label="The public page is", yes="Open", no="Closed")
    closes_at = Moment(label="It closes by itself on", required=False)
    cap = Number(
        min_value=1, max_value=MOST_ENTRIES, required=False, help_text="Entries beyond it join a waiting list."
    )
    takes_singles = forms.BooleanField(label="Take players who need a partner", required=False)
    welcome = forms.CharField(
        label="Words for the top of the page",
        max_length=LONGEST_WELCOME,
        required=False,
        widget=forms.Textarea(attrs={"rows": 2}),
    )


class ApprovalForm(forms.Form):
    up_to = forms.IntegerField(required=False)


@directing
def sign_ups(request: DeskRequest, tournament: Tournament) -> HttpResponse:
    page = sign_up_page_of(tournament)
    initial = {name: getattr(page, name) for name in SignUpPageForm.base_fields}
    form = SignUpPageForm(request.POST or None, initial=initial)
    if form.is_valid():
        set_up_sign_up(tournament, form.cleaned_data, request.actor)
        messages.success(request, "Saved.")
        return redirect("desk:sign-ups", tournament.slug)
    emails = email_counts(tournament)

    def context() -> Context:
        return {
            "form": form,
            "closed": why_closed(tournament, page, timezone.now()),
            "link": hall_address(request, tournament) + reverse("hall:sign-up", args=[tournament.slug]),
            "is_hosted": bool(settings.PUBLIC_URL),
            "queue": queue_of(tournament),
            "declined": sign_ups_of(tournament).filter(status=SignUpStatus.DECLINED),
            "can_email": bool(settings.EMAIL_HOST),
            "emails": emails,
            "failures": failed_emails(tournament),
        }

    return live_page(request, "desk/door/sign_ups.html", f"{tournament.revision}.{emails['queued']}", context)


@require_POST
@directing
def approving(request: DeskRequest, tournament: Tournament, sign_up_id: UUID | None = None) -> HttpResponse:
    """The button for all approves those that its page showed, and none that have signed up since."""
    shown = read_form(ApprovalForm, request)["up_to"]
    clear = (each.sign_up for each in queue_of(tournament).clear)
    ids = [sign_up_id] if sign_up_id else [each.pk for each in clear if shown is None or each.revision <= shown]

    def action(*_: object) -> str:
        approved = approve(tournament, ids, request.actor, link_address=address_for_emails(request, tournament))
        return f"Approved {counted(approved, 'sign-up')}."

    return confirm_entry(request, action)


@require_POST
@directing
def declining(request: DeskRequest, tournament: Tournament, sign_up_id: UUID) -> HttpResponse:
    undo = "undo" in request.POST
    decline(get_object_or_404(tournament.sign_ups, pk=sign_up_id), request.actor, undo=undo)
    messages.success(request, "They are back in the queue." if undo else "Declined. Their own page says so.")
    return go_back(request)


@require_POST
@directing
def emailing(request: DeskRequest, tournament: Tournament) -> HttpResponse:
    if address := address_for_emails(request, tournament):
        messages.success(request, f"Queued {counted(email_links(tournament, address, request.actor), 'e-mail')}.")
    else:
        messages.error(request, "No mail server is set up, so nothing was sent.")
    return go_back(request)
