import argparse
import socket
import threading
import webbrowser
from contextlib import ExitStack, suppress
from typing import Any

from django.core.management import CommandError
from django.urls import reverse

from sevenmarks.jobs.supervising import supervised_worker
from sevenmarks.management.base import OwnCommand
from sevenmarks.serving.console import stopping_with_the_console
from sevenmarks.serving.one_copy import claiming, running_address
from sevenmarks.serving.preparing import collect_static_files, upgrade_database
from sevenmarks.serving.server import Server, listen
from sevenmarks.serving.welcome import print_welcome
from sevenmarks.standby.following import announce_takeover, put_copy_in_place, start_afresh
from sevenmarks.standby.watching import watching
from sevenmarks.web import pairing, tunnels
from sevenmarks.web.addresses import own_address, phone_address
from sevenmarks.web.first_account import first_account_secret
from tournaments.queries.access import has_first_account

# Phones keep unsent hands under the host and port, and QR codes print both, so the default must never change.
DEFAULT_PORT = 8042
USUAL_PUBLIC_PORT = 8044


def port_number(text: str) -> int:
    if not text.isdecimal() or not 1 <= int(text) <= 65535:
        raise argparse.ArgumentTypeError("a port is a number from 1 to 65535")
    return int(text)


def _listen_for_a_tunnel(port: int | None, is_double_clicked: bool) -> list[socket.socket]:
    """Someone who double-clicks has nowhere to give a port, and does without if the usual one is busy."""
    if port:
        return [listen("127.0.0.1", port)]
    with suppress(CommandError):
        return [listen("127.0.0.1", USUAL_PUBLIC_PORT)] if is_double_clicked else []
    return []


class Command(OwnCommand):
    help = "Create or upgrade the database, and serve the desk, the phones and the public pages."
    default_port = DEFAULT_PORT

    def add_arguments(self, parser: argparse.ArgumentParser) -> None:
        parser.add_argument("--host", default="0.0.0.0", help="the address to listen on (default: all of them)")
        parser.add_argument("--port", type=port_number, default=self.default_port, help="default: %(default)s")
        parser.add_argument("--public-port", type=port_number, help="also serve players alone here, for a tunnel")
        parser.add_argument("--metrics-port", type=port_number, help="also serve figures for Prometheus here")
        parser.add_argument("--open", action="store_true", help="open the desk in this computer’s browser")

    def handle(self, *args: Any, **options: Any) -> None:
        host, port = options["host"], options["port"]
        if options["public_port"] == port:
            raise CommandError("The public port must differ from the main one.")
        if options["metrics_port"] and options["metrics_port"] in (port, options["public_port"]):
            raise CommandError("The metrics port must differ from the others.")
        with claiming(own_address(host, port), waits=options["open"]) as is_first:
            if is_serving := is_first or not options["open"]:
                self._serve(host, port, options["public_port"], options["metrics_port"], opens=options["open"])
        if not is_serving:
            address = running_address()
            self.stdout.write(f"Seven Marks is running already, in another window. It is at {address}")
            webbrowser.open(self.links(address, address)[-1][1])
        elif pairing.current().role == pairing.Role.TAKING_OVER:
            start_afresh()

    def _serve(self, host: str, port: int, public_port: int | None, metrics_port: int | None, *, opens: bool) -> None:
        # Tried first, so that a second copy does not upgrade the database under the first.
        listen(host, port).close()
        has_taken_over = put_copy_in_place()
        upgrade_database()
        if has_taken_over:
            announce_takeover()
        collect_static_files()
        here, for_phones = own_address(host, port), phone_address(host, port)
        links = self.links(here, for_phones or here)
        with ExitStack() as stack:
            for_a_tunnel = [stack.enter_context(each) for each in _listen_for_a_tunnel(public_port, opens)]
            tunnels.public_port = for_a_tunnel[0].getsockname()[1] if for_a_tunnel else None
            server = Server(host, tunnels.public_port)
            stack.enter_context(stopping_with_the_console(server.stop))
            stack.enter_context(watching(port, server.stop))
            listener = stack.enter_context(listen(host, port))
            if metrics_port:
                from sevenmarks.serving.metrics import measuring

                stack.enter_context(measuring(server.gateway, host, metrics_port))
            stack.enter_context(supervised_worker())
            print_welcome(links, for_phones)
            if opens and not has_taken_over:
                threading.Thread(target=webbrowser.open, args=[links[-1][1]], daemon=True).start()
            server.run([listener, *for_a_tunnel])

    def links(self, here: str, for_phones: str) -> list[tuple[str, str]]:
        """The last is the one that --open opens."""
        if has_first_account():
            return [("The director’s desk:", here + reverse("desk:home"))]
        link = here + reverse("desk:first-account", args=[first_account_secret()])
        return [("To begin, open this one-time link and create the director’s account:", link)]
