"""The secret in the link that creates the first account. It is shown only where the server was started."""

from django.utils.crypto import salted_hmac


def first_account_secret() -> str:
    return salted_hmac("first-account", "", algorithm="sha256").hexdigest()[:24]
