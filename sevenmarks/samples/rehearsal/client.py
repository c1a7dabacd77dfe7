"""Requests to the one server that was named. No proxy is used, and no redirect is followed."""

import json
import time
from contextlib import closing
from dataclasses import dataclass, replace
from http.client import HTTPConnection, HTTPException, HTTPSConnection
from typing import Any
from urllib.parse import urlsplit

from scoring.notation.fields import Json

TIMEOUT_SECONDS = 60
SECONDS_BETWEEN_TRIES = 0.5


class Stopped(Exception):
    """The rehearsal cannot go on. The message is a sentence for a person."""


class Refused(Stopped):
    def __init__(self, code: str, detail: str) -> None:
        super().__init__(f"The server refused: {detail}")
        self.code = code


@dataclass(frozen=True)
class Client:
    """With `patience`, a request that goes unanswered is tried again for that many seconds."""

    address: str
    authorization: str
    patience: float = 0

    def as_team(self, key: str) -> "Client":
        return replace(self, authorization=f"Team {key}")

    def get(self, path: str) -> Any:
        return self._insist("GET", path, None)

    def post(self, path: str, data: Json) -> Any:
        return self._insist("POST", path, data)

    def listing(self, path: str, query: str = "") -> list[Json]:
        """By page number, since a `next` link could name another host."""
        pages = [self.get(f"{path}?{query}")]
        while pages[-1]["next"]:
            pages.append(self.get(f"{path}?{query}&page={len(pages) + 1}"))
        return [item for page in pages for item in page["results"]]

    def post_and_hang_up(self, path: str, data: Json) -> None:
        """As a phone that loses its signal: the server may or may not act on it."""
        try:
            with closing(self._connection()) as connection:
                self._request(connection, "POST", path, data)
        except (OSError, HTTPException):
            return

    def _insist(self, method: str, path: str, data: Json | None) -> Any:
        deadline = time.monotonic() + self.patience
        while True:
            try:
                return self._exchange(method, path, data)
            except (OSError, HTTPException) as error:
                if time.monotonic() >= deadline:
                    raise Stopped(f"No answer from {self.address} ({error}). Is Seven Marks running there?") from None
                time.sleep(SECONDS_BETWEEN_TRIES)

    def _exchange(self, method: str, path: str, data: Json | None) -> Any:
        with closing(self._connection()) as connection:
            self._request(connection, method, path, data)
            response = connection.getresponse()
            body = response.read()
        try:
            reply = json.loads(body)
            if response.status >= 300:
                raise Refused(reply["code"], reply["detail"])
        except (ValueError, LookupError, TypeError):
            raise Stopped(f"{self.address} answered {response.status}, and not as Seven Marks would.") from None
        return reply

    def _connection(self) -> HTTPConnection:
        parts = urlsplit(self.address)
        return (HTTPSConnection if parts.scheme == "https" else HTTPConnection)(parts.netloc, timeout=TIMEOUT_SECONDS)

    def _request(self, connection: HTTPConnection, method: str, path: str, data: Json | None) -> None:
        headers = {"Authorization": self.authorization, "Content-Type": "application/json"}
        connection.request(method, f"/api/v1{path}", None if data is None else json.dumps(data).encode(), headers)
