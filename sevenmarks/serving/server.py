"""uvicorn, with the settings that a hall full of phones needs."""

import errno
import signal
import socket
import sys
from contextlib import suppress

import psutil
import uvicorn
from django.conf import settings
from django.core.management import CommandError
from django.utils.module_loading import import_string

from sevenmarks.serving.connections import PATIENCE_SECONDS, Connection
from sevenmarks.serving.doors import Doors
from sevenmarks.serving.gateway import Gateway

MOST_CONNECTIONS = 8192
SECONDS_TO_FINISH = 3
ANOTHER_COPY = "another Seven Marks"
IF_BUSY = "Close that, or restart the computer, and start Seven Marks again. Or give it another port with --port."
# Ctrl+C, `kill`, a closed terminal, Ctrl+\ and Windows' Ctrl+Break.
STOPPING = [
    getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGBREAK") if hasattr(signal, name)
]


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, backlog=MOST_CONNECTIONS, dualstack_ipv6=host == "::")
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            holder = _holder_of(port)
            # On another port, a new version would upgrade the database under an old one.
            advice = "Close its window, and start this again." if holder == ANOTHER_COPY else IF_BUSY
            raise CommandError(f"Port {port} is in use by {holder}. {advice}") from None
        raise CommandError(
            f"Cannot listen on {host}, port {port}: {error.strerror}. Give it another with --port."
        ) from None


def _holder_of(port: int) -> str:
    with suppress(psutil.Error, OSError):
        for each in psutil.net_connections("tcp"):
            if each.status == psutil.CONN_LISTEN and each.laddr and each.laddr.port == port and each.pid:
                program = psutil.Process(each.pid)
                is_ours = any("sevenmarks" in part for part in program.cmdline())
                return ANOTHER_COPY if is_ours else f"the program “{program.name()}”"
    return "another program"


class Server(uvicorn.Server):
    """From the moment that it is made, a signal asks it to stop, and cuts short nothing that follows."""

    def __init__(self, host: str, public_port: int | None = None) -> None:
        _raise_open_file_limit()
        doors = Doors(import_string(settings.WSGI_APPLICATION), public_port)
        self.gateway = Gateway(doors, doors.from_memory, host)
        config = uvicorn.Config(
            self.gateway,
            interface="asgi3",
            http=Connection,
            ws="none",
            lifespan="off",
            backlog=MOST_CONNECTIONS,
            limit_concurrency=MOST_CONNECTIONS,
            timeout_keep_alive=PATIENCE_SECONDS,
            timeout_graceful_shutdown=SECONDS_TO_FINISH,
            proxy_headers=False,
            server_header=False,
            access_log=False,
            log_config=None,
            log_level="error",
        )
        super().__init__(config)
        for number in STOPPING:
            # As under `nohup`, which asks to outlast the terminal.
            if signal.getsignal(number) != signal.SIG_IGN:
                signal.signal(number, lambda *_: self.stop())

    def stop(self) -> None:
        self.should_exit = True

    def run(self, sockets: list[socket.socket] | None = None) -> None:
        """Returns once no request is left that could write."""
        with self.gateway.threads:
            super().run(sockets)


def _raise_open_file_limit() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = MOST_CONNECTIONS + 1024
        if soft != resource.RLIM_INFINITY and soft < wanted:
            resource.setrlimit(
                resource.RLIMIT_NOFILE, (wanted if hard == resource.RLIM_INFINITY else min(wanted, hard), hard)
            )
