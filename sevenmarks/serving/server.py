"""granian, with the settings that a hall full of phones needs."""

import errno
import gc
import socket
import sys
from collections.abc import Callable

from django.core.management import CommandError
from django.db import connections
from granian import Granian
from granian.constants import HTTPModes, Interfaces
from granian.log import LogLevels

# Each phone keeps a connection open, and granian stalls once that many are waiting.
MOST_CONNECTIONS = 8192
REQUEST_THREADS = 4


def check_port(host: str, port: int) -> None:
    """granian would share a busy port with another copy of itself, and phones would reach either."""
    try:
        with socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET):
            pass
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            advice = "Seven Marks may be running already, in another window. If not, choose another with --port."
            raise CommandError(f"Port {port} is in use. {advice}") from None
        raise CommandError(f"Cannot listen on {host}, port {port}: {error.strerror}.") from None


def run_server(host: str, port: int, on_start: Callable[[], None]) -> None:
    _raise_open_file_limit()
    # The worker may be a fork of this process, and must not inherit its connection.
    connections.close_all()
    # Nor should either one's collector write to all that is loaded, which would make the two stop sharing it.
    gc.freeze()
    server = Granian(
        "sevenmarks.wsgi:application",
        address=host,
        port=port,
        interface=Interfaces.WSGI,
        http=HTTPModes.http1,
        blocking_threads=REQUEST_THREADS,
        backlog=MOST_CONNECTIONS,
        backpressure=MOST_CONNECTIONS,
        websockets=False,
        respawn_failed_workers=True,
        workers_kill_timeout=3,
        log_level=LogLevels.error,
    )
    server.on_startup(on_start)
    server.serve()


def _raise_open_file_limit() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = MOST_CONNECTIONS + 1024
        if soft != resource.RLIM_INFINITY and soft < wanted:
            resource.setrlimit(
                resource.RLIMIT_NOFILE, (wanted if hard == resource.RLIM_INFINITY else min(wanted, hard), hard)
            )
