"""Between the network and Django. A thread is given only a whole request, and never waits for a reader."""

import asyncio
import sys
import time
from collections.abc import Awaitable, Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from tempfile import SpooledTemporaryFile
from typing import IO, Any
from urllib.parse import unquote_to_bytes
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from sevenmarks.serving.connections import Connection
from sevenmarks.web.middleware import largest_body

Message = dict[str, Any]
Shortcut = Callable[[WSGIEnvironment, StartResponse], Iterable[bytes] | None]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]

REQUEST_THREADS = 4
# A sender or a reader makes progress each time that it moves this much.
BYTES_RECEIVED, BYTES_SENT = 1024, 64 * 1024
BYTES_IN_MEMORY = 64 * 1024


class Gateway:
    """`from_memory` is asked first, with no thread, so it must never wait. It gives None if it cannot answer."""

    def __init__(self, application: WSGIApplication, from_memory: Shortcut, host: str) -> None:
        self.application, self.from_memory, self.host = application, from_memory, host
        self.threads = ThreadPoolExecutor(REQUEST_THREADS, "request")
        # Told each reply's path and status, and the seconds that it took.
        self.on_reply: Callable[[str, int, float], None] | None = None

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        connection, environ = scope["state"]["connection"], self._environ(scope)
        connection.makes_progress()
        has_body = "CONTENT_LENGTH" in environ or "HTTP_TRANSFER_ENCODING" in environ
        with SpooledTemporaryFile(BYTES_IN_MEMORY) if has_body else BytesIO() as body:
            if not has_body or await _receive_whole(connection, environ, body, receive):
                environ["wsgi.input"] = body
                await self._answer(connection, _Reply(environ), send)

    async def _answer(self, connection: Connection, reply: "_Reply", send: Send) -> None:
        began = time.perf_counter()
        if (block := reply.start(self.from_memory)) is None:
            block = await self._in_a_thread(connection, lambda: reply.start(self.application) or b"")
        if self.on_reply:
            self.on_reply(reply.environ["PATH_INFO"], reply.status, time.perf_counter() - began)
        if connection.transport.is_closing():
            # It is told of that in the loop's next turn, and would write until then.
            await asyncio.sleep(0)
        await send({"type": "http.response.start", "status": reply.status, "headers": reply.headers})
        while True:
            for start in range(0, max(len(block), 1), BYTES_SENT):
                if connection.transport.is_closing():
                    reply.is_abandoned = True
                    break
                piece, has_more = block[start : start + BYTES_SENT], start + BYTES_SENT < len(block)
                await send({"type": "http.response.body", "body": piece, "more_body": has_more or not reply.is_over})
                connection.makes_progress()
            if reply.is_over:
                return
            block = await self._in_a_thread(connection, reply.read)

    async def _in_a_thread(self, connection: Connection, work: Callable[[], bytes]) -> bytes:
        connection.waits_for_us = True
        try:
            return await connection.loop.run_in_executor(self.threads, work)
        finally:
            connection.waits_for_us = False
            connection.makes_progress()

    def _environ(self, scope: Message) -> WSGIEnvironment:
        environ: WSGIEnvironment = {
            "REQUEST_METHOD": scope["method"],
            "PATH_INFO": unquote_to_bytes(scope["raw_path"]).decode("latin-1"),
            "QUERY_STRING": scope["query_string"].decode("latin-1"),
            "SERVER_NAME": self.host,
            "SERVER_PORT": str(scope["server"][1]),
            "REMOTE_ADDR": scope["client"][0].removeprefix("::ffff:") if scope["client"] else "",
            "wsgi.url_scheme": "http",
            "wsgi.errors": sys.stderr,
        }
        for name, value in scope["headers"]:
            # With an underscore, a header could pass for one that a proxy has checked.
            if b"_" not in name:
                key = name.decode().upper().replace("-", "_")
                key = key if key in ("CONTENT_LENGTH", "CONTENT_TYPE") else f"HTTP_{key}"
                earlier = f"{environ[key]}{'; ' if key == 'HTTP_COOKIE' else ','}" if key in environ else ""
                environ[key] = earlier + value.decode("latin-1")
        return environ


async def _receive_whole(connection: Connection, environ: WSGIEnvironment, body: IO[bytes], receive: Receive) -> bool:
    """Gives False if the sender left. Of one that is too large only the length is passed on, for Django to refuse."""
    most = largest_body(environ["PATH_INFO"], environ.get("CONTENT_TYPE", ""))
    if int(environ.get("CONTENT_LENGTH", 0)) > most:
        return True
    has_more, counted = True, 0
    while has_more and body.tell() <= most:
        message = await receive()
        if message["type"] == "http.disconnect":
            return False
        body.write(message["body"])
        has_more = message["more_body"]
        if body.tell() - counted >= BYTES_RECEIVED:
            counted = body.tell()
            connection.makes_progress()
    environ["CONTENT_LENGTH"] = str(body.tell())
    # Any other coding is left, and refused.
    if environ.get("HTTP_TRANSFER_ENCODING", "").lower() == "chunked":
        del environ["HTTP_TRANSFER_ENCODING"]
    body.seek(0)
    return True


class _Reply:
    """Django's side of one request. A file is read a block at a time, and nearly everything else at once."""

    is_over = is_abandoned = False

    def __init__(self, environ: WSGIEnvironment) -> None:
        self.environ = environ

    def start(self, application: Shortcut) -> bytes | None:
        self.response = application(self.environ, self._start_response)
        if self.response is None:
            return None
        self.parts = iter(self.response)
        return self.read()

    def _start_response(self, status: str, headers: list[tuple[str, str]], *_: Any) -> Any:
        self.status = int(status[:3])
        # Django puts a space before a cookie.
        self.headers = [(name.encode(), value.strip().encode("latin-1")) for name, value in headers]

    def read(self) -> bytes:
        parts, length = [], 0
        for part in () if self.is_abandoned else self.parts:
            parts.append(part)
            if (length := length + len(part)) > BYTES_IN_MEMORY and not isinstance(self.response, list):
                return b"".join(parts)
        self.is_over = True
        getattr(self.response, "close", list)()
        return b"".join(parts)
