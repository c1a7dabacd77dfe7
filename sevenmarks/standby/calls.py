"""One laptop's requests to the other. Each proves that it knows the pairing's code, for that purpose alone."""

import json
from http.client import HTTPException
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

from django.utils.crypto import salted_hmac

PATIENCE_SECONDS = 2
_direct = build_opener(ProxyHandler({}))


class NoAnswer(Exception):
    """Its words are for the director."""


class Refused(NoAnswer):
    """The other laptop is there, and has not stepped down."""


def proof(code: str, purpose: str) -> str:
    return salted_hmac("standby", purpose, secret=code, algorithm="sha256").hexdigest()


def call(address: str, code: str, purpose: str, body: bytes = b"", query: str = "") -> bytes:
    headers = {"Authorization": f"Standby {proof(code, purpose)}", "Content-Type": "application/octet-stream"}
    try:
        with _direct.open(
            Request(f"{address}/standby/{purpose}/?{query}", body, headers), timeout=PATIENCE_SECONDS
        ) as reply:
            return bytes(reply.read())
    except HTTPError as error:
        try:
            raise (Refused if error.code in (403, 409) else NoAnswer)(json.load(error)["detail"]) from None
        except (ValueError, LookupError, TypeError, OSError):
            raise NoAnswer(f"What answers at {address} is not a Seven Marks that takes a standby.") from None
    except (OSError, HTTPException):
        raise NoAnswer(f"Nothing answers at {address}.") from None
