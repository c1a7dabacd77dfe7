import argparse
import os
import secrets
import sys
import time
from collections.abc import Callable
from statistics import median
from typing import Any
from urllib.parse import urlsplit

from django.core.exceptions import ValidationError
from django.core.management import BaseCommand, CommandError
from django.db import DatabaseError
from django.db.models import F
from django.urls import reverse
from rest_framework.authtoken.models import Token
from tqdm import tqdm

from players.models import User
from scoring.errors import Impossible
from sevenmarks.management.commands import serve
from sevenmarks.samples.rehearsal.client import Client, Stopped
from sevenmarks.samples.rehearsal.day import Rehearsal, Script
from sevenmarks.web.addresses import is_loopback
from sevenmarks.web.validators import clean_address
from tournaments.formats.presets import PRESETS
from tournaments.formats.sizing import check_size
from tournaments.limits import MOST_ENTRIES
from tournaments.queries.access import DIRECTING

SLOWEST_PACE = 600
MOST_DROPPED = 90


def _number(kind: Callable[[str], float], least: int, most: int) -> Callable[[str], float]:
    def number(text: str) -> float:
        if not least <= kind(text) <= most:
            raise argparse.ArgumentTypeError(f"give a number from {least} to {most}")
        return kind(text)

    return number


def _address(text: str) -> str:
    try:
        return clean_address(text or "/")
    except ValidationError as error:
        raise argparse.ArgumentTypeError(error.messages[0]) from None


class Command(BaseCommand):
    help = "Play a practice tournament of invented teams against a running server, as their phones would."
    requires_system_checks = []
    suppressed_base_arguments = serve.Command.suppressed_base_arguments

    def add_arguments(self, parser: argparse.ArgumentParser) -> None:
        add = parser.add_argument
        add("--teams", type=_number(int, 2, MOST_ENTRIES), default=16, help="or players, in a mixer (default: 16)")
        add("--preset", choices=list(PRESETS), default="hallettsville", help="default: %(default)s")
        add(
            "--pace", type=_number(float, 0, SLOWEST_PACE), default=2, help="seconds a hand; 0 is flat out (default: 2)"
        )
        add("--drop", type=_number(float, 0, MOST_DROPPED), default=0, help="the percentage of connections to drop")
        add("--wait-for-desk", action="store_true", help="leave the draw, each round and the cut to you")
        add("--seed", type=int, help="the same seed gives the same teams, draw and hands")
        add("--url", type=_address, default=f"http://127.0.0.1:{serve.DEFAULT_PORT}", help="default: %(default)s")
        add("--account", help="whose desk it appears on, on this computer (default: whoever signed in last)")

    def handle(self, *args: Any, **options: Any) -> None:
        seed = secrets.randbelow(10**6) if options["seed"] is None else options["seed"]
        script = Script(
            options["teams"],
            options["preset"],
            options["pace"],
            options["drop"] / 100,
            seed,
            not options["wait_for_desk"],
        )
        _check(script)
        url = options["url"]
        token = os.environ.get("SEVENMARKS_TOKEN", "").strip() or _own_token(url, options["account"])
        if not (token.isascii() and token.isalnum()):
            raise CommandError("SEVENMARKS_TOKEN should be the letters and digits that “sevenmarks token” prints.")
        try:
            self._rehearse(Client(url, f"Token {token}"), script)
        except Stopped as error:
            raise CommandError(error) from None
        except KeyboardInterrupt:
            raise CommandError("Stopped. The practice tournament stays as it is.", returncode=130) from None

    def _rehearse(self, desk: Client, script: Script) -> None:
        rehearsal = Rehearsal(desk, script)
        self.stdout.write(f"The desk:         {desk.address}{reverse('desk:floor', args=[rehearsal.slug])}")
        self.stdout.write(f"The public pages: {desk.address}{reverse('hall:tables', args=[rehearsal.slug])}")
        started = time.monotonic()
        rehearsal.enter_teams()
        with tqdm(total=rehearsal.expected, unit=" matches", file=sys.stdout) as bar:
            matches = rehearsal.play(bar)
        replies, seconds = sorted(rehearsal.traffic.replies), time.monotonic() - started
        self.stdout.write(
            f"Played {matches:,} matches and {len(replies):,} hands in {seconds:,.0f} s, with seed {script.seed}."
        )
        if script.drop_share:
            self.stdout.write(f"{rehearsal.traffic.dropped:,} connections were dropped, and their hands sent again.")
        if replies:
            usual, slow = 1000 * median(replies), 1000 * replies[len(replies) * 99 // 100]
            self.stdout.write(
                f"The server answered half the hands within {usual:,.0f} ms, and 99% within {slow:,.0f} ms."
            )


def _check(script: Script) -> None:
    """Before anything is made on the server."""
    stages = script.stages
    if not stages[0].is_played:
        raise CommandError(stages[0].sentence)
    try:
        for stage in stages:
            check_size(stage)
    except Impossible as error:
        raise CommandError(error) from None


def _own_token(url: str, account: str | None) -> str:
    """A token from this computer's database never leaves this computer."""
    if not is_loopback(urlsplit(url).hostname or ""):
        raise CommandError("For another computer, set SEVENMARKS_TOKEN to what “sevenmarks token NAME” prints there.")
    directors = User.objects.filter(is_active=True, memberships__tournament=None, memberships__role__in=DIRECTING)
    named = directors.filter(username=account) if account else directors
    try:
        user = named.order_by(F("last_login").desc(nulls_last=True), "pk").first()
    except DatabaseError:
        user = None
    if user is None:
        missing = f"There is no director called {account}" if account else "There is no director’s account yet"
        raise CommandError(f"{missing}. Start Seven Marks, make the account, and leave it running.")
    return str(Token.objects.get_or_create(user=user)[0].key)
