"""Every page of the site as it is served, through the days of an event, found from the URL configuration."""

import re
from dataclasses import dataclass
from unittest.mock import patch
from uuid import uuid4

from django.db import OperationalError
from django.test import Client

from players.models import Player, User
from sevenmarks.jobs.running import run_job
from sevenmarks.printing.documents import KINDS
from sevenmarks.web.first_account import first_account_secret
from tests.support import routes
from tests.support.club import Club, every_route
from tests.support.events import A, B, Event, rounds, sheet
from tests.support.paper import id_of
from tests.support.screens import DESK, HALL, PHONE
from tournaments.models import Job, Match, Tournament

# One only redirects, and the other copies the database, which would wait for the test's own transaction.
NO_PAGES = {"desk/demo/<secret>/", "desk/host/backup/"}
CHANGES_WITH_THE_DAY = re.compile(r"<slug>/(?!judge|setup)|<player_id>|<season_id>|duplicates|differences")
# Pages that change with what is asked of them.
QUERIES = {
    "search/": ["?q=a", "?q=nobody"],
    "players/": ["", "?q=a"],
    "code/": ["", "?code=222222"],
    "learn/practice/": ["", "?tile=5-5&tile=6-5&tile=5-4&tile=5-1&tile=3-3&tile=4-2&tile=1-0"],
    "judge/auction/": ["", "?all_pass=forced&bid=30"],
    "judge/trick/": ["", "?trump=fives&tile=6-2", "?trump=fives&tile=6-2&tile=6-1&tile=5-0&tile=6-6"],
    "judge/renege/": ["?trump=fives&tile=6-2&tile=1-1&tile=6-5", "?trump=fives&tile=6-2&tile=1-1&tile=6-5&done=1"],
}


@dataclass(frozen=True)
class Page:
    day: str
    address: str
    status: int
    html: bytes
    templates: frozenset

    @property
    def device(self):
        return HALL if "/projector/" in self.address else DESK if self.address.startswith("/desk/") else PHONE

    @property
    def width(self):
        return self.device["viewport"]["width"]


def is_page(reply):
    return not reply.streaming and reply.content.lstrip().startswith(b"<!DOCTYPE html>")


