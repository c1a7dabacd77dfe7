"""Two real servers: one stands by for the other, and takes over."""

import os
import signal

from tests.support.clients import Api
from tests.support.events import A, Event, score, sheet
from tests.support.server import Server
from tests.support.standby import Desk
from tests.support.workers import wait_until


def test_the_standby_takes_over_and_the_first_laptop_offers_what_only_it_holds(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("first")) as first, Server(tmp_path_factory.mktemp("second")) as second:
        desk, standby = Desk(first).create_first_account(), Desk(second)
        event = Event(first.organiser(), 6).advance()
        (copied, late, _), floor = event.ready(), f"/desk/{event.slug}/"
        assert "does not know that link" in standby.press("/desk/standby/", link=f"{desk.address}/AAAA-AAAA-AAAA")
        standby.stand_by_for(desk, event.slug)
        phone, there = event.phones(copied)[0], Api(event.api.authorization, second.port)
        assert phone.get("/phone/")["standby"] == standby.address
        assert there.send("GET", "/tournaments/").refusal == (503, "not_in_charge")
        assert "The standby laptop is up to date" in desk.get(floor)

        event.submit(copied, sheet(hands=[A]), phone)
        copy = second.folder / "data" / "standby.sqlite3"
        wait_until(lambda: b'"bid": 30' in copy.read_bytes())
        os.kill(second.process.pid, signal.SIGSTOP)
        wait_until(lambda: "is not keeping up" in desk.get(floor))
        only_there = event.submit(late, sheet(score=score(7, 2)))["id"]
        Event(event.api, 0, name="Evening")
        first.kill()
        os.kill(second.process.pid, signal.SIGCONT)
        standby.take_over()

        standby.sign_in()
        assert "The standby laptop took over" in standby.get(floor)
        assert [len(there.get(f"/matches/{each['id']}/")["games"]) for each in (copied, late)] == [1, 0]
        moved = Api(phone.authorization, second.port)
        for origin, allowed in ((desk.address, desk.address), ("http://other.test", None)):
            reply = moved.send("GET", "/phone/", headers={"Origin": origin})
            assert reply.headers.get("access-control-allow-origin") == allowed

        first.start()
        assert event.offer(copied, sheet(hands=[A, A]), phone).refusal == (503, "not_in_charge")
        assert "This laptop was replaced" in desk.get(floor)
        (flag,) = wait_until(lambda: there.get(f"/matches/{late['id']}/")["flags"])
        assert (flag["kind"], flag["sheet"]) == ("held", only_there)
        wait_until(lambda: "Evening was made after the last copy, and is only here" in desk.get("/desk/standby/"))

        desk.stand_by_for(standby, event.slug)
        desk.take_over()
        assert there.send("GET", "/tournaments/").refusal == (503, "not_in_charge")
        assert event.match(late)["flags"] == [flag]

        standby.stand_by_for(desk, event.slug)
        desk.press(f"{floor}setup/backups/", f"{floor}setup/standby/", stop="")
        assert "this is no longer its standby" in standby.press("/desk/standby/", take_over="")
        first.kill()
        wait_until(lambda: "last change is from" in standby.get("/desk/standby/"))
        assert "may be the only one" in standby.press("/desk/standby/", alone="")
        (kept,) = (second.folder / "data" / "backups").glob("standby-copy-*.sqlite3")
        assert b"Spring Open" in kept.read_bytes()
