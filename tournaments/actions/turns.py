"""Who goes next, on SQLite. PostgreSQL needs none of this: it has row locks, and the web nodes share the work."""

import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from django.db import connection, transaction

# SQLite's own wait for a writer sleeps and retries; queueing here first halves the slowest writes.
_writers = threading.RLock()
_turn = threading.Lock()
_this_thread = threading.local()


@contextmanager
def in_turn() -> Iterator[None]:
    """Short requests are quicker one at a time, since every SQLite call hands Python to another thread."""
    if connection.vendor != "sqlite":
        yield
        return
    with _turn:
        _this_thread.has_turn = True
        try:
            yield
        finally:
            _this_thread.has_turn = False


@contextmanager
def writing() -> Iterator[None]:
    """A transaction. Committing it is mostly waiting for the disk, so another request has the turn meanwhile."""
    gives_way = getattr(_this_thread, "has_turn", False) and not connection.in_atomic_block
    with ExitStack() as afterwards, ExitStack() as queue:
        if connection.vendor == "sqlite":
            queue.enter_context(_writers)
        with transaction.atomic():
            yield
            if gives_way:
                _turn.release()
                # Only once out of the queue: whoever has the turn by then may be waiting in it.
                afterwards.callback(_turn.acquire)