class Site:
    """`pages` holds what was served. `unseen` holds each route or document that gave no page, file or "POST only"."""

    def __init__(self, director):
        self.pages, self.unseen = [], {path for method, path in every_route() if not method} - NO_PAGES | set(KINDS)
        self.finished_with = set(NO_PAGES)
        self.keep("new", Client().get(f"/desk/first/{first_account_secret()}/"), "desk/first/<secret>/")
        self.club = club = Club(director)
        self.desk = club.visitors[routes.OWNER]
        User.objects.filter(username="director").update(is_superuser=True)
        director.post(f"{club.event.path}/", {"public": True}, "PATCH")
        director.post(f"/seasons/{club.known['season_id']}/", {"public": True, "events": [club.event.slug]}, "PATCH")
        Job.objects.update(status="running")
        for day in (self.in_play, self.at_the_cut, self.in_brackets, self.finished, self.before_the_draw):
            day()
            self.walk(day.__name__)
        self.changing_partners()
        self.in_a_league()
        self.go_wrong()

    def in_play(self):
        event = self.club.event
        event.do("announce", {"text": "Lunch is served in the back hall."})
        event.do("money/terms", {"fee_cents": 4000, "prizes": {"championship": [{"percent": 60}]}}, "PUT")
        disputed = event.ready()[0]
        for phone, hand in zip(event.phones(disputed), (A, B), strict=True):
            event.submit(disputed, sheet(hands=[{**hand, "trump": "fives"}]), phone)
        self.keep("dispute", self.desk.get(f"/desk/{event.slug}/matches/{disputed['id']}/"))
        self.keep("asking", self.desk.post(f"/desk/{event.slug}/teams/1/withdraw/"))
        self.disputed = disputed
        self.print_in_the_browser()

    def at_the_cut(self):
        event = self.club.event
        event.submit(self.disputed, event.correction(self.disputed, hands=[B, *[{**A, "trump": "fives"}] * 7]))
        event.play_ready()
        Job.objects.update(status="done")

    def in_brackets(self):
        self.club.event.advance().reverse(self.disputed, later="keep")

    def finished(self):
        self.club.event.finish()
        self.print_in_the_browser()

    def before_the_draw(self):
        event = self.club.event = Event(self.club.event.api, 1, name="Fall Open", stages=rounds(1, cut=4))
        event.do("sign-up", {"open": True}, "PATCH")
        event.api.using(None).post(
            f"{event.path}/sign-ups/", {"players": [{"name": "Una Quill"}, {"name": "Vic Rusk"}]}
        )
        event.api.upload(f"{event.path}/singles/import/", b"Name,Pot\nZed Late,1\nZoe Tardy,2")
        Player.objects.create(club=Tournament.objects.first().club, name="Zed Late", folded_name="zed late")
        self.club.known["slug"] = event.slug

    def changing_partners(self):
        event = Event(self.club.event.api, 18, name="Church Night", preset="mixer", practice=True).play_rounds(1)
        event.advance()
        hat = self.desk.get(f"/desk/{event.slug}/games/{next(iter(event.rules))}/2/hat/")
        self.keep("changing_partners", hat, "desk/<slug>/games/<key>/<number>/hat/")
        self.keep("changing_partners", self.desk.get(f"/desk/{event.slug}/tonight/"), "desk/<slug>/tonight/")
        self.keep("standby", self.desk.get("/desk/standby/", HTTP_HOST="127.0.0.1"), "desk/standby/")
        for page in ("desk/{}/", "e/{}/", "e/{}/projector/"):
            self.keep("changing_partners", self.desk.get("/" + page.format(event.slug)))

    def in_a_league(self):
        event = Event(self.club.event.api, 2, name="Winter League", preset="weekly-league").advance()
        typed = {"position": 0, "shares_contact": "on", "email": "una@home"}
        self.keep("in_a_league", Client().post(f"/t/{event.entry(1)['key']}/league/", typed))

    def print_in_the_browser(self):
        """Without Pango each document is a page too. Those that this day has nothing for are left for a later one."""
        for kind in sorted(self.unseen & set(KINDS)):
            reply = self.club.event.attempt("documents", {"kind": kind} | ({"count": 2} if "numbered" in kind else {}))
            if reply.status == 202:
                with patch("sevenmarks.printing.making.has_pango", return_value=False):
                    run_job(job := id_of(reply.json))
                self.keep(kind, self.desk.get(f"/desk/documents/{job}/file/"), kind)

    def addresses(self, path):
        address = self.club.address_with_secret(path)
        if path == "m/<key>/":
            address = f"/m/{Match.objects.get(pk=self.disputed['id']).key}/"
        if path.endswith("<kind>/") and "games" in path:
            return [address.replace("/score/", f"/{kind}/") for kind in ("score", "hands", "forfeit", "penalty")]
        return [address + query for query in next((each for end, each in QUERIES.items() if path.endswith(end)), [""])]

    def walk(self, day):
        for method, path in every_route():
            if method or path in self.finished_with:
                continue
            for address in self.addresses(path):
                reply = (Client() if "sign-in" in path or "join" in path else self.desk).get(address)
                if reply.status_code == 405 or (reply.status_code == 200 and not is_page(reply)):
                    self.finished_with.add(path)
                    self.unseen.discard(path)
                elif reply.status_code == 200 or "?code=" in address:
                    self.keep(day, reply, path)
            if path not in self.unseen and not CHANGES_WITH_THE_DAY.search(path):
                self.finished_with.add(path)

    def keep(self, day, reply, path=None):
        self.unseen.discard(path)
        assert is_page(reply), (reply.wsgi_request.path, reply.status_code)
        templates = frozenset(template.name for template in reply.templates)
        self.pages.append(Page(day, reply.wsgi_request.get_full_path(), reply.status_code, reply.content, templates))

    def go_wrong(self):
        stranger, slug = Client(enforce_csrf_checks=True, raise_request_exception=False), self.club.known["slug"]
        self.keep("error", stranger.get("/judge/trick/?trump=sevens-and-a-half"))
        self.keep("error", self.club.visitors[routes.VOLUNTEER].get("/desk/host/"))
        self.keep("error", stranger.post("/desk/sign-in/"))
        self.keep("error", stranger.get(f"/e/{slug}/teams/999/"))
        self.keep("error", stranger.get(f"/t/{uuid4().hex}/"))
        self.keep("error", self.desk.get(f"/desk/{slug}/step/"))
        self.keep("error", stranger.post("/desk/sign-in/", "x" * 2**21, "text/plain"))
        with patch("sevenmarks.web.throttling.Limit.spend", return_value=False):
            self.keep("error", Client().post(f"/e/{slug}/sign-up/", {"name1": "Al Ames", "name2": "Bo Bell"}))
        disk_full = OperationalError()
        disk_full.__cause__ = type("Full", (Exception,), {"sqlstate": "53100"})()
        for trouble in (RuntimeError(), OperationalError(), disk_full):
            with patch("sevenmarks.hall.views.public_tournaments", side_effect=trouble):
                self.keep("error", stranger.get("/"))
