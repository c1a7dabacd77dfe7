"""Many clients in one process, over loopback, as cheaply as it can be done: they share the server's cores."""

import asyncio
import gzip
import json
import time
from pathlib import Path
from statistics import quantiles


class Connection:
    def __init__(self, port, authorization=""):
        self.port, self.writer = port, None
        self.headers = "Host: 127.0.0.1\r\nAccept-Encoding: gzip\r\n" + f"Authorization: {authorization}\r\n" * bool(
            authorization
        )

    async def ask(self, path, data=None, tag=""):
        """Gives the status, the ETag and the seconds taken."""
        if self.writer is None or self.reader.at_eof():
            self.reader, self.writer = await asyncio.open_connection("127.0.0.1", self.port)
        body = b"" if data is None else json.dumps(data).encode()
        extra = f"Content-Type: application/json\r\nContent-Length: {len(body)}\r\n" if body else ""
        extra += f"If-None-Match: {tag}\r\n" * bool(tag)
        began = time.perf_counter()
        self.writer.write(f"{'POST' if body else 'GET'} {path} HTTP/1.1\r\n{self.headers}{extra}\r\n".encode() + body)
        first, *lines = (await self.reader.readuntil(b"\r\n\r\n")).decode().split("\r\n")
        headers = {name.lower(): value for name, _, value in (line.partition(": ") for line in lines)}
        status = int(first.split()[1])
        self.body = b"" if status == 304 else await self.reader.readexactly(int(headers["content-length"]))
        self.is_zipped = "content-encoding" in headers
        return status, headers.get("etag", ""), time.perf_counter() - began

    def json(self):
        return json.loads(gzip.decompress(self.body) if self.is_zipped else self.body)

    def close(self):
        if self.writer:
            self.writer.close()


def p99(values):
    return quantiles(values, n=100, method="inclusive")[-1]


def megabytes(server):
    """Of every process in the server's group, with shared pages counted once. Only Linux tells."""
    total = 0
    for process in Path("/proc").glob("[0-9]*"):
        try:
            if int((process / "stat").read_text().rpartition(")")[2].split()[2]) == server.process.pid:
                lines = (process / "smaps_rollup").read_text().splitlines()
                total += next(int(line.split()[1]) for line in lines if line.startswith("Pss:"))
        except (OSError, StopIteration):
            continue
    return total / 1024
