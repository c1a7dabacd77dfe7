"""Every route, and a club with something at each address."""

import re
from uuid import uuid4

from django.db import transaction
from django.test import Client
from django.urls import get_resolver
from rest_framework.authtoken.models import Token

from players.models import Player, User
from sevenmarks.desk.setup.phones import _secret
from sevenmarks.web.first_account import password_path
from tests.support import routes
from tests.support.events import A, Event, rounds, sheet
from tournaments.actions.helpers import join_with_new_account
from tournaments.models import Invitation, Job, Match, Payment, Single, Stationery, Tournament

API_METHODS = ("GET", "POST", "PUT", "PATCH", "DELETE")


def every_route(patterns=None, prefix=""):
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        path = prefix + re.sub(r"<\w+:", "<", str(pattern.pattern))
        if hasattr(pattern, "url_patterns"):
            yield from every_route(pattern.url_patterns, path)
        elif view := getattr(pattern.callback, "cls", None):
            yield from ((method, path) for method in API_METHODS if hasattr(view, method.lower()))
        else:
            yield "", path


class Club:
    """One of everything that an address can name, so that a 404 means "not for you" and never "not there"."""

    def __init__(self, director, teams=8):
        self.event = event = Event(director, teams, stages=rounds(1, cut=4), public=False).advance()
        match = event.ready()[0]
        (phone, _), tournament, (player, other, *_) = (
            event.phones(match),
            Tournament.objects.get(),
            Player.objects.all(),
        )
        key = event.do("invitations", {"role": "volunteer"})["key"]
        volunteer = join_with_new_account(Invitation.objects.get(key=key), "volunteer", "double six wins")
        single = Single.objects.create(tournament=tournament, player=player)
        sign_up = tournament.sign_ups.create(revision=0, received_at=tournament.created_at)
        sign_up.applicants.create(position=0, name="Zed Late")
        Stationery.objects.create(tournament=tournament, logo=b"logo")
        event.do("entries/1/payments", {"id": str(uuid4()), "cents": 100, "method": "cash"})
        event.do("documents", {"kind": "standings", "stage": "qualifying"})
        Job.objects.update(status="done", file=b"%PDF-", media_type="application/pdf")
        self.keys = {
            "api/v1/invitations/": event.do("invitations", {"role": "director"})["key"],
            "api/v1/presets/": event.do("save-preset", {"name": "Ours"})["key"],
        }
        self.known = {
            **{"slug": event.slug, "match_id": match["id"], "number": 1, "kind": "score", "name": "volunteer"},
            **{"pk": player.pk, "player_id": player.pk, "other_pk": other.pk, "secret": "wrong", "version": "any"},
            "sheet_id": event.submit(match, sheet(hands=[A] * 7))["id"],
            "flag_id": phone.post(f"/matches/{match['id']}/flags/", {"id": str(uuid4()), "kind": "judge"})["id"],
            "season_id": director.post("/seasons/", {"name": "Winter", "place_points": [3], "public": False})["id"],
            "payment_id": Payment.objects.get().pk,
            "sign_up_id": sign_up.pk,
            "single_id": single.pk,
            "break_id": 1,
            "event_id": 1,
            "club_id": tournament.club_id,
            "item_id": event.do("cash-items", {"kind": "raffle", "cents": 500, "method": "cash"})["id"],
            "job_id": Job.objects.get().pk,
        }
        self.visitors = {
            routes.STRANGER: Client(),
            routes.TEAM: Client(headers={"Authorization": phone.authorization}),
            routes.VOLUNTEER: signed_in(volunteer),
            routes.OTHER_CLUB: signed_in(User.objects.get(username="outsider")),
            routes.OWNER: signed_in(User.objects.get(username="director")),
        }

    def address(self, path):
        key = next((key for start, key in self.keys.items() if path.startswith(start)), "qualifying")
        known = {**self.known, "key": "championship" if "/plan/" in path else key}
        known |= {"name": "formats"} if path.startswith("help/") else {}
        known |= {"kind": "entries"} if "spreadsheets" in path else {}
        known |= {"sign_up_id": uuid4()} if path.endswith("<sign_up_id>/") else {}
        query = "?page=/kitchen/" * path.endswith("webmanifest")
        return "/" + re.sub(r"<(\w+)>", lambda name: str(known[name[1]]), path) + query

    def address_with_secret(self, path):
        """`address` gives a wrong secret, and this the right one."""
        tournament = Tournament.objects.get(slug=self.known["slug"])
        secrets = {
            "t/<key>/": lambda: f"/t/{tournament.entries.get(number=self.known['number']).key}/",
            "m/<key>/": lambda: f"/m/{Match.objects.get(pk=self.known['match_id']).key}/",
            "desk/join/<key>/": lambda: f"/desk/join/{self.keys['api/v1/invitations/']}/",
            "desk/password/<number>/<secret>/": lambda: password_path(User.objects.get(username="volunteer")),
            "desk/<slug>/phones/<secret>/": lambda: f"/desk/{tournament.slug}/phones/{_secret(tournament)}/",
            "e/<slug>/sign-up/<sign_up_id>/": lambda: f"/e/{tournament.slug}/sign-up/{tournament.sign_ups.first().pk}/",
            "api/v1/sign-ups/<sign_up_id>/": lambda: f"/api/v1/sign-ups/{tournament.sign_ups.first().pk}/",
        }
        if path.startswith("t/<key>/"):
            return secrets["t/<key>/"]() + path.removeprefix("t/<key>/")
        return secrets[path]() if path in secrets else self.address(path)

    def let_in(self, method, path):
        """A page is tried both ways. Whatever a request changes is undone."""
        allowed = set()
        for name, client in self.visitors.items():
            cookies = client.cookies.output(header="", sep=";")
            for verb in [method] if method else ["GET", "POST"]:
                with transaction.atomic():
                    body = ("{}", "application/json") if method else ("x=1", "application/x-www-form-urlencoded")
                    reply = client.generic(verb, self.address(path), *body)
                    transaction.set_rollback(True)
                client.cookies.load(cookies)
                if reply.status_code not in (401, 403, 404, 405) and "/sign-in/?next" not in reply.get("Location", ""):
                    allowed.add(name)
                    break
        return allowed


def signed_in(user):
    client = Client(headers={"Authorization": f"Token {Token.objects.get_or_create(user=user)[0].key}"})
    client.force_login(user)
    return client
