"""Two web nodes and a worker, on PostgreSQL and Redis."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from urllib.error import HTTPError
from urllib.parse import urlsplit
from urllib.request import urlopen

import pytest

from tests.support.clients import Api
from tests.support.events import A, Event, score, sheet
from tests.support.postgresql import postgresql_server
from tests.support.server import Server, free_port
from tests.support.workers import celery_worker, redis_server, wait_until

pytestmark = [pytest.mark.postgresql, pytest.mark.redis, pytest.mark.pdf]


def takes(node, entry, code):
    try:
        return urlopen(f"http://127.0.0.1:{node.port}/code/?number={entry['number']}&code={code}").status == 200
    except HTTPError:
        return False


def printed(event, asked_of, fetched_from):
    url = urlsplit(asked_of.post(f"{event.path}/documents/", {"kind": "standings", "stage": "qualifying"})["url"]).path
    file = wait_until(lambda: fetched_from.get(url).get("file"))
    return fetched_from.send("GET", urlsplit(file).path).body[:5]


def test_an_event_is_played_across_two_nodes_and_goes_on_while_redis_is_down(tmp_path):
    redis_port = free_port()
    with ExitStack() as running, ExitStack() as redis:
        shared = {
            "DATABASE_URL": running.enter_context(postgresql_server(free_port())),
            "REDIS_URL": f"redis://127.0.0.1:{redis_port}",
            "SEVENMARKS_SECRET": "the same on every node",
        }
        redis.enter_context(redis_server(tmp_path, redis_port))
        for name in "ab":
            (tmp_path / name).mkdir()
        with ThreadPoolExecutor() as together:
            nodes = list(together.map(lambda name: running.enter_context(Server(tmp_path / name, **shared)), "ab"))
        running.enter_context(celery_worker(nodes[0]))
        one = nodes[0].organiser()
        other = Api(one.authorization, nodes[1].port)
        event = Event(one)

        with ThreadPoolExecutor() as together:
            presses = together.map(lambda api: api.attempt(f"{event.path}/advance/").status, [one, other] * 2)
            assert sorted(presses) == [200, 409, 409, 409]
            match, same = event.ready()[0], sheet(score=score(7, 1))
            assert {
                reply.status for reply in together.map(lambda api: event.offer(match, same, api), [one, other] * 2)
            } == {200}
        assert len(other.listing(f"/matches/{match['id']}/sheets/")) == 1
        assert printed(event, one, other) == b"%PDF-"
        entry = event.entry(1)
        assert not any(takes(node, entry, f"{entry['code'][:2]}0000") for node in nodes * 3)
        assert not takes(nodes[0], entry, entry["code"])

        redis.close()
        match = event.ready()[0]
        phone = Api(event.phones(match)[0].authorization, nodes[1].port)
        assert event.submit(match, sheet(hands=[A] * 7, confirmed=True), phone)["match"]["status"] == "done"
        assert takes(nodes[0], entry, entry["code"])
        while event.status != "finished":
            event.api = other if event.api is one else one
            event.play_ready() or event.advance()
        redis.enter_context(redis_server(tmp_path, redis_port))
        assert printed(event, other, one) == b"%PDF-"
