"""Noticing that an event was replaced from a file in the middle of a request.

Its rows then have new ids, so whatever the request has read of it is void.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

# For each event that this request has read, its `replaced_in` at the time.
_first_seen: ContextVar[dict[int, int]] = ContextVar("first_seen")


@contextmanager
def watching() -> Iterator[None]:
    token = _first_seen.set({})
    try:
        yield
    finally:
        _first_seen.reset(token)


def watched() -> dict[int, int]:
    return _first_seen.get({})


def has_happened(tournament_id: int, replaced_in: int) -> bool:
    return watched().get(tournament_id, replaced_in) != replaced_in
