from typing import Any

from django.core.management import BaseCommand, CommandError

from tournaments.refusals import Refusal


class OwnCommand(BaseCommand):
    """With only its own options in its help, and a refusal as a plain sentence."""

    requires_system_checks = []
    suppressed_base_arguments = {
        "--force-color", "--no-color", "--pythonpath", "--settings", "--traceback", "--verbosity", "--version",
    }  # fmt: skip

    def execute(self, *args: Any, **options: Any) -> str | None:
        try:
            return super().execute(*args, **options)
        except Refusal as refusal:
            raise CommandError(refusal.detail) from None
