"""The first account, signing in, and joining a desk by invitation."""

from typing import Any

from django import forms
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.forms import AuthenticationForm
from django.contrib.auth.password_validation import validate_password
from django.contrib.auth.views import LoginView
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.crypto import constant_time_compare
from django.views.decorators.http import require_POST

from players.models import User
from sevenmarks.web.addresses import comes_from_elsewhere, own_address
from sevenmarks.web.errors import error_response
from sevenmarks.web.first_account import first_account_secret, password_path
from sevenmarks.web.forms import Line, refusals_shown_on
from sevenmarks.web.throttling import Limit, sender_of
from sevenmarks.web.tunnels import was_forwarded
from tournaments.actions.accounts import create_first_account
from tournaments.actions.helpers import accept_invitation, join_with_new_account
from tournaments.queries.access import has_first_account, invitation_with_key, tournaments_of

LONGEST_ACCOUNT_NAME = 60
LONGEST_PASSWORD = 200
GUESSES_AT_ONE_NAME = Limit("wrong-password", most=10, seconds=300)
GUESSES_AT_ANY = Limit("wrong-passwords", most=100, seconds=300)


class NewAccountForm(forms.Form):
    name = Line(
        label="Your name",
        max_length=LONGEST_ACCOUNT_NAME,
        help_text="You sign in with it, and the history shows it beside your changes.",
        widget=forms.TextInput(attrs={"autocomplete": "username", "autofocus": True}),
    )
    password = forms.CharField(
        label="Choose a password",
        max_length=LONGEST_PASSWORD,
        strip=False,
        help_text="At least 8 characters.",
        validators=[validate_password],
        widget=forms.PasswordInput(attrs={"autocomplete": "new-password"}),
    )

    def clean_name(self) -> str:
        return str(User.normalize_username(self.cleaned_data["name"]))


class SignInForm(AuthenticationForm):
    error_messages = {
        **AuthenticationForm.error_messages,
        "invalid_login": "That name and password do not go together. Capital letters count in both.",
    }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].label = "Your name"

    def clean(self) -> dict[str, Any]:
        """Counted by address too, so that a stranger's guesses cannot lock the director out."""
        assert self.request
        sender = sender_of(self.request)
        counts = ((GUESSES_AT_ONE_NAME, f"{sender} {self.cleaned_data.get('username')}"), (GUESSES_AT_ANY, sender))
        if any(limit.is_spent(who) for limit, who in counts):
            raise forms.ValidationError("Too many wrong passwords. Wait five minutes, then try again.")
        try:
            return super().clean()
        except forms.ValidationError:
            for limit, who in counts:
                limit.spend(who)
            raise


class SignIn(LoginView):
    form_class = SignInForm
    template_name = "desk/club/sign_in.html"
    extra_context = {"has_first_account": has_first_account}


@require_POST
def forgotten(request: HttpRequest) -> HttpResponse:
    """Whoever can read the server's window could make the first account, and so may set its password."""
    administrator = User.objects.filter(is_superuser=True).order_by("pk").first()
    if administrator is None or comes_from_elsewhere(request):
        messages.info(request, "Ask whoever runs Seven Marks to make you a link, under “Clubs and accounts”.")
    else:
        link = own_address(request.META["SERVER_NAME"], int(request.META["SERVER_PORT"])) + password_path(administrator)
        print(f"To choose a new password for {administrator.get_username()}, open:\n  {link}\n", flush=True)
        messages.info(request, "Look in the window where Seven Marks was started: it now shows a link to open.")
    return redirect("desk:sign-in")


def first_account(request: HttpRequest, secret: str) -> HttpResponse:
    if was_forwarded(request) or not constant_time_compare(secret, first_account_secret()):
        raise Http404
    if has_first_account():
        return redirect("desk:home")
    form = NewAccountForm(request.POST or None)
    if form.is_valid():
        with refusals_shown_on(form):
            login(request, create_first_account(**form.cleaned_data))
            return redirect("desk:new")
    return render(request, "desk/club/first_account.html", {"form": form})


def demo(request: HttpRequest, secret: str) -> HttpResponse:
    if not (settings.IS_DEMO and constant_time_compare(secret, first_account_secret())):
        raise Http404
    director = User.objects.earliest("pk")
    login(request, director)
    return redirect("desk:floor", tournaments_of(director).earliest("pk").slug)


def join(request: HttpRequest, key: str) -> HttpResponse:
    invitation = invitation_with_key(key)
    if invitation is None:
        detail = "It has been used, or is over a week old. Ask the director for another, or sign in if you have joined."
        return error_response(request, 404, "not_found", "This invitation no longer works", detail)
    user = request.user if isinstance(request.user, User) else None
    form = (forms.Form if user else NewAccountForm)(request.POST if request.method == "POST" else None)
    if form.is_valid():
        with refusals_shown_on(form):
            if user:
                accept_invitation(invitation, user)
            else:
                login(request, join_with_new_account(invitation, **form.cleaned_data))
            messages.success(request, f"You are at the desk of {invitation.tournament.name}.")
            return redirect("desk:floor", invitation.tournament.slug)
    return render(request, "desk/club/join.html", {"form": form, "invitation": invitation})
