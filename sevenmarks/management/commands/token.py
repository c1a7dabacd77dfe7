import argparse
from typing import Any

from django.core.management import CommandError
from rest_framework.authtoken.models import Token

from players.names import tidy
from sevenmarks.management.base import OwnCommand
from sevenmarks.serving.preparing import upgrade_database
from tournaments.actions.accounts import ensure_organiser

LONGEST_USERNAME = 150


class Command(OwnCommand):
    help = "Print the API token of an organiser, making the account and its club if need be."

    def add_arguments(self, parser: argparse.ArgumentParser) -> None:
        parser.add_argument("name", help="the account’s name")

    def handle(self, *args: Any, **options: Any) -> None:
        name = options["name"]
        if not name or len(name) > LONGEST_USERNAME or name != tidy(name):
            raise CommandError(f"A name is 1 to {LONGEST_USERNAME} characters on one line.")
        upgrade_database()
        token, _ = Token.objects.get_or_create(user=ensure_organiser(name))
        self.stdout.write(token.key)
