import secrets
from typing import Any

from django.conf import settings
from django.core.management import CommandError
from django.urls import reverse

from sevenmarks.management.commands import serve
from sevenmarks.samples.demo import TEAMS, build_demo
from sevenmarks.web.addresses import team_link
from sevenmarks.web.first_account import first_account_secret


class Command(serve.Command):
    help = f"Serve an invented {TEAMS}-team event in mid-play, from a data folder that is thrown away afterwards."
    # Not the real server's: phones keep their hands by port, and the two may run side by side.
    default_port = serve.DEFAULT_PORT + 1

    def handle(self, *args: Any, **options: Any) -> None:
        if not settings.IS_DEMO:
            raise CommandError("Start the demo with “sevenmarks demo”, which keeps it away from your own data.")
        super().handle(*args, **options)

    def links(self, here: str, for_phones: str) -> list[tuple[str, str]]:
        self.stdout.write(f"Playing the morning of a {TEAMS}-team championship…")
        demo = build_demo(password=secrets.token_urlsafe())
        slug = demo.tournament.slug
        return [
            ("The public pages:", for_phones + reverse("hall:tables", args=[slug])),
            ("The projector:", here + reverse("hall:projector", args=[slug])),
            (f"The phone of team {demo.on_phone.number}, in mid-game:", team_link(for_phones, demo.on_phone.key)),
            ("The director’s desk:", here + reverse("desk:demo", args=[first_account_secret()])),
        ]
