"""One connection, and how long it may stall. uvicorn times only the wait between two requests."""

import asyncio
import re
import socket
import struct
import sys
from typing import Any

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol, RequestResponseCycle

PATIENCE_SECONDS = 20
LONGEST_HEAD = 64 * 1024
NO_LINGERING = struct.pack("HH" if sys.platform == "win32" else "ii", 1, 0)
OFFER_TO_UPGRADE = re.compile(rb"\r\nupgrade:[^\r]*(?=\r\n)", re.IGNORECASE)


class Connection(HttpToolsProtocol):
    """It is dropped unless it `makes_progress` often enough, or `waits_for_us`."""

    waits_for_us = False
    _answering: RequestResponseCycle | None = None
    # None while a body is arriving.
    _head_length: int | None = 0

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._socket = transport.get_extra_info("socket")
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.app_state = {"connection": self}
        self.makes_progress()
        self._watch()

    def connection_lost(self, exc: Exception | None) -> None:
        self._timer.cancel()
        # uvicorn tells only the last of several requests that were sent together.
        if self._answering:
            self._answering.disconnected = True
        super().connection_lost(exc)

    def _start_asgi_task(self, cycle: RequestResponseCycle, app: Any) -> None:
        self._answering = cycle
        super()._start_asgi_task(cycle, app)

    def makes_progress(self) -> None:
        self._progressed_at = self.loop.time()

    def _watch(self) -> None:
        left = PATIENCE_SECONDS - (0 if self.waits_for_us else self.loop.time() - self._progressed_at)
        if left > 0:
            self._timer = self.loop.call_later(left, self._watch)
            return
        if self.transport.get_write_buffer_size():
            # Or the system would go on offering what it holds to a reader that has gone.
            self._socket.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, NO_LINGERING)
        self.transport.abort()

    def data_received(self, data: bytes) -> None:
        if self._head_length is not None:
            head, gap, body = data.partition(b"\r\n\r\n")
            self._head_length += len(head)
            if self._head_length > LONGEST_HEAD:
                self.send_400_response("The request's address and headers are too long.")
                return
            # httptools would skip the body of a request that offers HTTP/2, as Java's and curl's may.
            data = OFFER_TO_UPGRADE.sub(b"", head + gap) + body
        super().data_received(data)

    def on_headers_complete(self) -> None:
        self._head_length = None
        if self.parser.should_upgrade():
            raise ValueError("No upgrade is offered, and its body would be lost.")
        super().on_headers_complete()

    def on_message_complete(self) -> None:
        self._head_length = 0
        super().on_message_complete()

    def shutdown(self) -> None:
        """Stopping waits only for answers that are being worked out."""
        super().shutdown()
        if not self.waits_for_us:
            self.transport.abort()
