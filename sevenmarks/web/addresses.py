"""The address at which phones reach this server, and the links built on it."""

from ipaddress import IPv4Address, ip_address
from urllib.parse import urlsplit

import ifaddr
from django.conf import settings
from django.http import HttpRequest

from sevenmarks.web.notes import read_note
from sevenmarks.web.tunnels import was_forwarded
from tournaments.models import Tournament

# Adapters that lead to virtual machines and tunnels, never to the hall.
VIRTUAL_ADAPTERS = (
    "docker",
    "br-",
    "veth",
    "virbr",
    "vmnet",
    "vmware",
    "vbox",
    "virtualbox",
    "hyper-v",
    "utun",
    "tun",
    "tailscale",
)

EVERY_ADAPTER = ("0.0.0.0", "::")


def network_addresses() -> list[str]:
    """This machine's own IPv4 addresses, the likeliest first. Listed from its adapters, so no network is needed."""
    found = []
    for adapter in ifaddr.get_adapters():
        is_virtual = adapter.nice_name.lower().startswith(VIRTUAL_ADAPTERS)
        for address in (IPv4Address(each.ip) for each in adapter.ips if each.is_IPv4):
            if not address.is_loopback and not address.is_link_local:
                found.append(
                    (is_virtual, not str(address).startswith("192.168."), not address.is_private, str(address))
                )
    return [address for *_, address in sorted(found)]


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def origin_of(request: HttpRequest) -> str:
    return f"{request.scheme}://{request.get_host()}"


def likely_addresses(request: HttpRequest) -> list[str]:
    """Best first. The director's own browser usually says "localhost", which no phone can use."""
    if settings.PUBLIC_URL:
        return [settings.PUBLIC_URL]
    origin = origin_of(request)
    parts = urlsplit(origin)
    listens_only_here = is_loopback(request.META.get("SERVER_NAME", ""))
    on_network = [] if listens_only_here else [f"http://{host}:{parts.port or 80}" for host in network_addresses()]
    candidates = on_network if is_loopback(parts.hostname or "") else [origin, *on_network]
    return list(dict.fromkeys(candidates)) or [origin]


def hall_address(request: HttpRequest, tournament: Tournament) -> str:
    return tournament.hall_address or likely_addresses(request)[0]


def desk_address(request: HttpRequest, tournament: Tournament) -> str:
    """For helpers, whom a tunnel does not let in."""
    address = hall_address(request, tournament)
    return likely_addresses(request)[0] if address == read_note("tunnel") else address


def is_proven(request: HttpRequest, tournament: Tournament) -> bool:
    return hall_address(request, tournament) == tournament.proven_address


def is_lost(address: str) -> bool:
    """Whether it is a number on a local network that this computer no longer has."""
    host = urlsplit(address).hostname or ""
    try:
        is_local = ip_address(host).is_private and not is_loopback(host)
    except ValueError:
        return False
    return is_local and not settings.PUBLIC_URL and host not in network_addresses()


def comes_from_elsewhere(request: HttpRequest) -> bool:
    """Behind a hosted site's proxy every request looks local, and none is."""
    sender = request.META.get("REMOTE_ADDR", "")
    return bool(settings.PUBLIC_URL) or was_forwarded(request) or not _is_own(sender)


def is_at_the_laptop(request: HttpRequest) -> bool:
    """A tunnel that adds no header still passes on the name that its visitor used."""
    return not comes_from_elsewhere(request) and _is_own(urlsplit(origin_of(request)).hostname or "")


def _is_own(host: str) -> bool:
    return is_loopback(host) or host in network_addresses()


# These two paths are printed in QR codes, so they never change.
def team_link(address: str, key: str) -> str:
    return f"{address}/t/{key}/"


def match_link(address: str, key: str) -> str:
    return f"{address}/m/{key}/"


def own_address(host: str, port: int) -> str:
    return settings.PUBLIC_URL or _url("127.0.0.1" if host in EVERY_ADAPTER else host, port)


def phone_address(host: str, port: int) -> str | None:
    if settings.PUBLIC_URL:
        return str(settings.PUBLIC_URL)
    reachable = network_addresses() if host in EVERY_ADAPTER else [] if is_loopback(host) else [host]
    return _url(reachable[0], port) if reachable else None


def _url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
