"""For whoever runs the server: clubs, their owners, and links that set a password."""

from django import forms
from django.contrib.auth import login
from django.contrib.auth.tokens import default_token_generator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from players.models import User
from sevenmarks.desk.club.accounts import LONGEST_ACCOUNT_NAME, NewAccountForm
from sevenmarks.web.access import DeskRequest, administering
from sevenmarks.web.addresses import likely_addresses
from sevenmarks.web.errors import error_response
from sevenmarks.web.first_account import password_path
from sevenmarks.web.forms import Line, refusals_shown_on
from sevenmarks.web.tunnels import was_forwarded
from tournaments.actions.accounts import add_club, set_password
from tournaments.queries.access import accounts


class ClubForm(forms.Form):
    club = Line(label="The club’s name", max_length=200)
    owner = Line(label="Its owner’s name", max_length=LONGEST_ACCOUNT_NAME, help_text="They sign in with it.")


class PasswordForm(forms.Form):
    password = NewAccountForm.base_fields["password"]


@administering
def host(request: DeskRequest) -> HttpResponse:
    wants_link = request.POST.get("link_for")
    form = ClubForm(None if wants_link else request.POST or None)
    user = get_object_or_404(accounts(), username=wants_link) if wants_link else None
    if form.is_valid():
        with refusals_shown_on(form, "owner"):
            user, form = add_club(form.cleaned_data["club"], form.cleaned_data["owner"]), ClubForm()
    link = likely_addresses(request)[0] + password_path(user) if user else ""
    return render(
        request, "desk/club/host.html", {"form": form, "accounts": accounts(), "link": link, "link_for": user}
    )


def password(request: HttpRequest, number: int, secret: str) -> HttpResponse:
    if was_forwarded(request):
        raise Http404
    user = User.objects.filter(pk=number, is_active=True).first()
    if not (user and default_token_generator.check_token(user, secret)):
        detail = "It has been used, or is over three days old. Ask whoever runs this server for another."
        return error_response(request, 404, "not_found", "This link no longer works", detail)
    form = PasswordForm(request.POST or None)
    if form.is_valid():
        set_password(user, form.cleaned_data["password"])
        login(request, user)
        return redirect("desk:home")
    return render(request, "desk/club/password.html", {"form": form, "account": user})
