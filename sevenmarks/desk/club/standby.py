"""The page of a laptop that stands by, or has been replaced; and the first laptop's buttons."""

from datetime import UTC, datetime

from django import forms
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from sevenmarks.backups.files import uses_sqlite
from sevenmarks.backups.folders import own_folder
from sevenmarks.standby import following, leading
from sevenmarks.standby.calls import NoAnswer
from sevenmarks.web import pairing
from sevenmarks.web.access import DeskRequest, directing, go_back
from sevenmarks.web.addresses import is_at_the_laptop
from sevenmarks.web.forms import Line
from sevenmarks.web.live import live_page
from sevenmarks.web.pairing import Role
from sevenmarks.web.validators import clean_address
from tournaments.keys import CODE_LENGTH, read_code
from tournaments.models import Tournament
from tournaments.queries.access import has_first_account
from tournaments.refusals import Refusal


class LinkForm(forms.Form):
    link = Line(
        label="The pairing link",
        max_length=200,
        help_text="The other laptop shows it in Set-up, under Backups.",
        widget=forms.TextInput(attrs={"autocomplete": "off", "autofocus": True}),
    )

    def clean_link(self) -> tuple[str, str]:
        address, _, code = self.cleaned_data["link"].rstrip("/").rpartition("/")
        if not address or len(code := read_code(code)) != 2 * CODE_LENGTH:
            raise forms.ValidationError("Type all of it, as in 192.168.1.20:8042/ABCD-EFGH-JKMN.")
        return clean_address(address.strip()), code


def standby(request: HttpRequest) -> HttpResponse:
    """Whoever is at a laptop that stands by may press its button, since the accounts are in the copy."""
    state, port = pairing.current(), int(request.META["SERVER_PORT"])
    if not (uses_sqlite() and is_at_the_laptop(request)):
        raise PermissionDenied("This page opens only on the laptop itself.")
    form = LinkForm(request.POST if "link" in request.POST else None)
    can_choose = state.role == Role.FOLLOWING or request.user.is_superuser or not has_first_account()
    if request.method == "POST" and state.role != Role.TAKING_OVER:
        if not can_choose:
            return redirect_to_login(request.path)
        try:
            if "take_over" in request.POST:
                following.take_over(port)
            elif "alone" in request.POST and state.role != Role.LEADING:
                if kept := following.stop_following():
                    messages.info(
                        request, f"The copy was not current, and may be the only one, so it is kept as {kept}."
                    )
            elif form.is_valid():
                _check_it_can_stand_by(state)
                peer, code = form.cleaned_data["link"]
                following.start_following(peer, code, port)
        except (NoAnswer, Refusal) as error:
            form.add_error(None, str(error)) if form.is_bound else messages.error(request, str(error))
        if not form.errors:
            return redirect(request.path)
    contact = pairing.contact
    copied_at = following.copy_file().stat().st_mtime if following.copy_file().exists() else None
    context = {
        "form": form,
        "state": state,
        "contact": contact,
        "can_choose": can_choose,
        "left_behind": Tournament.objects.filter(uuid__in=state.left_behind),
        "folder": state.left_behind and own_folder(),
        "copied_at": copied_at and datetime.fromtimestamp(copied_at, UTC),
    }
    version = f"{state.role}.{state.epoch}.{state.has_offered}.{contact.is_current}.{len(contact.trouble)}"
    return live_page(request, "desk/club/standby.html", version, lambda: context)


def _check_it_can_stand_by(state: pairing.Pairing) -> None:
    if state.role == Role.LEADING and state.peer and pairing.contact.is_current:
        raise NoAnswer("This laptop is in charge, and has a standby of its own.")
    if state.role == Role.REPLACED and not state.has_offered:
        leading.ask_whether_replaced()


@require_POST
@directing
def pair(request: DeskRequest, tournament: Tournament) -> HttpResponse:
    if not request.user.is_superuser or settings.PUBLIC_URL or not uses_sqlite():
        raise PermissionDenied("Only a laptop’s own administrator can give it a standby.")
    if "stop" in request.POST:
        leading.do_without()
    else:
        leading.offer_a_link()
    return go_back(request)
