import argparse
from typing import Any

from django.core.management import CommandError

from sevenmarks.management.base import OwnCommand
from sevenmarks.management.commands.serve import DEFAULT_PORT, port_number
from sevenmarks.serving.preparing import upgrade_database
from sevenmarks.web.addresses import own_address
from sevenmarks.web.first_account import password_path
from tournaments.queries.access import accounts


class Command(OwnCommand):
    help = "Print a link that sets a new password for an account. It works once, for three days."

    def add_arguments(self, parser: argparse.ArgumentParser) -> None:
        parser.add_argument("name")
        parser.add_argument(
            "--port", type=port_number, default=DEFAULT_PORT, help="the server’s (default: %(default)s)"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        upgrade_database()
        user = accounts().filter(username=options["name"]).first()
        if user is None:
            known = ", ".join(account.get_username() for account in accounts()[:20]) or "none yet"
            raise CommandError(f"There is no account “{options['name']}”. The accounts are: {known}.")
        self.stdout.write(own_address("127.0.0.1", options["port"]) + password_path(user))
