"""Counting attempts, in Redis where there is one so that every web node shares the count."""

import logging
from dataclasses import dataclass
from functools import cache
from hashlib import blake2b
from ipaddress import ip_address

from django.conf import settings
from django.http import HttpRequest
from limits import RateLimitItemPerSecond
from limits.errors import StorageError
from limits.storage import storage_from_string
from limits.strategies import FixedWindowRateLimiter

logger = logging.getLogger(__name__)
# After one, Redis is left alone for ten seconds, so that nobody waits on it.
REDIS_FAILURES = RateLimitItemPerSecond(1, 10, "redis-failures")
REDIS_OPTIONS = {"socket_timeout": 0.5, "socket_connect_timeout": 0.5, "wrap_exceptions": True}


def sender_of(request: HttpRequest) -> str:
    """Behind the proxy of an https site, the last forwarded address is the one that the proxy itself saw."""
    peer = request.META.get("REMOTE_ADDR", "")
    forwarded = request.headers.get("X-Forwarded-For", "") if settings.SECURE_PROXY_SSL_HEADER else ""
    return (forwarded and _is_a_proxy(peer) and forwarded.rpartition(",")[2].strip()) or str(peer)


def _is_a_proxy(peer: str) -> bool:
    """A peer with no address has come over a socket file, on this machine."""
    if not peer:
        return True
    address = ip_address(peer.removeprefix("::ffff:"))
    return address.is_loopback or any(address in network for network in settings.TRUSTED_PROXIES)


@dataclass(frozen=True)
class Limit:
    name: str
    most: int
    seconds: int

    def is_spent(self, who: str) -> bool:
        return not self._ask("test", who)

    def spend(self, who: str) -> bool:
        """Counts one attempt, and gives whether it was within the limit."""
        return self._ask("hit", who)

    def _ask(self, question: str, who: str) -> bool:
        """While Redis is down, each process counts for itself."""
        rate = RateLimitItemPerSecond(self.most, self.seconds, f"sevenmarks/{self.name}")
        key = blake2b(who.encode(errors="replace"), digest_size=16).hexdigest()
        if settings.REDIS_URL and limiter().test(REDIS_FAILURES):
            try:
                return bool(getattr(limiter(settings.REDIS_URL), question)(rate, key))
            except StorageError as error:
                limiter().hit(REDIS_FAILURES)
                logger.warning("Redis did not answer, so attempts are counted here for now: %s", error.storage_error)
        return bool(getattr(limiter(), question)(rate, key))


@cache
def limiter(address: str = "memory://") -> FixedWindowRateLimiter:
    return FixedWindowRateLimiter(storage_from_string(address, **REDIS_OPTIONS))
