"""Senders and readers that misbehave, against the real server."""

import http.client
import json
import socket
import time
from contextlib import ExitStack, closing

import pytest

from tests.support.events import A, Event, sheet
from tests.support.server import Server
from tests.support.stalling import head, stalled_reader, stalled_sender


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("connections")) as running:
        running.api = running.organiser()
        yield running
    assert "Traceback" not in running.output


def exchange(server, request, *, then_leave=False):
    with socket.create_connection(("127.0.0.1", server.port), timeout=60) as line:
        line.sendall(request)
        if then_leave:
            line.shutdown(socket.SHUT_WR)
            return line.recv(100)
        with closing(http.client.HTTPResponse(line)) as reply:
            reply.begin()
            return reply.status, reply.read()


def chunked(event, path, data, method="POST"):
    body = json.dumps(data).encode()
    return event.api.send(method, f"{event.path}/{path}/", iter([body[:5], body[5:]]))


def is_dropped(line, deadline):
    """Told from the sender's side, since reading would be progress."""
    while line.getsockopt(socket.IPPROTO_TCP, socket.TCP_INFO, 1) == b"\x01" and time.monotonic() < deadline:
        time.sleep(0.2)
    return time.monotonic() < deadline


@pytest.mark.skipif(not hasattr(socket, "TCP_INFO"), reason="Only Linux tells a connection's state.")
def test_stalled_phones_hold_up_nobody_and_are_dropped(server):
    event = Event(server.api, 4).advance()
    match = event.ready()[0]
    phone, path = event.phones(match)[0], f"/api/v1/matches/{match['id']}/games/1/sheets/"
    with ExitStack() as lines:
        stalled = [lines.enter_context(stalled_sender(server.port, path, phone.authorization)) for _ in range(8)]
        stalled += [lines.enter_context(stalled_reader(server.port)) for _ in range(5)]
        stalled += [lines.enter_context(socket.create_connection(("127.0.0.1", server.port))) for _ in range(2)]
        stalled[-1].sendall(b"GET / HTTP/1.1\r\nHo")
        slow = lines.enter_context(socket.create_connection(("127.0.0.1", server.port), timeout=60))
        body = json.dumps({"hands": [A]}).encode().ljust(8000)
        slow.sendall(head("POST", "/api/v1/score/", Content_Length=len(body)))
        assert event.submit(match, sheet(hands=[A]), phone)["verdict"] == "accepted"
        assert not any(is_dropped(line, time.monotonic() + 0.01) for line in stalled[:8])
        for start in range(0, len(body), 2000):
            time.sleep(5.5)
            slow.sendall(body[start : start + 2000])
        assert slow.recv(12) == b"HTTP/1.1 200"
        deadline = time.monotonic() + 30
        assert [is_dropped(line, deadline) for line in stalled] == [True] * len(stalled)


def test_a_chunked_body_is_honoured(server):
    event = Event(server.api, 1, uses_check_in=True)
    assert chunked(event, "money/terms", {"fee_cents": 4000}, "PUT").json["fee_cents"] == 4000
    assert chunked(event, "entries/1/check-in", {"present": False}).json["checked_in_at"] is None
    event.do("sign-up", {"open": True}, "PATCH")
    first, _ = (event.do("sign-ups", {"players": [{"name": f"Al {n}"}, {"name": f"Bo {n}"}]}) for n in ("Ox", "Yak"))
    assert chunked(event, "sign-ups/approve", {"ids": [first["id"]]}).json == {"approved": 1}


@pytest.mark.parametrize(
    ("framing", "part"),
    [
        ({"Content_Length": 18}, b""),
        ({"Content_Length": 18}, b"{}"),
        ({"Transfer_Encoding": "chunked"}, b"2\r\n{}\r\n"),
    ],
)
def test_a_body_cut_short_changes_nothing(server, framing, part):
    event = Event(server.api, 1, uses_check_in=True)
    request = head(
        "POST", f"/api/v1{event.path}/entries/1/check-in/", Authorization=server.api.authorization, **framing
    )
    assert exchange(server, request + part, then_leave=True) == b""
    assert event.entry(1)["checked_in_at"] is None


def test_a_request_that_offers_http2_keeps_its_body(server):
    body = json.dumps({"hands": [A]}).encode()
    request = head("POST", "/api/v1/score/", Connection="Upgrade", Upgrade="h2c", Content_Length=len(body))
    assert json.loads(exchange(server, request + body)[1])["score"] == {"a": 1, "b": 0}


def test_what_is_too_large_is_refused_before_it_has_all_come(server):
    declared = head("POST", "/api/v1/score/", Content_Length=10**10)
    endless = head("POST", "/api/v1/score/", Transfer_Encoding="chunked") + b"ffffff\r\n" + b" " * (2**20 + 1)
    refusal = {"code": "too_large", "detail": "A request can be 1 MB at most."}
    for request in (declared, endless):
        status, body = exchange(server, request)
        assert (status, json.loads(body)) == (413, refusal)
    assert exchange(server, b"GET /" + b"x" * 66_000)[0] == 400


def test_a_coding_that_we_cannot_read_is_refused(server):
    request = head("POST", "/api/v1/score/", Transfer_Encoding="gzip, chunked") + b"2\r\n{}\r\n0\r\n\r\n"
    assert exchange(server, request)[0] == 411


def test_a_long_file_arrives_whole(server):
    path = max((server.folder / "data" / "static").rglob("*.woff2"), key=lambda each: each.stat().st_size)
    long = path.with_name("long.txt")
    long.write_bytes(path.read_bytes() * 20)
    server.stop()
    server.start()
    address = f"/static/{long.relative_to(server.folder / 'data' / 'static')}"
    assert exchange(server, head("GET", address)) == (200, long.read_bytes())
