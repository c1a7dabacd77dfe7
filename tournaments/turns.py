"""Who goes next, on SQLite. PostgreSQL needs none of this: it has row locks, and the web nodes share the work."""

import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext

from django.db import connection, transaction

from tournaments.journal import checkpoint_if_due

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
def out_of_turn() -> Iterator[None]:
    """Lets other requests by during something slow. Whatever lock is taken inside must also be released inside."""
    if not getattr(_this_thread, "has_turn", False):
        yield
        return
    _turn.release()
    _this_thread.has_turn = False
    try:
        yield
    finally:
        _turn.acquire()
        _this_thread.has_turn = True


@contextmanager
def writing() -> Iterator[None]:
    """A transaction. Committing it is mostly waiting for the disk, so another request has the turn meanwhile."""
    is_outermost = not connection.in_atomic_block
    queue: AbstractContextManager[object] = _writers if connection.vendor == "sqlite" else nullcontext()
    # The turn is taken back only once out of the queue: whoever has it by then may be waiting there.
    with ExitStack() as afterwards, queue:
        with transaction.atomic():
            yield
            if is_outermost:
                afterwards.enter_context(out_of_turn())
        if is_outermost and connection.vendor == "sqlite":
            checkpoint_if_due(connection.settings_dict["NAME"], connection.connection)
