"""Many clients in one process, over loopback, as cheaply as it can be done: they share the server's cores."""

import asyncio
import gzip
import json
import time
from pathlib import Path
from statistics import quantiles

misses = []


class Connection:
    def __init__(self, port, authorization="", cookie=""):
        self.port, self.writer = port, None
        headers = {"Host": "127.0.0.1", "Accept-Encoding": "gzip", "Authorization": authorization, "Cookie": cookie}
        self.headers = "".join(f"{name}: {value}\r\n" for name, value in headers.items() if value)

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
            self.writer = None


async def rate_of(writers, seconds):
    """A second, with each of them calling again as soon as it is answered."""

    async def repeat(write):
        done = 0
        while time.perf_counter() < began + seconds:
            await write()
            done += 1
        return done

    began = time.perf_counter()
    return sum(await asyncio.gather(*map(repeat, writers))) / (time.perf_counter() - began)


def desk_cookie(server):
    """Of the first account, signed in."""
    sign_in = "c = Client(); c.force_login(User.objects.first()); print(c.cookies['sessionid'].value)"
    return "sessionid=" + server.run("shell", "-c", f"from django.test import Client; {sign_in}").stdout.split()[-1]


def report(work, figure, unit, *, most=None, least=None):
    is_missed = (most is not None and figure > most) or (least is not None and figure < least)
    target = f"at most {most}" if most is not None else f"at least {least}" if least else ""
    print(f"{work:<66}{figure:>10,.2f} {unit:<4}{target}{'  MISSED' * is_missed}", flush=True)
    misses.extend([work] * is_missed)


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
