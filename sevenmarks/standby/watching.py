"""The server's thread that keeps in touch with the other laptop, if there is one."""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager

from django.db import connection

from sevenmarks.standby.following import keep_up
from sevenmarks.standby.leading import ask_whether_replaced
from sevenmarks.web import pairing
from sevenmarks.web.pairing import Role

logger = logging.getLogger(__name__)
EVERY_SECONDS = 0.7


@contextmanager
def watching(port: int, stop_server: Callable[[], None]) -> Iterator[None]:
    """A laptop that comes back asks whether it is still in charge before it answers anyone."""
    stopping = threading.Event()

    def watch() -> None:
        while not stopping.wait(EVERY_SECONDS):
            try:
                _look(port, stop_server)
            except Exception:
                logger.exception("Keeping in touch with the other laptop went wrong.")

    if pairing.current().role == Role.LEADING:
        _look(port, stop_server)
    threading.Thread(target=watch, name="standby", daemon=True).start()
    try:
        yield
    finally:
        stopping.set()


def _look(port: int, stop_server: Callable[[], None]) -> None:
    state = pairing.current()
    has_lost_touch = state.role == Role.LEADING and state.peer and not pairing.contact.is_current
    if state.role == Role.FOLLOWING:
        keep_up(port)
    elif state.role == Role.TAKING_OVER:
        stop_server()
    elif has_lost_touch or (state.role == Role.REPLACED and not state.has_offered):
        with closing(connection):
            ask_whether_replaced()
