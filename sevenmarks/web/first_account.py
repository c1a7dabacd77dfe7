"""The links that let someone in who has no password yet."""

from django.contrib.auth.tokens import default_token_generator
from django.urls import reverse
from django.utils.crypto import salted_hmac

from players.models import User


def first_account_secret() -> str:
    """Shown only in the window where the server was started."""
    return salted_hmac("first-account", "", algorithm="sha256").hexdigest()[:24]


def password_path(user: User) -> str:
    return reverse("desk:password", args=[user.pk, default_token_generator.make_token(user)])
